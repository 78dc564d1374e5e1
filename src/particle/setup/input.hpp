#pragma once

#include "core/input/choices.hpp"
#include "core/numerics.hpp"
#include "particle/dem/settings.hpp"
#include "particle/domain.hpp"
#include "particle/geometry/settings.hpp"
#include "particle/pictures/settings.hpp"
#include "particle/probes/settings.hpp"
#include "particle/setup/particle_lines.hpp"
#include "particle/species/settings.hpp"
#include "particle/sph/flow.hpp"
#include "particle/sph/settings.hpp"
#include "particle/stepping/settings.hpp"
#include "particle/wall/settings.hpp"

namespace sluice {

/// An entry of MATERIALS.
struct MaterialEntry {
  int number = 0;
  std::optional<sph::FluidMaterial> fluid;
  std::optional<sph::Material> boundary;
  std::optional<dem::Material> grain;
  std::optional<wall::Material> wall;
  input::Origin origin, wall_origin;
};

void declare(input::Keys& keys, MaterialEntry& entry);

/// The sections of an input file that describe particles.
struct ParticleInput {
  Numerics numerics;
  input::Choices choices;         ///< those made while a section is read
  std::optional<sph::Flow> flow;  ///< if a default depends on it
  DomainSettings domain;
  DynamicSettings dynamic;
  ConditionSettings conditions;
  std::optional<sph::Settings> sph;
  std::optional<dem::Settings> dem;
  OpenBoundarySettings open_boundaries;
  std::vector<species::Settings> species;
  std::vector<species::ReactionSettings> reactions;
  species::SolverSettings reaction_solver;
  wall::Settings walls;
  std::vector<MaterialEntry> materials;
  ParticleLines lines;
  std::vector<ShapeSettings> shapes;
  std::vector<ProbeSettings> probes;
  std::vector<PictureSettings> pictures;
  bool is_coupled = false;       ///< the walls from the mesh follow a solid
  bool is_only_checked = false;  ///< by --check

  /// An InputError at the place if there is none.
  const MaterialEntry& material(int number, const Place& place) const;
  const MaterialEntry& material(Phase phase) const;

  /// The functions of one component that are evaluated in every step, with the keys that name them.
  std::vector<std::pair<int, Place>> scalar_functions() const;

  bool has_temperature() const {
    return dynamic.interaction == InteractionType::Sph && sph && sph->thermal.has_temperature;
  }
  bool has_mesh_walls() const { return dynamic.wall_source != WallSource::None || !walls.shapes.empty(); }
  bool writes_wall_contacts() const;
  bool draws_random_numbers() const;
  bool has_moving_shape(Phase phase) const;
  bool measures_forces() const;

  /// Whether particles remember the shape that made them.
  bool tracks_parts() const;
};

/// Declares those sections among the sections of a file, except for those that solids share: MATERIALS, PROBES and the
/// mesh. consistency.hpp holds them against each other.
void declare(input::Keys& sections, ParticleInput& input, bool are_required);

}  // namespace sluice
