#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// What a particle can carry. A new state needs an entry here and one in `built_in_states`.
enum class State : std::uint8_t {
  position,
  velocity,
  acceleration,
  mass,
  radius,
  density,
  pressure,
  compression_rate,
  boundary_pressure,
  boundary_velocity,
  boundary_acceleration,  ///< of a body's particle, as the fluid feels it
  transport_velocity,
  transport_acceleration,
  angular_velocity,
  angular_acceleration,
  force,
  moment,
  inertia,
  body_colour,
  body_index,  ///< the place of the body among all
  relative_position,
  body_frame_position,
  first_contact_record,  ///< this and the next hold only while particles are reordered or in a restart
  contact_record_count,
  reference_position,
  dirichlet_function,
  part,
  position_at_housekeeping,
  position_at_list_build,  ///< only on the way from a restart file to the first list build
  temperature,
  temperature_gradient,
  colour_gradient,
  interface_normal,
  curvature,
  open_boundary,  ///< its identifier
  first_species,  ///< the others follow it
};

inline constexpr int most_species = 16;

constexpr State state_of_species(int number) {
  return static_cast<State>(static_cast<int>(State::first_species) + number);
}

enum class StateKind : std::uint8_t {
  result,      ///< part of the solution, and written as output
  label,       ///< written as output, but does not enter the state hash
  internal,    ///< part of the solution
  bookkeeping  ///< serves the program only, and does not enter the state hash
};

constexpr bool is_written(StateKind kind) { return kind == StateKind::result || kind == StateKind::label; }
constexpr bool is_solution(StateKind kind) { return kind == StateKind::result || kind == StateKind::internal; }

struct StateInfo {
  State state;
  std::string_view name;  ///< ask `name_of`, which also knows the species
  int dimension;
  StateKind kind;
};

inline constexpr std::array built_in_states{
    StateInfo{State::position, "position", 3, StateKind::internal},
    StateInfo{State::velocity, "velocity", 3, StateKind::result},
    StateInfo{State::acceleration, "acceleration", 3, StateKind::result},
    StateInfo{State::mass, "mass", 1, StateKind::result},
    StateInfo{State::radius, "radius", 1, StateKind::result},
    StateInfo{State::density, "density", 1, StateKind::result},
    StateInfo{State::pressure, "pressure", 1, StateKind::result},
    StateInfo{State::compression_rate, "compression rate", 1, StateKind::internal},
    StateInfo{State::boundary_pressure, "boundary pressure", 1, StateKind::result},
    StateInfo{State::boundary_velocity, "boundary velocity", 3, StateKind::result},
    StateInfo{State::boundary_acceleration, "boundary acceleration", 3, StateKind::internal},
    StateInfo{State::transport_velocity, "transport velocity", 3, StateKind::internal},
    StateInfo{State::transport_acceleration, "transport acceleration", 3, StateKind::internal},
    StateInfo{State::angular_velocity, "angular velocity", 3, StateKind::result},
    StateInfo{State::angular_acceleration, "angular acceleration", 3, StateKind::result},
    StateInfo{State::force, "force", 3, StateKind::result},
    StateInfo{State::moment, "moment", 3, StateKind::result},
    StateInfo{State::inertia, "inertia", 1, StateKind::result},
    StateInfo{State::body_colour, "rigid body color", 1, StateKind::label},
    StateInfo{State::body_index, "rigid body index", 1, StateKind::bookkeeping},
    StateInfo{State::relative_position, "relative position", 3, StateKind::result},
    StateInfo{State::body_frame_position, "body frame relative position", 3, StateKind::result},
    StateInfo{State::first_contact_record, "first contact record", 1, StateKind::bookkeeping},
    StateInfo{State::contact_record_count, "contact record count", 1, StateKind::bookkeeping},
    StateInfo{State::reference_position, "reference position", 3, StateKind::internal},
    StateInfo{State::dirichlet_function, "dirichlet function", 1, StateKind::internal},
    StateInfo{State::part, "part", 1, StateKind::label},
    StateInfo{State::position_at_housekeeping, "position at housekeeping", 3, StateKind::bookkeeping},
    StateInfo{State::position_at_list_build, "position at list build", 3, StateKind::bookkeeping},
    StateInfo{State::temperature, "temperature", 1, StateKind::result},
    StateInfo{State::temperature_gradient, "temperature gradient", 3, StateKind::result},
    StateInfo{State::colour_gradient, "colorfield gradient", 3, StateKind::result},
    StateInfo{State::interface_normal, "interface normal", 3, StateKind::result},
    StateInfo{State::curvature, "curvature", 1, StateKind::result},
    StateInfo{State::open_boundary, "open boundary", 1, StateKind::internal},
};

inline constexpr auto state_table = [] {
  std::array<StateInfo, built_in_states.size() + most_species> table{};
  for (std::size_t k = 0; k < table.size(); ++k)
    table[k] = k < built_in_states.size() ? built_in_states[k]
                                          : StateInfo{static_cast<State>(k), "species", 1, StateKind::result};
  return table;
}();

/// In messages, and in output and restart files. It is empty for a species that the input does not have.
std::string name_of(State state);

/// For the whole process, like the table itself. It precedes the reading of keys that may name a species.
void name_species(std::vector<std::string> names);

constexpr const StateInfo& info_of(State state) { return state_table[static_cast<std::size_t>(state)]; }

static_assert(
    [] {
      std::size_t in_place = 0;
      for (const StateInfo& info : state_table) in_place += &info_of(info.state) == &info ? 1 : 0;
      return in_place == state_table.size();
    }(),
    "built_in_states must be in the order of State");

}  // namespace sluice
