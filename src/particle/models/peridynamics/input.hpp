#pragma once

#include <functional>

#include "core/input/choices.hpp"
#include "core/simulation/features.hpp"
#include "particle/input/input.hpp"
#include "particle/models/peridynamics/settings.hpp"

namespace sluice::pd {

/// What a particle of pdphase carries beside the built-in states.
struct States {
  explicit States(StateTable& table);

  State reference, body, material, bond_count, damage, energy;
  std::array<State, 5> weighting_shape;
  State weighting_scale;
};

struct Material {
  double density;
  Elasticity elasticity;
};

/// All that the model takes from the file.
struct Input {
  const ParticleInput& particles;
  const Settings& settings;
  const States& states;
  /// That of a MAT_ParticlePD.
  std::function<Material(const MaterialEntry&)> material_of;
  int directions_of_cell;  ///< by which the matter gives particles their mass
  double support;          ///< the radius that the matter gives them
};

/// The place is null outside a run.
Feature feature(const std::optional<Place>& used_at);

/// For the keys that were left out, from those of the matter.
void choose_defaults(Settings& settings, ParticleInput& input, double spacing, int directions, input::Choices& choices);

/// Holds the keys against each other and against those of the matter. It reports all its mistakes at once.
void check(const Settings& settings, const ParticleInput& input, double spacing, int directions);

}  // namespace sluice::pd
