#include "core/error.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {

std::string Place::describe(const std::string& message) const {
  std::string result = file;
  if (line > 0) result += text(':', line);
  if (!result.empty()) result += ": ";
  if (!key.empty()) result += key + ": ";
  return result + message;
}

void Mistakes::add(const InputError& error) {
  constexpr std::size_t most = 20;  // one wrong habit in a million lines should not print a million errors
  if (std::ranges::count(messages_, std::string(error.what())) > 0) return;
  messages_.emplace_back(error.what());
  if (messages_.size() < most) return;
  messages_.push_back(text("there may be more; reading stops after ", most, " mistakes in one place"));
  throw_if_any();
}

void Mistakes::throw_if_any() const {
  if (!messages_.empty()) throw InputError(joined(messages_, "\n"));
}

}  // namespace sluice
