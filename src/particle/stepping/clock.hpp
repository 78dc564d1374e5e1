#pragma once

#include "particle/stepping/settings.hpp"

namespace sluice {

/// Counts steps and time, and chooses the size of each step. A fixed step that is too long is made in sub-steps.
class Clock {
 public:
  /// `stable_step` is that of the particles at rest. `allowed_step` is zero unless a run that follows the flow is
  /// continued.
  Clock(const DynamicSettings& dynamic, std::optional<double> stable_step, int step, double time, double allowed_step);

  /// For when the stable step at rest has changed.
  void set_stable_step(std::optional<double> stable_step);

  /// At the start of a run, so many sub-steps mean a mistake.
  void refuse_far_too_long_step(std::optional<double> stable_step) const;

  const Moment& now() const { return now_; }
  bool is_finished() const;

  /// The size of a sub-step of the planned step, or before the first the usual one.
  double step_size() const { return planned_ / substeps_; }
  double planned_step() const { return planned_; }
  int substeps() const { return substeps_; }

  /// The size before it was shortened to meet a time.
  double unshortened_step() const { return dynamic_.is_adaptive ? std::max(allowed_step_, planned_) : step_size(); }

  /// The size of a sub-step at rest.
  double usual_step() const { return usual_step_; }

  /// Where the run will end if the step keeps its size.
  int final_step() const;
  double final_time() const;

  /// The step follows the flow only now and then, since looking makes a GPU wait and needs a collective.
  bool wants_stable_step() const;
  void adapt_to(double stable_step);
  double allowed_step() const { return allowed_step_; }

  /// Chooses the next step, which then takes a `tick` for each of its sub-steps.
  void plan_step();
  void tick();
  /// Goes back to the start of a step that has begun, and plans it with half the size. That holds until it adapts.
  void halve_step();
  bool has_ended_step() const { return substeps_made_ == substeps_; }

 private:
  double next_adaptive_step() const;
  int substeps_for(double longest) const;

  const DynamicSettings& dynamic_;
  Moment now_;
  double usual_step_ = 0, allowed_step_, planned_ = 0;
  int usual_substeps_ = 1, substeps_ = 1, substeps_made_ = 0;
};

}  // namespace sluice
