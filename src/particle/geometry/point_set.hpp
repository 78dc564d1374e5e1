#pragma once

#include <vector>

#include "core/geometry/box_tree.hpp"

namespace sluice {

/// Points that each take up the room of a particle.
class PointSet {
 public:
  explicit PointSet(std::vector<Vec3d> points = {});

  const std::vector<Vec3d>& points() const { return points_; }
  const Box& bounds() const { return bounds_; }
  bool has_point_within(double distance, const Vec3d& place) const;

 private:
  std::vector<Vec3d> points_;
  Box bounds_;
  mutable std::vector<BoxNode> tree_;  ///< built when first needed
};

/// Points of any arrangement leave no room for a lattice between them if each blocks a ball of this radius.
inline double half_diagonal_of_cell(double spacing, int dimension) {
  return spacing * std::sqrt(dimension) * (0.5 + 1e-6);
}

}  // namespace sluice
