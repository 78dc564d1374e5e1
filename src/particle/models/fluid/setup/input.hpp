#pragma once

#include "particle/input/input.hpp"
#include "particle/models/fluid/setup/flow.hpp"
#include "particle/models/fluid/setup/settings.hpp"
#include "particle/models/fluid/setup/states.hpp"
#include "particle/models/fluid/species/settings.hpp"

namespace sluice::sph {

/// What an entry has in common with MAT_ParticleSPHBoundary; null if it is no material of SPH.
inline const Material* material_in(const MaterialEntry& entry) {
  if (const auto* fluid = entry.as<FluidMaterial>()) return fluid;
  if (const auto* brittle = entry.as<BrittleMaterial>()) return brittle;
  return entry.as<Material>();
}

/// The input of a set of fluid.
struct Input : ParticleInput {
  std::optional<Settings> sph;
  std::optional<Flow> flow;  ///< if a default depends on it
  OpenBoundarySettings open_boundaries;
  species::Input mixture;
  States own_states;

  bool has_temperature() const { return sph && sph->thermal.has_temperature; }
};

}  // namespace sluice::sph
