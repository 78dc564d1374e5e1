#pragma once

#include <cstdint>
#include <optional>

#include "core/simulation/clock.hpp"
#include "particle/quantity.hpp"
#include "particle/search/search_mode.hpp"

namespace sluice {

enum class IntegratorType : std::uint8_t { VelocityVerlet, SemiImplicitEuler, SingleSweepVerlet };
enum class WallSource : std::uint8_t { None, BoundingBox, Conditions };
enum class Precision : std::uint8_t { Double, Mixed };

/// The section PARTICLE DYNAMIC.
struct DynamicSettings : Schedule {
  IntegratorType integrator = IntegratorType::VelocityVerlet;
  std::vector<std::string> interactions;  ///< the names of the models of matter; none for free flight
  Precision precision = Precision::Double;
  SearchMode search = SearchMode::Automatic;
  double step_factor = 1;
  bool divides_steps = false;      ///< a fixed step that is not stable is made in sub-steps
  bool follows_flow = false;       ///< their number goes by the flow, and not by the state at rest
  bool adapts_every_step = false;  ///< for steps so long that the flow changes within a few
  std::optional<std::vector<Quantity>> result_fields;
  bool write_ghosts = false;
  Vec3d gravity;
  int gravity_ramp = -1;
  double damping = -1;
  bool housekeeping_every_step = false;
  PerPhase<std::optional<double>> phase_weights;
  PerPhase<std::optional<int>> phase_materials;
  Vec3d perturbation;
  WallSource wall_source = WallSource::None;
  int wall_material = -1;
  bool moves_walls = false, loads_walls = false;
  bool moves_bodies = false, has_peridynamics = false;
  double adoption_radius = -1;
  input::Origin origin;

  bool declares(Phase phase) const { return phase_weights[phase].has_value(); }
  std::vector<Phase> phases() const;

  /// For a matter that neither PRECISION nor NEIGHBOUR_SEARCH acts on.
  void warn_of_pair_keys(const char* reason) const;
  /// Fails at `place` unless the run has the phase.
  void require_declared(Phase phase, const Place& place) const;
  /// Of the run, at most. It is infinite if only a number of adaptive steps ends that.
  double duration() const;
};

/// `interactions` are the names that INTERACTION may hold. The states must outlive the keys.
void declare(input::Keys& keys, DynamicSettings& settings, const std::vector<std::string>& interactions,
             const StateTable& states);

enum class Constraint : std::uint8_t { None, Line, Plane };

/// The section PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS. The numbers name functions.
struct ConditionSettings {
  using FunctionNumbers = PerPhase<std::optional<int>>;

  FunctionNumbers initial_velocity, initial_acceleration, initial_spin, initial_spin_rate, initial_temperature;
  FunctionNumbers displacement, temperature;
  PerPhase<bool> has_flagged_particles;
  Constraint constraint = Constraint::None;
  input::Origin origin;

  bool prescribes(Phase phase) const { return displacement[phase].value_or(0) > 0; }
  bool prescribes_temperature(Phase phase) const { return temperature[phase].value_or(0) > 0; }
  bool integrates(Phase phase) const { return is_integrated(phase) && !prescribes(phase); }
};

void declare(input::Keys& keys, ConditionSettings& settings);

/// A key that sets a state at t = 0.
struct InitialField {
  using Member = ConditionSettings::FunctionNumbers ConditionSettings::*;

  const char* key;
  State state;
  Member numbers;
  const char* help;

  int components() const { return info_of(state).dimension; }
};

inline constexpr std::array initial_fields{
    InitialField{"INITIAL_VELOCITY_FIELD", State::velocity, &ConditionSettings::initial_velocity,
                 "the velocity at t = 0."},
    InitialField{"INITIAL_ACCELERATION_FIELD", State::acceleration, &ConditionSettings::initial_acceleration,
                 "the acceleration at t = 0. Gravity replaces it."},
    InitialField{"INITIAL_ANGULAR_VELOCITY_FIELD", State::angular_velocity, &ConditionSettings::initial_spin,
                 "the angular velocity of grains and bodies at t = 0."},
    InitialField{"INITIAL_ANGULAR_ACCELERATION_FIELD", State::angular_acceleration,
                 &ConditionSettings::initial_spin_rate, "their angular acceleration at t = 0."},
    InitialField{"INITIAL_TEMP_FIELD", State::temperature, &ConditionSettings::initial_temperature,
                 "the temperature at t = 0, in place of `INITTEMPERATURE`."}};

}  // namespace sluice
