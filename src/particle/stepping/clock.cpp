#include "particle/stepping/clock.hpp"

#include <algorithm>
#include <climits>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr int steps_between_adaptations = 10, most_substeps = 1000;

/// A step that was copied from the log, with three digits, counts as stable.
constexpr double leeway = 1.005;

/// In steps: what the running sum of the time may lack.
constexpr double rounding_slack = 1e-8;

double adaptive_step(const DynamicSettings& dynamic, double stable_step) {
  return std::min(dynamic.step_factor * stable_step, dynamic.origin.has("TIMESTEP") ? dynamic.time_step : HUGE_VAL);
}

std::string excess_over(const DynamicSettings& dynamic, double stable_step) {
  return text(dynamic.time_step, " is above the ", dynamic.name_of_step_limit(), " of about ", std::setprecision(3),
              stable_step);
}

}  // namespace

Clock::Clock(const DynamicSettings& dynamic, std::optional<double> stable_step, int step, double time,
             double allowed_step)
    : dynamic_(dynamic),
      now_{step, time, time},
      allowed_step_(dynamic.is_adaptive || dynamic.follows_flow ? allowed_step : 0) {
  set_stable_step(stable_step);
}

void Clock::set_stable_step(std::optional<double> stable_step) {
  const double longest = dynamic_.step_factor * stable_step.value_or(HUGE_VAL);
  if (!dynamic_.is_adaptive && !dynamic_.divides_steps && dynamic_.time_step > leeway * longest) {
    dynamic_.origin.warn("TIMESTEP", excess_over(dynamic_, *stable_step) +
                                         ", so the run may blow up; lower it, or set ADAPTIVE_TIMESTEP: true");
  }
  planned_ = dynamic_.is_adaptive ? adaptive_step(dynamic_, stable_step.value()) : dynamic_.time_step;
  usual_substeps_ = substeps_ = substeps_made_ = substeps_for(longest);
  usual_step_ = step_size();
  allowed_step_ = std::min(allowed_step_, usual_step_);
}

void Clock::refuse_far_too_long_step(std::optional<double> stable_step) const {
  if (usual_substeps_ > most_substeps && now_.step == 0) {
    dynamic_.origin.fail("TIMESTEP", text(excess_over(dynamic_, stable_step.value()), " by a factor of more than ",
                                          most_substeps, "; look at the units, or leave it out"));
  }
}

int Clock::substeps_for(double longest) const {
  if (dynamic_.is_adaptive || !dynamic_.divides_steps) return 1;
  return static_cast<int>(std::clamp<double>(std::ceil(dynamic_.time_step / (leeway * longest)), 1, INT_MAX));
}

bool Clock::is_finished() const {
  return now_.step >= dynamic_.last_step || now_.time + rounding_slack * usual_step_ >= dynamic_.end_time;
}

int Clock::final_step() const {
  if (is_finished()) return now_.step;
  const double size = !dynamic_.is_adaptive ? dynamic_.time_step : allowed_step_ > 0 ? allowed_step_ : usual_step_;
  const double by_time = now_.step + std::ceil((dynamic_.end_time - now_.time) / size - rounding_slack);
  return static_cast<int>(std::clamp<double>(by_time, now_.step + 1, dynamic_.last_step));
}

double Clock::final_time() const {
  const double time =
      now_.time + (final_step() - now_.step) * (dynamic_.is_adaptive ? usual_step_ : dynamic_.time_step);
  return dynamic_.is_adaptive ? std::clamp(dynamic_.end_time, now_.time, time) : time;
}

bool Clock::wants_stable_step() const {
  return (dynamic_.is_adaptive || dynamic_.follows_flow) &&
         (allowed_step_ == 0 || now_.step % steps_between_adaptations == 0);
}

void Clock::adapt_to(double stable_step) {
  // A solution that needs less than this is lost, and should blow up soon and not crawl for ever.
  const double shortest = 1e-3 * usual_step_;
  allowed_step_ = std::clamp(adaptive_step(dynamic_, stable_step), shortest, usual_step_);
}

/// The last few steps before results or the end are shortened alike, so that they meet that time.
double Clock::next_adaptive_step() const {
  const double left = std::min(dynamic_.end_time, dynamic_.results.next_time_after(now_.time)) - now_.time;
  const double steps = std::max(1.0, std::ceil(left / allowed_step_ - rounding_slack));
  return steps > steps_between_adaptations ? allowed_step_ : left / steps;
}

void Clock::plan_step() {
  if (dynamic_.is_adaptive) planned_ = next_adaptive_step();
  if (dynamic_.follows_flow) substeps_ = std::max(usual_substeps_, substeps_for(allowed_step_));
  substeps_made_ = 0;
}

void Clock::halve_step() {
  allowed_step_ = step_size() / 2;
  now_ = {now_.step - 1, now_.previous_time, now_.previous_time};
  plan_step();
}

void Clock::tick() {
  if (substeps_made_++ == 0) now_ = {now_.step + 1, now_.time, now_.time};
  now_.time = now_.previous_time + (has_ended_step() ? planned_ : substeps_made_ * step_size());
}

}  // namespace sluice
