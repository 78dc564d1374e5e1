#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// What a particle can carry. These states are known when sluice is compiled; a model adds others to the StateTable.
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
};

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
  std::string_view name;  ///< in messages, and in output and restart files
  int dimension;
  StateKind kind;
  bool may_start_at_zero = false;  ///< so a restart need not have it
};

/// A rate of zero is a sound start, pictures do without parts, friction may be switched on in a continuation, and every
/// step finds gradients and interfaces anew.
inline constexpr bool optional_in_restart = true;

inline constexpr std::array built_in_states{
    StateInfo{State::position, "position", 3, StateKind::internal},
    StateInfo{State::velocity, "velocity", 3, StateKind::result},
    StateInfo{State::acceleration, "acceleration", 3, StateKind::result},
    StateInfo{State::mass, "mass", 1, StateKind::result},
    StateInfo{State::radius, "radius", 1, StateKind::result},
    StateInfo{State::density, "density", 1, StateKind::result},
    StateInfo{State::pressure, "pressure", 1, StateKind::result},
    StateInfo{State::compression_rate, "compression rate", 1, StateKind::internal, optional_in_restart},
    StateInfo{State::boundary_pressure, "boundary pressure", 1, StateKind::result},
    StateInfo{State::boundary_velocity, "boundary velocity", 3, StateKind::result},
    StateInfo{State::boundary_acceleration, "boundary acceleration", 3, StateKind::internal, optional_in_restart},
    StateInfo{State::transport_velocity, "transport velocity", 3, StateKind::internal},
    StateInfo{State::transport_acceleration, "transport acceleration", 3, StateKind::internal},
    StateInfo{State::angular_velocity, "angular velocity", 3, StateKind::result, optional_in_restart},
    StateInfo{State::angular_acceleration, "angular acceleration", 3, StateKind::result, optional_in_restart},
    StateInfo{State::force, "force", 3, StateKind::result},
    StateInfo{State::moment, "moment", 3, StateKind::result, optional_in_restart},
    StateInfo{State::inertia, "inertia", 1, StateKind::result},
    StateInfo{State::body_colour, "rigid body color", 1, StateKind::label},
    StateInfo{State::body_index, "rigid body index", 1, StateKind::bookkeeping},
    StateInfo{State::relative_position, "relative position", 3, StateKind::result},
    StateInfo{State::body_frame_position, "body frame relative position", 3, StateKind::result},
    StateInfo{State::first_contact_record, "first contact record", 1, StateKind::bookkeeping, optional_in_restart},
    StateInfo{State::contact_record_count, "contact record count", 1, StateKind::bookkeeping, optional_in_restart},
    StateInfo{State::reference_position, "reference position", 3, StateKind::internal},
    StateInfo{State::dirichlet_function, "dirichlet function", 1, StateKind::internal},
    StateInfo{State::part, "part", 1, StateKind::label, optional_in_restart},
    StateInfo{State::position_at_housekeeping, "position at housekeeping", 3, StateKind::bookkeeping},
    StateInfo{State::position_at_list_build, "position at list build", 3, StateKind::bookkeeping},
    StateInfo{State::temperature, "temperature", 1, StateKind::result},
    StateInfo{State::temperature_gradient, "temperature gradient", 3, StateKind::result, optional_in_restart},
    StateInfo{State::colour_gradient, "colorfield gradient", 3, StateKind::result, optional_in_restart},
    StateInfo{State::interface_normal, "interface normal", 3, StateKind::result, optional_in_restart},
    StateInfo{State::curvature, "curvature", 1, StateKind::result, optional_in_restart},
    StateInfo{State::open_boundary, "open boundary", 1, StateKind::internal},
};

/// Of a built-in state.
constexpr const StateInfo& info_of(State state) { return built_in_states[static_cast<std::size_t>(state)]; }

static_assert(
    [] {
      std::size_t in_place = 0;
      for (const StateInfo& info : built_in_states) in_place += &info_of(info.state) == &info ? 1 : 0;
      return in_place == built_in_states.size();
    }(),
    "built_in_states must be in the order of State");

/// The states that one run knows: the built-in ones, and behind them those that its models have added.
class StateTable {
 public:
  static constexpr std::size_t most_states = 96;

  StateTable() = default;
  StateTable(const StateTable&) = delete;
  StateTable& operator=(const StateTable&) = delete;

  /// The dimension is 1 or 3. Sorting, ranks, restarts, output and probes need nothing more to handle the state.
  State add(const std::string& name, int dimension = 1, StateKind kind = StateKind::result);

  const StateInfo& operator[](State state) const { return all_.at(static_cast<std::size_t>(state)); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

 private:
  std::vector<StateInfo> all_{built_in_states.begin(), built_in_states.end()};
  std::deque<std::string> added_names_;
};

}  // namespace sluice
