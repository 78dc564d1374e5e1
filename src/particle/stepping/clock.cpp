#include "particle/stepping/clock.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr int steps_between_adaptations = 10;

/// In steps: what the running sum of the time may lack.
constexpr double rounding_slack = 1e-8;

double adaptive_step(const DynamicSettings& dynamic, double stable_step) {
  return std::min(dynamic.step_factor * stable_step, dynamic.origin.has("TIMESTEP") ? dynamic.time_step : HUGE_VAL);
}

}  // namespace

Clock::Clock(const DynamicSettings& dynamic, std::optional<double> stable_step, int step, double time,
             double allowed_step)
    : dynamic_(dynamic),
      now_{step, time, time},
      usual_step_(dynamic.is_adaptive ? adaptive_step(dynamic, stable_step.value()) : dynamic.time_step),
      allowed_step_(dynamic.is_adaptive ? std::min(allowed_step, usual_step_) : 0),
      step_size_(usual_step_) {
  const double leeway = dynamic.interaction == InteractionType::Dem ? 1 : 1 + 1e-3;
  if (dynamic.is_adaptive || !stable_step || dynamic.time_step <= leeway * *stable_step) return;
  dynamic.origin.warn("TIMESTEP", text(dynamic.time_step, " is above the ", dynamic.name_of_step_limit(), " of about ",
                                       std::setprecision(3), *stable_step,
                                       ", so the run may blow up; lower it, or set ADAPTIVE_TIMESTEP: true"));
}

bool Clock::is_finished() const {
  return now_.step >= dynamic_.last_step || now_.time + rounding_slack * usual_step_ >= dynamic_.end_time;
}

int Clock::final_step() const {
  if (is_finished()) return now_.step;
  const double size = allowed_step_ > 0 ? allowed_step_ : usual_step_;
  const double by_time = now_.step + std::ceil((dynamic_.end_time - now_.time) / size - rounding_slack);
  return static_cast<int>(std::clamp<double>(by_time, now_.step + 1, dynamic_.last_step));
}

double Clock::final_time() const {
  const double time = now_.time + (final_step() - now_.step) * usual_step_;
  return dynamic_.is_adaptive ? std::clamp(dynamic_.end_time, now_.time, time) : time;
}

bool Clock::wants_stable_step() const {
  return dynamic_.is_adaptive && (allowed_step_ == 0 || now_.step % steps_between_adaptations == 0);
}

void Clock::adapt_to(double stable_step) {
  // A solution that needs less than this is lost, and should blow up soon and not crawl for ever.
  const double shortest = 1e-3 * usual_step_;
  allowed_step_ = std::clamp(adaptive_step(dynamic_, stable_step), shortest, usual_step_);
}

/// The last few steps before results or the end are shortened alike, so that they meet that time.
double Clock::next_step_size() const {
  if (!dynamic_.is_adaptive) return usual_step_;
  const double left = std::min(dynamic_.end_time, dynamic_.results.next_time_after(now_.time)) - now_.time;
  const double steps = std::max(1.0, std::ceil(left / allowed_step_ - rounding_slack));
  return steps > steps_between_adaptations ? allowed_step_ : left / steps;
}

void Clock::tick() {
  step_size_ = next_step_size();
  now_ = {now_.step + 1, now_.time + step_size_, now_.time};
}

}  // namespace sluice
