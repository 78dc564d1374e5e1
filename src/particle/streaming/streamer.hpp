#pragma once

#include <functional>
#include <map>

#include "particle/stepping/housekeeping.hpp"
#include "particle/streaming/slab_cost.hpp"
#include "particle/streaming/slabs.hpp"

namespace sluice {

/// Works on particles whose states stay on the host. One slab after the other is brought to the device, where it is a
/// container with a cell table of its own, so that the kernels of an ordinary run serve unchanged.
///
/// What is computed in the halo is dropped, and is wrong towards its rim: each sweep that reads what an earlier one
/// wrote spoils one more search radius. The results go to a second set of arrays, since later slabs need the old
/// states.
class Streamer {
 public:
  struct Slab {
    ParticleContainer particles;
    DualArray<double> forces_on_walls{"streaming::forces_on_walls", 0, 3};  ///< goes back too, if it is filled
  };

  /// Must write the same states in every slab. False gives the pass up.
  using Action = std::function<bool(Slab&)>;

  /// The halo of `lists` must be `depth` search radii wide. `slab_lists` is like it, but has none.
  Streamer(NeighbourList& lists, std::unique_ptr<NeighbourList> slab_lists, int depth, const SlabCost& cost);

  /// For the interaction, which sees only slabs.
  NeighbourList& slab_lists() { return *slab_lists_; }

  /// Follows every build of the lists. Too little memory is a RunError.
  void follow_lists(const ParticleContainer& particles);

  /// Collective. The particles do not change until `accept`, which may follow only a pass that was not given up.
  void make_pass(ParticleContainer& particles, Housekeeping& housekeeping, const Action& action);
  void accept(ParticleContainer& particles);

  const DualArray<double>& forces_on_walls() const { return forces_on_walls_; }

 private:
  DualArray<double>& result_for(State state, int owned_count);
  void make_buffers(const ParticleContainer& particles);
  void fetch(const ParticleContainer& particles, int slab, ParticleContainer& buffer) const;
  bool compute(Slab& buffer, Housekeeping& housekeeping, const Action& action);
  void write_back(int slab, const Slab& buffer, int owned_count);

  NeighbourList& lists_;
  std::unique_ptr<NeighbourList> slab_lists_;
  SlabCost cost_;
  Slabs slabs_;
  int most_members_ = 0;
  double room_ = 0;
  std::vector<Slab> buffers_;
  ParticleContainer ghosts_;
  std::vector<State> written_;
  std::map<State, DualArray<double>> results_;
  DualArray<double> forces_on_walls_{"streaming::forces_on_walls", 0, 3};
};

}  // namespace sluice
