#include "core/context.hpp"

#include <utility>

#include "core/ledger.hpp"

namespace sluice {
namespace {

thread_local Context* innermost = nullptr;

}  // namespace

Context::Context()
    : ledger(std::make_shared<MemoryLedger>()), is_silent(current().is_silent), listener(current().listener) {
  const std::shared_ptr<MemoryLedger>& outer = current().ledger;
  ledger->of_process = outer->of_process ? outer->of_process : outer;
  ledger->host_budget = outer->host_budget;
  ledger->device_budget = outer->device_budget;
  ledger->checking = outer->checking;
}

Context& Context::current() {
  if (innermost != nullptr) return *innermost;
  static Context outside_simulations(std::make_shared<MemoryLedger>());
  return outside_simulations;
}

Context::Scope::Scope(Context& context) : outer_(std::exchange(innermost, &context)) {}

Context::Scope::~Scope() { innermost = outer_; }

}  // namespace sluice
