#pragma once

#include <optional>

#include "core/geometry/box.hpp"
#include "core/mesh/listed_mesh.hpp"
#include "core/shapes/wall_shape.hpp"
#include "particle/input/contact_properties.hpp"
#include "particle/input/wall_material.hpp"

namespace sluice::wall {

struct MaterialSettings : Material {
  ContactProperties contact;  ///< beyond those of Material
  std::optional<double> temperature, conductivity;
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

/// An entry of PARTICLE WALLS.
struct ShapeSettings : Shape {
  int material = -1;
};

void declare(input::Keys& keys, ShapeSettings& shape);

/// The sections that describe mesh walls.
struct Settings {
  std::vector<SurfaceCondition> conditions;
  std::vector<ShapeSettings> shapes;
};

void declare(input::Keys& sections, Settings& settings);

}  // namespace sluice::wall
