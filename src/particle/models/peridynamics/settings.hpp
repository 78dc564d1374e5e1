#pragma once

#include <cstdint>
#include <optional>

#include "core/input/keys.hpp"

namespace sluice::pd {

enum class Dimension : std::uint8_t { Solid, PlaneStress, PlaneStrain };

/// An entry of PRE_CRACK_LINES.
struct CrackLine {
  Vec3d start, end;
  input::Origin origin;
};

/// An entry of PRE_CRACK_PLANES: a parallelogram, by one corner and the two beside it.
struct CrackPlane {
  Vec3d corner, first, second;
  input::Origin origin;
};

/// The section PARTICLE DYNAMIC/PD.
struct Settings {
  double horizon = 0, spacing = 0;
  Dimension dimension = Dimension::Solid;
  bool has_dashpot = false;
  std::optional<double> contact_stiffness;
  double contact_damping = 0;
  std::vector<CrackLine> crack_lines;
  std::vector<CrackPlane> crack_planes;
  input::Origin origin;

  int directions() const { return dimension == Dimension::Solid ? 3 : 2; }
};

/// What MAT_ParticlePD has beside its density and its support radius.
struct Elasticity {
  double young = 0;
  std::optional<double> critical_stretch, fracture_energy;
};

void declare(input::Keys& keys, CrackLine& line);
void declare(input::Keys& keys, CrackPlane& plane);
void declare(input::Keys& keys, Settings& settings);
/// The origin is that of the material.
void declare(input::Keys& keys, Elasticity& elasticity, const input::Origin& origin);

}  // namespace sluice::pd
