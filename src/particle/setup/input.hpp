#pragma once

#include "particle/domain.hpp"
#include "particle/setup/geometry.hpp"
#include "particle/sph/settings.hpp"
#include "particle/stepping/settings.hpp"

namespace sluice {

/// An entry of MATERIALS.
struct MaterialEntry {
  int number = 0;
  std::optional<sph::FluidMaterial> fluid;
  std::optional<sph::Material> boundary;
  input::Origin origin;
};

void declare(input::Keys& keys, MaterialEntry& entry);

/// The sections of an input file that describe particles.
struct ParticleInput {
  DomainSettings domain;
  DynamicSettings dynamic;
  ConditionSettings conditions;
  std::optional<sph::Settings> sph;
  std::vector<MaterialEntry> materials;
  ParticleLines lines;
  std::vector<ShapeSettings> shapes;
};

/// Declares those sections among the sections of a file, with the checks that need several of them.
void declare(input::Keys& sections, ParticleInput& input);

}  // namespace sluice
