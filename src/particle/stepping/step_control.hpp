#pragma once

#include <optional>

#include "particle/input/dynamic.hpp"

namespace sluice {

/// Keeps the steps of one set of particles stable: it says how long a step of the clock may be, and divides one that is
/// longer into sub-steps.
class StepControl {
 public:
  /// `stable_step` is that of the particles at rest, and `limit_name` what messages call it. `allowed_step` is zero
  /// unless a run that follows the flow is continued.
  StepControl(const DynamicSettings& dynamic, std::optional<double> stable_step, const char* limit_name,
              double allowed_step);

  /// For when the stable step at rest has changed.
  void set_stable_step(std::optional<double> stable_step);
  /// For the start of a run, where a great many sub-steps mean a mistake.
  void refuse_far_too_long_step(std::optional<double> stable_step) const;

  /// Whether it wants `adapt_to` before the step that follows this one.
  bool wants_stable_step(int step) const;
  void adapt_to(double stable_step);
  /// After a step that was too long. It holds until the next `adapt_to`.
  void halve() { allowed_step_ = step_size() / 2; }

  /// Chooses the sub-steps for a step of the clock.
  void divide(double size);
  /// Chooses them anew for what is left of it.
  void divide_rest(double size);
  int substeps() const { return substeps_; }
  /// The size of a sub-step, or before the first the usual one.
  double step_size() const { return planned_ / substeps_; }
  /// The same before the clock shortened its step to meet a time.
  double unshortened_step() const { return dynamic_.is_adaptive ? std::max(allowed_step_, step_size()) : step_size(); }

  /// The size of a sub-step at rest.
  double usual_step() const { return usual_step_; }
  /// What the flow allows; zero if it has not been looked at.
  double allowed_step() const { return allowed_step_; }
  double longest_step() const { return allowed_step_ > 0 ? allowed_step_ : usual_step_; }

 private:
  int substeps_for(double longest) const;
  std::string excess_over(double stable_step) const;

  const DynamicSettings& dynamic_;
  const char* limit_name_;
  double usual_step_ = 0, allowed_step_, planned_ = 0;
  int usual_substeps_ = 1, substeps_ = 1;
};

}  // namespace sluice
