#include "particle/stepping/step_control.hpp"

#include <algorithm>
#include <climits>
#include <iomanip>

#include "core/text.hpp"

namespace sluice {
namespace {

double adaptive_step(const DynamicSettings& dynamic, double stable_step) {
  return std::min(dynamic.step_factor * stable_step, dynamic.origin.has("TIMESTEP") ? dynamic.time_step : HUGE_VAL);
}

/// A step that was copied from the log, with three digits, counts as stable.
constexpr double leeway = 1.005;

}  // namespace

StepControl::StepControl(const DynamicSettings& dynamic, std::optional<double> stable_step, const char* limit_name,
                         double allowed_step)
    : dynamic_(dynamic),
      limit_name_(limit_name),
      allowed_step_(dynamic.is_adaptive || dynamic.follows_flow ? allowed_step : 0) {
  set_stable_step(stable_step);
}

std::string StepControl::excess_over(double stable_step) const {
  return text(dynamic_.time_step, " is above the ", limit_name_, " of about ", std::setprecision(3), stable_step);
}

void StepControl::set_stable_step(std::optional<double> stable_step) {
  const double longest = dynamic_.step_factor * stable_step.value_or(HUGE_VAL);
  if (!dynamic_.is_adaptive && !dynamic_.divides_steps && dynamic_.time_step > leeway * longest) {
    dynamic_.origin.warn("TIMESTEP", excess_over(stable_step.value()) +
                                         ", so the run may blow up; lower it, or set ADAPTIVE_TIMESTEP: true");
  }
  planned_ = dynamic_.is_adaptive ? adaptive_step(dynamic_, stable_step.value()) : dynamic_.time_step;
  usual_substeps_ = substeps_ = dynamic_.is_adaptive || !dynamic_.divides_steps ? 1 : substeps_for(longest);
  usual_step_ = step_size();
  allowed_step_ = std::min(allowed_step_, usual_step_);
}

void StepControl::refuse_far_too_long_step(std::optional<double> stable_step) const {
  constexpr int most_substeps = 1000;
  if (usual_substeps_ <= most_substeps) return;
  dynamic_.origin.fail("TIMESTEP", text(excess_over(stable_step.value()), " by a factor of more than ", most_substeps,
                                        "; look at the units, or leave it out"));
}

int StepControl::substeps_for(double longest) const {
  return static_cast<int>(std::clamp<double>(std::ceil(planned_ / (leeway * longest)), 1, INT_MAX));
}

bool StepControl::wants_stable_step(int step) const {
  return (dynamic_.is_adaptive || dynamic_.follows_flow) &&
         (allowed_step_ == 0 || dynamic_.adapts_every_step || step % Clock::steps_between_adaptations == 0);
}

void StepControl::adapt_to(double stable_step) {
  // A solution that needs a shorter step than this has diverged. It should then fail soon, and not run on with ever
  // shorter steps.
  const double shortest = 1e-3 * usual_step_;
  // The opening kick of a much longer step would make too much of an impact in the last.
  const double grown = dynamic_.adapts_every_step && allowed_step_ > 0 ? 1.25 * allowed_step_ : HUGE_VAL;
  allowed_step_ = std::clamp(std::min(adaptive_step(dynamic_, stable_step), grown), shortest, usual_step_);
}

void StepControl::divide(double size) {
  planned_ = size;
  if (dynamic_.is_adaptive || dynamic_.follows_flow) substeps_ = std::max(usual_substeps_, substeps_for(allowed_step_));
}

void StepControl::divide_rest(double size) {
  planned_ = size;
  substeps_ = substeps_for(allowed_step_);
}

}  // namespace sluice
