#pragma once

#include <cstdint>
#include <map>

#include "core/geometry/surface_mesh.hpp"

namespace sluice {

/// How full space is of particles that each stand for a cube, on a grid that has nodes only near them. Its sums are
/// integers, so it does not depend on the order in which particles and blocks are added.
class FilledVolume {
 public:
  static constexpr int side = 8;

  struct Node {
    std::int64_t fill = 0, weighted_value = 0;
  };
  struct Block {
    std::array<long, 3> place;  ///< in blocks
    std::array<Node, std::size_t{side} * side * side> nodes;
  };

  /// Across a flat flow, the particles are a single layer through `middle`. No value may be larger in size than
  /// `largest_value`.
  FilledVolume(double spacing, const Vec3<bool>& is_flat, const Vec3d& middle, double largest_value);

  void add(const Vec3d& position, double value);
  void add(const Block& block);

  /// It is empty afterwards.
  std::vector<Block> take_blocks();

  /// Where it is half full. Every edge has exactly two triangles.
  SurfaceMesh surface() const;

 private:
  Block& block_at(const std::array<long, 3>& place);

  double spacing_, pitch_, value_unit_;
  Vec3<bool> is_flat_;
  Vec3d middle_;
  std::map<std::array<long, 3>, Block> blocks_;
};

}  // namespace sluice
