#pragma once

// A step has three parts: the particles move, the host maintains the lists if a kernel has asked for that, and the
// models find the forces. An executor decides where and when those parts run.

#include <memory>

#include "particle/search/neighbour_list.hpp"
#include "particle/stepping/force_stage.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/streaming/slab_cost.hpp"

namespace sluice {

class ParticleSet;

/// All of it is collective.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Returns the flags of all ranks. `is_scheduled` says that housekeeping is due whatever the kernels find.
  virtual StepFlags step(const ForceStage& stage, bool is_scheduled) = 0;
  /// The last part alone, for the start of a run.
  virtual void evaluate(const ForceStage& stage) = 0;

  /// The lists that the models sweep over. Null if the particles do not interact.
  virtual NeighbourList* lists_of_models() = 0;
  /// Comes before the set's lists are built, and the next after it. Lists that are not fresh may be half used up.
  virtual void prepare_for_lists() = 0;
  virtual void follow_lists(bool are_fresh) = 0;

  /// Fills the array with a triple for each particle.
  virtual void find_forces_on_walls(DualArray<double>& forces) = 0;
};

/// The states are on the device, and the host waits for the flags in every step.
std::unique_ptr<Executor> make_resident_executor(ParticleSet& set);

/// The same, but the forces are launched before the flags are known. Only for one rank.
std::unique_ptr<Executor> make_run_ahead_executor(ParticleSet& set);

/// The states stay on the host, and pass through the device slab by slab.
std::unique_ptr<Executor> make_streamed_executor(ParticleSet& set, std::unique_ptr<NeighbourList> slab_lists,
                                                 const SlabCost& cost);

}  // namespace sluice
