#include "maxwell/monitors/settling.hpp"

namespace sluice::maxwell {

double Settling::look(double time, const std::vector<Result>& results) {
  if (std::ranges::any_of(results, [](const Result& result) { return !std::isfinite(result.value); })) return HUGE_VAL;
  const std::ptrdiff_t width = 1 + std::ssize(results);
  const double start_of_third = 2 * time / 3;
  while (std::ssize(history_) > width && history_[width] <= start_of_third)
    history_.erase(history_.begin(), history_.begin() + width);

  double change = history_.empty() || history_.front() > start_of_third ? HUGE_VAL : 0;
  for (std::ptrdiff_t place = 0; place < std::ssize(history_); ++place) {
    if (place % width == 0) continue;
    const Result& result = results[place % width - 1];
    if (history_[place] != result.value)
      change = std::max(change, std::abs(history_[place] - result.value) / result.size);
  }
  history_.push_back(time);
  for (const Result& result : results) history_.push_back(result.value);
  return change;
}

}  // namespace sluice::maxwell
