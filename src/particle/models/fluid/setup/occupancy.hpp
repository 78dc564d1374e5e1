#pragma once

#include <array>
#include <functional>
#include <unordered_map>
#include <vector>

#include "core/geometry/box.hpp"
#include "particle/domain.hpp"

namespace sluice::sph {

/// The cells of a coarse grid that hold particles, to find where a fluid borders on nothing.
class Occupancy {
 public:
  /// A cell is two spacings wide, so that none is empty within a lattice, or more if there are very many particles.
  Occupancy(const DomainSettings& domain, double spacing, int dimension, double particle_count);

  void add(const Vec3d& position, bool is_fluid);

  /// Tells whether a mesh wall is within a distance of a point.
  using WallTest = std::function<bool(const Vec3d&, double)>;

  bool has_exposed_fluid(const WallTest& has_wall) const;

 private:
  struct Hash {
    std::size_t operator()(const Vec3<long>& cell) const {
      return (static_cast<std::size_t>(cell.z) * 1'000'003 + cell.y) * 1'000'003 + cell.x;
    }
  };

  struct Content {
    Vec3d first_particle;
    std::vector<Vec3d> others;  ///< the particles that are no fluid
  };

  /// The particles of the fluid that lie furthest out in one direction.
  struct OuterLayer {
    double level = -HUGE_VAL;
    std::vector<Vec3d> particles;
  };

  bool borders_on_empty_cell(int axis, int direction, const WallTest& has_wall) const;
  bool borders_on_thin_gap(int axis, int direction, const WallTest& has_wall) const;
  bool has_other_near(const Vec3d& point, double distance) const;
  Vec3<long> cell_of(const Vec3d& position) const;
  Vec3<long> wrapped(Vec3<long> cell) const;

  Vec3d corner_, edge_;
  Vec3<long> period_;  ///< zero in a direction that is not periodic
  double spacing_;
  int dimension_;
  Box bounds_;
  std::unordered_map<Vec3<long>, Content, Hash> cells_;
  std::array<OuterLayer, 6> outer_layers_;  ///< the lower and the upper one of each axis
};

}  // namespace sluice::sph
