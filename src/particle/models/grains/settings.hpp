#pragma once

#include <optional>

#include "core/input/keys.hpp"
#include "core/numerics.hpp"
#include "particle/geometry/grain_sizes.hpp"
#include "particle/input/input.hpp"
#include "particle/models/grains/adhesion_law.hpp"
#include "particle/models/grains/clump_template.hpp"
#include "particle/models/grains/contact_law.hpp"

namespace sluice::dem {

enum class NormalLaw : std::uint8_t { Linear, DampedLinear, Hertz, LeeHerrmann, KuwabaraKono, Tsuji, HertzMindlin };

/// An entry of PAIRS.
struct PairSettings {
  std::vector<int> materials;
  ContactProperties contact;
  input::Origin origin;
};

void declare(input::Keys& keys, PairSettings& pair);

/// The section PARTICLE DYNAMIC/DEM.
struct Settings {
  RadiusSource radius_source = RadiusSource::Material;
  double smallest_radius = 0, largest_radius = 0, radius_deviation = -1;

  NormalLaw normal_law = NormalLaw::Linear;
  double stiffness = -1, relative_overlap = -1, fastest_impact = -1;
  double restitution = -1, damping_ramp = -1, damping = -1;
  bool cuts_off_tension = true;

  bool has_friction = false;
  RollingLaw rolling_law = RollingLaw::None;
  double friction = -1, rolling_friction = -1, poisson_ratio = -1, young_modulus = -1;
  std::optional<double> twisting_friction;
  std::vector<PairSettings> pairs;

  AdhesionTail adhesion = AdhesionTail::None;
  double adhesion_distance = -1, surface_energy = -1, first_contact_share = 1, hamaker_constant = -1;
  bool shifts_tail = false, saturates_by_force = false, draws_surface_energy = false;
  double saturating_force = 0, saturating_pressure = 0, energy_deviation = -1, energy_cutoff = -1;

  double softening = 1;

  bool writes_energy = false, writes_wall_contacts = false;
  input::Origin origin;

  bool is_linear() const { return normal_law == NormalLaw::Linear || normal_law == NormalLaw::DampedLinear; }
  bool is_mindlin() const { return normal_law == NormalLaw::HertzMindlin; }
  bool rotates() const { return has_friction || rolling_law != RollingLaw::None; }
  bool adheres() const { return adhesion != AdhesionTail::None; }
  bool has_history() const { return has_friction || rolling_law == RollingLaw::Coulomb || adheres(); }
};

void declare(input::Keys& keys, Settings& settings);

/// Holds the keys against the laws, once the defaults are chosen. It reports all mistakes at once.
void check(const Settings& settings, const Numerics& numerics);

/// MAT_ParticleDEM.
struct Material {
  double radius = 0, density = 0;
  input::Origin origin;
  ContactProperties contact{};
  double temperature = 0, heat_capacity = 0, conductivity = 0;

  double mass_of(double grain_radius) const {
    return 4.0 / 3 * std::numbers::pi * density * grain_radius * grain_radius * grain_radius;
  }
};

void declare(input::Keys& keys, Material& material);

/// An entry of GRAIN SINKS.
struct SinkSettings {
  std::string name;
  Box box{{}, {}};
  input::Origin origin;
};

void declare(input::Keys& keys, SinkSettings& sink);

/// What grains carry beside the built-in states.
struct States {
  explicit States(StateTable& table);

  State heat_flow, wall_heating;
  State clump, clump_kind, clump_mass, clump_radius;
  /// These hold only while particles are reordered or in a restart.
  State clump_centre, clump_velocity, clump_acceleration, clump_momentum, clump_torque, clump_orientation,
      clump_orientation_w;
};

/// The input of a set of grains.
struct Input : ParticleInput {
  explicit Input(StateTable& table) : grain_states(table) {}

  States grain_states;
  std::optional<Settings> dem;
  std::vector<SinkSettings> sinks;
  std::vector<ClumpSettings> clumps;

  /// The first shape of clumps, and the first material of the run that takes up heat.
  std::optional<Place> place_of_clumps() const;
  std::optional<Place> place_of_heat() const;
  /// The first source or sink, if there is one.
  std::optional<Place> place_of_turnover() const;
};

}  // namespace sluice::dem
