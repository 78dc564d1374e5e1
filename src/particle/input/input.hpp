#pragma once

#include <memory>

#include "core/input/materials.hpp"
#include "core/numerics.hpp"
#include "particle/domain.hpp"
#include "particle/input/dynamic.hpp"
#include "particle/input/particle_lines.hpp"
#include "particle/input/probes.hpp"
#include "particle/input/shapes.hpp"
#include "particle/input/walls.hpp"

namespace sluice {

/// What an input file says about particles of any kind. It is read once, and then divided among the sets, so that each
/// has only its own phases, particles and probes.
struct ParticleInput {
  Numerics numerics;
  std::shared_ptr<const StateTable> states;
  const ListedMesh* mesh = nullptr;  ///< that of the file, whose surfaces may be walls
  DomainSettings domain;
  DynamicSettings dynamic;
  ConditionSettings conditions;
  wall::Settings walls;
  std::vector<MaterialEntry> materials;
  ParticleLines lines;
  std::vector<ShapeSettings> shapes;
  std::deque<ProbeSettings> probes;

  bool has_other_sets = false;
  bool is_slurry = false;                      ///< this set and another are a liquid and the grains in it
  bool heats_mesh = false;                     ///< the walls from the mesh have its temperatures
  std::optional<double> conductivity_of_mesh;  ///< if it is the same everywhere
  bool is_coupled = false;                     ///< the walls from the mesh follow a solid
  bool repeats_steps = false;                  ///< and the coupling iterates
  bool is_drawn = false;                       ///< in pictures
  bool is_only_checked = false;                ///< by --check

  /// An InputError at the place if there is none.
  const MaterialEntry& material(int number, const Place& place) const;
  const MaterialEntry& material(Phase phase) const;
  /// Its own, or else that of its phase.
  const MaterialEntry& material(const ShapeSettings& shape) const;
  /// Whether the shape has another material than its phase.
  bool has_own_material(const ShapeSettings& shape) const {
    return shape.material && shape.material != dynamic.phase_materials[shape.phase];
  }
  bool shapes_name_materials() const {
    return std::ranges::any_of(shapes, [](const ShapeSettings& shape) { return shape.material.has_value(); });
  }
  int free_material_number() const;
  /// Whether a phase or a shape has this material.
  bool uses_material(int number) const;

  /// The shape that made a particle, or null for one from PARTICLES.
  const ShapeSettings* shape_of(const ParticleSeed& seed) const {
    return seed.part > 0 ? &shapes[seed.part - 1] : nullptr;
  }

  bool has_mesh_walls() const { return dynamic.wall_source != WallSource::None || !walls.shapes.empty(); }
  /// The key that brings them in.
  Place place_of_mesh_walls() const;
  /// Whether any mesh wall may have a temperature.
  bool has_warm_walls() const;
  bool has_moving_shape(Phase phase) const;
  /// Whether any particle of the phase moves as the input says, and not as forces do.
  bool prescribes_motion(Phase phase) const;
  /// The motions that a program steers, by the NAME of their part.
  std::map<std::string, const PartMotion*> steered_parts() const;
  bool measures_forces() const;
  /// Whether particles remember the shape that made them.
  bool tracks_parts() const;
};

}  // namespace sluice
