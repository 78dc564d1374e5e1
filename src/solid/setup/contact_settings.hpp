#pragma once

#include "core/shapes/wall_shape.hpp"
#include "solid/setup/conditions.hpp"

namespace sluice::solid {

/// One side of an interface that touches or is tied.
struct InterfaceCondition : Condition {
  enum class Side : std::uint8_t { Master, Slave, Itself };

  int number = 1;
  Side side = Side::Itself;
  double friction = 0;
};

struct ContactWall : wall::Shape {
  std::optional<double> friction;
  bool is_of_particles = false;  ///< then it is left out if the solid is rooted in it
};

/// The section CONTACT DYNAMIC and the lists that go with it.
struct ContactSettings {
  enum class Friction : std::uint8_t { None, Coulomb, Tresca, Stick };

  bool is_everywhere = false, presses_overlaps = false, takes_penalties = true;
  Friction law = Friction::Coulomb;
  double friction = 0, penalty = 0, tangential_penalty = 0;
  input::Origin origin;

  std::vector<InterfaceCondition> interfaces, ties;
  std::vector<ContactWall> walls;

  bool touches() const { return is_everywhere || !interfaces.empty() || !walls.empty(); }
  bool is_on() const { return touches() || !ties.empty(); }
  /// The stiffness that an explicit scheme takes by itself, in the mass per area times the highest frequency squared.
  static constexpr double of_contact = 0.2, of_tie = 1.6;
  /// The time by which the rate of penetration counts, over the inverse of that frequency.
  static constexpr double damping = 0.4;
  /// The factor by which those raise that frequency.
  double stiffening() const;
};

void declare(input::Keys& sections, ContactSettings& settings);

}  // namespace sluice::solid
