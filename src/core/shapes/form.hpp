// The keys of a box, a sphere, a cylinder or an STL file, for every field that is placed by shapes.
#pragma once

#include <filesystem>
#include <memory>

#include "core/geometry/placement.hpp"
#include "core/geometry/solid.hpp"
#include "core/input/keys.hpp"

namespace sluice {

enum class FormKind : std::uint8_t { Box, Sphere, Cylinder, Stl };

/// The form of a shape and where it is put. A file is read together with the keys.
struct Form {
  Box box{{}, {}};
  Vec3d centre, from, to;
  double radius = 0;
  std::filesystem::path file;
  double scale = 1;
  Placement placement;
  input::Origin origin;

  std::shared_ptr<const Solid> solid;  ///< before the placement
};

/// BOX, SPHERE, CYLINDER and STL.
const std::vector<input::Kind<FormKind>>& form_kinds();

void declare_form(input::Keys& keys, Form& form, FormKind kind);

/// FILE and SCALE.
void declare_file(input::Keys& keys, Form& form, const std::string& help);

}  // namespace sluice
