#include "core/simulation/clock.hpp"

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

/// In steps: the error that the running sum of the time may have.
constexpr double rounding_slack = 1e-8;

}  // namespace

int Schedule::final_step(int step, double time, double size) const {
  constexpr double shortest_step = 1e-3;  // a smaller share of a step is not worth taking
  const double left = (end_time - time) / size;
  const double steps = ending == Ending::StopsShort    ? std::floor(left + rounding_slack)
                       : ending == Ending::IsShortened ? std::ceil(left - shortest_step)
                                                       : std::ceil(left - rounding_slack);
  return static_cast<int>(std::max<double>(step, std::min<double>(step + steps, last_step)));
}

Clock::Clock(const Schedule& schedule, int step, double time, double stable_step)
    : schedule_(schedule), now_{step, time, time}, size_(schedule.is_adaptive ? stable_step : schedule.time_step) {}

double Clock::final_time() const {
  const double time = now_.time + (final_step() - now_.step) * size_;
  return schedule_.is_adaptive ? std::clamp(schedule_.end_time, now_.time, time) : time;
}

Step Clock::plan(double stable_step) {
  Step step{.number = now_.step + 1, .start = now_.time, .size = schedule_.time_step};
  if (schedule_.is_adaptive) {
    size_ = stable_step;
    // The last few steps before results or the end are shortened alike, so that they meet that time.
    const double left = std::min(schedule_.end_time, schedule_.results.next_time_after(now_.time)) - now_.time;
    const double steps = std::max(1.0, std::ceil(left / size_ - rounding_slack));
    step.size = steps > steps_between_adaptations ? size_ : left / steps;
  } else if (schedule_.ending == Schedule::Ending::IsShortened) {
    constexpr double whole_step = 1 - 1e-6;
    const double left = schedule_.end_time - now_.time;
    if (left < whole_step * step.size) step.size = left;
  }
  return step;
}

}  // namespace sluice
