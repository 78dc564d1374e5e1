#pragma once

#include <optional>

#include "core/geometry/box.hpp"
#include "core/mesh/listed_mesh.hpp"
#include "particle/input/motion.hpp"
#include "particle/input/wall_material.hpp"

namespace sluice::wall {

struct MaterialSettings : Material {
  input::Origin origin;
};

void declare(input::Keys& keys, MaterialSettings& material);

/// An entry of DESIGN SURFACE PARTICLE WALL.
struct SurfaceCondition {
  NodeSetChoice node_set;
  std::string name;  ///< of its part, if that is not the set's
  int material = -1;
  input::Origin origin;
};

void declare(input::Keys& keys, SurfaceCondition& condition);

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

/// An entry of PARTICLE WALLS. Files are read together with the keys.
struct ShapeSettings {
  std::string name;
  int material = -1;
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

void declare(input::Keys& keys, ShapeSettings& shape);

/// The sections that describe mesh walls.
struct Settings {
  std::vector<SurfaceCondition> conditions;
  std::vector<ShapeSettings> shapes;
};

void declare(input::Keys& sections, Settings& settings);

}  // namespace sluice::wall
