#pragma once

#include <functional>
#include <unordered_map>

#include "core/geometry/box.hpp"
#include "particle/domain.hpp"

namespace sluice::sph {

/// The cells of a coarse grid that hold particles, to find where a fluid borders on nothing.
class Occupancy {
 public:
  /// A cell is two spacings wide, so that none is empty within a lattice, or more if there are very many particles.
  Occupancy(const DomainSettings& domain, double spacing, int dimension, double particle_count);

  void add(const Vec3d& position, bool is_fluid);

  /// Whether a cell with only fluid lies next to an empty one, with no wall on the way there. `has_wall(point,
  /// distance)` tells whether one is that near.
  bool has_exposed_fluid(const std::function<bool(const Vec3d&, double)>& has_wall) const;

 private:
  struct Hash {
    std::size_t operator()(const Vec3<long>& cell) const {
      return (static_cast<std::size_t>(cell.z) * 1'000'003 + cell.y) * 1'000'003 + cell.x;
    }
  };

  struct Content {
    Vec3d first_particle;
    bool is_all_fluid = true;
  };

  Vec3<long> wrapped(Vec3<long> cell) const;

  Vec3d corner_, edge_;
  Vec3<long> period_;  ///< zero in a direction that is not periodic
  int dimension_;
  Box bounds_;
  std::unordered_map<Vec3<long>, Content, Hash> cells_;
};

}  // namespace sluice::sph
