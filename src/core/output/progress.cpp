#include "core/output/progress.hpp"

#include <climits>
#include <cmath>

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

std::string clock_time(double seconds) {
  const long whole = std::lround(seconds);
  return text(whole / 3600, ':', std::setfill('0'), std::setw(2), whole / 60 % 60, ':', std::setw(2), whole % 60);
}

}  // namespace

void Progress::after_step(int step, int last_step, double time) {
  constexpr double seconds_between_lines = 2;
  if (every_ && *every_ <= 0) return;
  const bool due = every_ ? step % *every_ == 0 : since_line_.seconds() >= seconds_between_lines;
  if (!due && step != last_step) return;
  since_line_ = {};
  const double elapsed = since_start_.seconds();
  if (last_step == INT_MAX)  // the run ends when a field says so
    return log::info(text("step ", step, "  t = ", std::left, std::setw(11), time, "  elapsed ", clock_time(elapsed)));
  const double left = elapsed / (step - first_step_) * (last_step - step);
  log::info(text("step ", std::setw(static_cast<int>(text(last_step).size())), step, '/', last_step,
                 "  t = ", std::left, std::setw(11), time, std::right, std::setw(4), 100L * step / last_step,
                 " %  elapsed ", clock_time(elapsed), "  left ", clock_time(left)));
}

}  // namespace sluice
