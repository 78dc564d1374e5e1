#pragma once

#include <cstdint>

#include "core/output/cadence.hpp"

namespace sluice {

/// The steps of a run, as its input gives them.
struct Schedule {
  /// What a fixed step does if it does not meet the end time.
  enum class Ending : std::uint8_t { StepsOver, StopsShort, IsShortened };

  double time_step = 0.01, end_time = 1;
  int last_step = 100;
  bool is_adaptive = false;
  Ending ending = Ending::StepsOver;
  Cadence results{1, {}}, restarts{1, {}};  ///< an adaptive step meets the times of the results

  /// Where a run that is at this step and time will end, if its steps have the given size.
  int final_step(int step, double time, double size) const;
};

/// One step of the clock.
struct Step {
  int number = 0;
  double start = 0, size = 0;

  Moment end() const { return {number, start + size, start}; }
};

/// Counts the steps and the time of a simulation, and chooses the size of each step.
class Clock {
 public:
  /// An adaptive run looks at the flow only so often, since looking makes a GPU wait and needs a collective.
  static constexpr int steps_between_adaptations = 10;

  /// `stable_step` is the longest step that all fields can take at the start.
  Clock(const Schedule& schedule, int step, double time, double stable_step);

  const Schedule& schedule() const { return schedule_; }
  const Moment& now() const { return now_; }
  bool is_finished() const { return final_step() == now_.step; }

  /// Where the run will end if the step keeps its size.
  int final_step() const { return schedule_.final_step(now_.step, now_.time, size_); }
  double final_time() const;

  /// The next step. Only an adaptive schedule goes by `stable_step`; under a fixed one, fields divide the step.
  Step plan(double stable_step);
  void tick(const Step& step) { now_ = step.end(); }
  void finish_now() { schedule_.last_step = now_.step; }

 private:
  Schedule schedule_;
  Moment now_;
  double size_;  ///< of a step that need not meet a time
};

}  // namespace sluice
