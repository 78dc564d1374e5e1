#pragma once

#include "particle/stepping/settings.hpp"

namespace sluice {

/// Counts steps and time, and chooses the size of each step.
class Clock {
 public:
  /// `stable_step` is that of the particles at rest. `allowed_step` is zero unless an adaptive run is continued.
  Clock(const DynamicSettings& dynamic, std::optional<double> stable_step, int step, double time, double allowed_step);

  const Moment& now() const { return now_; }
  bool is_finished() const;

  /// The size of the last step, or before the first the usual one.
  double step_size() const { return step_size_; }

  /// The fixed step, or the adaptive one at rest.
  double usual_step() const { return usual_step_; }

  /// Where the run will end if the step keeps its size.
  int final_step() const;
  double final_time() const;

  /// An adaptive step follows the flow only now and then, since looking makes a GPU wait and needs a collective.
  bool wants_stable_step() const;
  void adapt_to(double stable_step);
  double allowed_step() const { return allowed_step_; }

  void tick();

 private:
  double next_step_size() const;

  const DynamicSettings& dynamic_;
  Moment now_;
  double usual_step_, allowed_step_, step_size_;
};

}  // namespace sluice
