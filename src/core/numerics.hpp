#pragma once

// The ways in which sluice can follow 4C, as one table of named switches. docs/differences-from-4c.md explains each.

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

enum class Switch : std::uint8_t {
  // What a key that is left out means.
  run_defaults,
  fluid_defaults,
  grain_defaults,
  solid_defaults,
  coupling_defaults,
  // Any run of particles.
  unstable_step,
  particles_outside,
  // Fluids.
  shear_compresses,
  quintic_constant,
  prescribed_acceleration,
  corner_counted_twice,
  body_particle_volume,
  wall_particle_volume,
  wall_between_fluids,
  gas_compresses_liquid,
  wall_velocity_leads,
  marangoni_sign,
  outlet_pressure,
  fluid_through_walls,
  surface_source_by_density,
  momentum_of_freezing,
  // Grains, bodies and walls.
  body_particle_velocity,
  added_mass,
  contact_moments,
  wall_spin,
  restitution,
  sliding_spring,
  contacts_in_dent,
  periodic_walls,
  bond_stiffness,
  // Solids.
  prescribed_displacement,
  faces_from_nodes,
  supports_replace,
  lagging_reactions,
  absolute_solid_tolerances,
  pyramid_stress,
  wedge_shear,
  shell_numbering,
  fibre_shear,
  // Coupling.
  partial_coupling_force,
  repeated_step,
  relaxed_wall_velocity,
  coupling_starts_at_rest,
  absolute_coupling_tolerances,
  wall_acceleration,
  particles_in_solid,
  count
};

/// The switches that are on in a run. With none on, it is NUMERICS: Corrected.
class Numerics {
 public:
  static Numerics corrected() { return {}; }
  static Numerics compatible();

  /// What `Corrected` meant to the release that wrote restarts of format 4.
  static Numerics corrected_in_format_4();

  static std::string_view name_of(Switch which);
  static std::optional<Switch> named(std::string_view name);

  bool follows_4c(Switch which) const { return switches_[static_cast<std::size_t>(which)]; }
  void follow_4c(Switch which) { switches_.set(static_cast<std::size_t>(which)); }

  /// Of the switches that are on.
  std::vector<std::string> names() const;

  bool operator==(const Numerics&) const = default;

 private:
  std::bitset<static_cast<std::size_t>(Switch::count)> switches_;
};

}  // namespace sluice
