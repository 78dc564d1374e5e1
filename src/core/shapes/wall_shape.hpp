#pragma once

#include "core/function/function.hpp"
#include "core/shapes/motion.hpp"

namespace sluice::wall {

/// Facets as the numbers of their nodes. The last is -1 for a triangle.
struct Surface {
  std::vector<Vec3d> nodes;
  std::vector<std::array<int, 4>> facets;

  Box bounds() const {
    Box box;
    for (const Vec3d& node : nodes) box.include(node);
    return box;
  }
};

/// The eight corners of a box and its closed sides, in 4C's order.
Surface sides_of(const Box& box, const std::array<bool, 6>& is_open);

/// A mesh wall from a file or a box. Files are read together with the keys.
struct Shape {
  std::string name;
  std::optional<PartMotion> motion;
  Surface surface;  ///< where it stands in the case
  input::Origin origin;

  std::filesystem::path file;
  double scale = 1;
  bool skips_degenerate = false;
  Box box;
  std::array<bool, 6> is_open{};
  Placement placement;
};

/// STL and BOX, each with some further keys.
void declare_shapes(input::Keys& keys, Shape& shape, const std::function<void(input::Keys&)>& declare_more);

}  // namespace sluice::wall
