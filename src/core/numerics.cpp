#include "core/numerics.hpp"

#include <algorithm>
#include <array>

namespace sluice {
namespace {

struct Row {
  Switch which;
  std::string_view name;  ///< restarts hold it, so it must not change
  int corrected_since;    ///< the first format of restarts whose release turned it off under Corrected
};

constexpr std::array table{
    Row{Switch::run_defaults, "run_defaults", 5},
    Row{Switch::fluid_defaults, "fluid_defaults", 5},
    Row{Switch::grain_defaults, "grain_defaults", 5},
    Row{Switch::solid_defaults, "solid_defaults", 5},
    Row{Switch::coupling_defaults, "coupling_defaults", 5},
    Row{Switch::unstable_step, "unstable_step", 5},
    Row{Switch::particles_outside, "particles_outside", 5},
    Row{Switch::shear_compresses, "shear_compresses", 5},
    Row{Switch::quintic_constant, "quintic_constant", 4},
    Row{Switch::prescribed_acceleration, "prescribed_acceleration", 4},
    Row{Switch::corner_counted_twice, "corner_counted_twice", 4},
    Row{Switch::body_particle_volume, "body_particle_volume", 4},
    Row{Switch::wall_particle_volume, "wall_particle_volume", 5},
    Row{Switch::wall_between_fluids, "wall_between_fluids", 5},
    Row{Switch::gas_compresses_liquid, "gas_compresses_liquid", 5},
    Row{Switch::wall_velocity_leads, "wall_velocity_leads", 5},
    Row{Switch::marangoni_sign, "marangoni_sign", 4},
    Row{Switch::outlet_pressure, "outlet_pressure", 4},
    Row{Switch::fluid_through_walls, "fluid_through_walls", 5},
    Row{Switch::surface_source_by_density, "surface_source_by_density", 5},
    Row{Switch::momentum_of_freezing, "momentum_of_freezing", 5},
    Row{Switch::body_particle_velocity, "body_particle_velocity", 4},
    Row{Switch::added_mass, "added_mass", 5},
    Row{Switch::contact_moments, "contact_moments", 5},
    Row{Switch::wall_spin, "wall_spin", 5},
    Row{Switch::restitution, "restitution", 5},
    Row{Switch::sliding_spring, "sliding_spring", 5},
    Row{Switch::contacts_in_dent, "contacts_in_dent", 5},
    Row{Switch::periodic_walls, "periodic_walls", 5},
    Row{Switch::bond_stiffness, "bond_stiffness", 4},
    Row{Switch::prescribed_displacement, "prescribed_displacement", 4},
    Row{Switch::faces_from_nodes, "faces_from_nodes", 5},
    Row{Switch::supports_replace, "supports_replace", 5},
    Row{Switch::lagging_reactions, "lagging_reactions", 5},
    Row{Switch::absolute_solid_tolerances, "absolute_solid_tolerances", 5},
    Row{Switch::pyramid_stress, "pyramid_stress", 4},
    Row{Switch::wedge_shear, "wedge_shear", 4},
    Row{Switch::shell_numbering, "shell_numbering", 4},
    Row{Switch::fibre_shear, "fibre_shear", 4},
    Row{Switch::partial_coupling_force, "partial_coupling_force", 4},
    Row{Switch::repeated_step, "repeated_step", 4},
    Row{Switch::relaxed_wall_velocity, "relaxed_wall_velocity", 4},
    Row{Switch::coupling_starts_at_rest, "coupling_starts_at_rest", 4},
    Row{Switch::absolute_coupling_tolerances, "absolute_coupling_tolerances", 5},
    Row{Switch::wall_acceleration, "wall_acceleration", 5},
    Row{Switch::particles_in_solid, "particles_in_solid", 5},
};
static_assert(table.size() == static_cast<std::size_t>(Switch::count));

}  // namespace

Numerics Numerics::compatible() {
  Numerics numerics;
  numerics.switches_.set();
  return numerics;
}

Numerics Numerics::corrected_in_format_4() {
  Numerics numerics;
  for (const Row& row : table) {
    if (row.corrected_since > 4) numerics.follow_4c(row.which);
  }
  return numerics;
}

std::string_view Numerics::name_of(Switch which) { return std::ranges::find(table, which, &Row::which)->name; }

std::optional<Switch> Numerics::named(std::string_view name) {
  const auto row = std::ranges::find(table, name, &Row::name);
  return row == table.end() ? std::nullopt : std::optional(row->which);
}

std::vector<std::string> Numerics::names() const {
  std::vector<std::string> all;
  for (const Row& row : table) {
    if (follows_4c(row.which)) all.emplace_back(row.name);
  }
  return all;
}

}  // namespace sluice
