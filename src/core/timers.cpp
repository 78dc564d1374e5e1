#include "core/timers.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/backend.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

std::string table_row(const std::string& name, const std::string& calls, double seconds, double total_seconds) {
  return text('\n', std::left, std::setw(28), name, std::right, std::setw(10), calls, std::fixed, std::setprecision(3),
              std::setw(12), seconds, std::setprecision(1), std::setw(7), 100 * seconds / total_seconds, " %");
}

bool times_next_call(const RegionAccount& account) {
  constexpr long period = 101;  // a prime, since a step may pass through a region several times
  constexpr long first_calls = 20;
  constexpr double long_region = 1e-3;
  return !backend_is_gpu() || account.calls < first_calls || account.untimed_calls + 1 == period ||
         account.last_seconds > long_region;
}

}  // namespace

TimedRegion::TimedRegion(const char* name) {
  auto& accounts = Context::current().regions;
  auto entry = accounts.find(std::string_view(name));
  if (entry == accounts.end()) entry = accounts.try_emplace(name).first;
  account_ = &entry->second;
  is_timed_ = times_next_call(*account_);
  if (is_timed_) wait_for_device();
  push_profile_region(name);
  watch_ = {};
}

TimedRegion::~TimedRegion() {
  pop_profile_region();
  ++account_->calls;
  ++account_->untimed_calls;
  if (!is_timed_) return;
  wait_for_device();
  account_->last_seconds = watch_.seconds();
  account_->seconds += account_->last_seconds * static_cast<double>(std::exchange(account_->untimed_calls, 0));
}

RegionTimes take_region_times() {
  RegionTimes times;
  for (const auto& [name, account] : std::exchange(Context::current().regions, {})) {
    times[name] = {account.seconds, account.calls};
    times[name].seconds += account.last_seconds * static_cast<double>(account.untimed_calls);
  }
  return times;
}

std::string timer_table(const RegionTimes& times, double total_seconds) {
  std::vector<std::pair<std::string, RegionTime>> rows(times.begin(), times.end());
  std::ranges::sort(rows, std::greater{}, [](const auto& row) { return row.second.seconds; });
  std::string table = text(std::left, std::setw(28), "region", std::right, std::setw(10), "calls", std::setw(12),
                           "seconds", std::setw(9), "share");
  for (const auto& [name, time] : rows) table += table_row(name, text(time.calls), time.seconds, total_seconds);
  return table + table_row("step loop", "", total_seconds, total_seconds);
}

}  // namespace sluice
