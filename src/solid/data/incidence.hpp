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

    /// Calls `visit(cell, place of the row's node in it, point)`.
    template <class Visit>
    SLUICE_INLINE void for_each_point(int row, int width, int point_count, const Visit& visit) const {
      for (int k = starts[row]; k < starts[row + 1]; ++k) {
        for (int point = 0; point < point_count; ++point) visit(places[k] / width, places[k] % width, point);
      }
    }
  };
  Rows rows(MemorySpace space = MemorySpace::Device) const {
    return {nodes_.indices(), nodes_.read(space), starts_.read(space), places_.read(space)};
  }

  /// Each component of the sums is scaled by that of `factors`, and added to the target or put in its place.
  void gather(const Vectors& by_place, const Vec3d& factors, bool adds, Vectors& target) const;
  /// The same for numbers, which are added to those of the nodes on the device.
  void add_sums(const DualArray<double>& by_place, double factor, double* target) const;

 private:
  DualArray<int> nodes_{"solid::incidence::nodes"}, starts_{"solid::incidence::starts"},
      places_{"solid::incidence::places"};
};

}  // namespace sluice::solid
