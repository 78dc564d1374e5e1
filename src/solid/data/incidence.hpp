#pragma once

#include "solid/data/vectors.hpp"

namespace sluice::solid {

/// For the own nodes in a list of cells, where they stand in it. A kernel over cells writes a force for each place, and
/// the nodes then sum theirs in a fixed order.
class Incidence {
 public:
  Incidence(const std::vector<int>& nodes_of_cells, int own_count);

  struct Rows {
    IndexRange rows;
    const int *nodes, *starts, *places;
  };
  Rows rows(MemorySpace space = MemorySpace::Device) const {
    return {nodes_.indices(), nodes_.read(space), starts_.read(space), places_.read(space)};
  }

  /// Each component of the sums is scaled by that of `factors`, and added to the target or put in its place.
  void gather(const Vectors& by_place, const Vec3d& factors, bool adds, Vectors& target) const;

 private:
  DualArray<int> nodes_{"solid::incidence::nodes"}, starts_{"solid::incidence::starts"},
      places_{"solid::incidence::places"};
};

}  // namespace sluice::solid
