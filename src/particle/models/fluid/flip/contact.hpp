#pragma once

#include "particle/models/bodies/body.hpp"
#include "particle/models/fluid/flip/solids.hpp"

namespace sluice::flip {
namespace detail {
struct Contacts;
}

/// How a body moves, or an impulse on it: along the axes, and about them.
struct Twist {
  Vec3d linear, angular;

  SLUICE_INLINE double& operator[](int k) { return k < 3 ? linear[k] : angular[k - 3]; }
  SLUICE_INLINE double operator[](int k) const { return k < 3 ? linear[k] : angular[k - 3]; }
};

/// Free bodies against walls, without friction or rebound. A contact that presses acts as a great mass that moves as
/// the wall does. So it is a part of the solve for the pressure, and bears any load.
///
/// A body keeps a spacing from a wall, and is slowly lifted to that if it starts closer. The liquid's pressure then
/// reaches all around it, and no particle is crushed.
class WallContact {
 public:
  /// What the pressing contacts of a body add to its masses, and to its momentum.
  struct Load {
    Twist masses[6], momentum;
  };

  /// The parameters must outlive it.
  explicit WallContact(const Parameters& parameters) : parameters_(parameters) {}

  /// Collective. Finds the particles that could reach a wall in this step, and returns whether there are any. None
  /// presses yet. Until `set_forces`, the particles must keep their order.
  bool find(const ParticleContainer& particles, const Frame& frame, const Solids& solids, std::size_t body_count,
            double span);

  /// Collective. Lets those contacts press that these motions would violate, and with `may_release` no others.
  void press(const ParticleContainer& particles, const rigid::Body* bodies, const Twist* motions, bool may_release);

  /// By body, on the device.
  const Load* loads() const { return loads_.read(MemorySpace::Device); }

  /// Sets the state 'force' of all particles of bodies, for the motions that have followed from the last `press`.
  void set_forces(ParticleContainer& particles, const rigid::Body* bodies, const Twist* motions);

  struct Contact {
    Vec3d normal;        ///< zero if no wall is near
    double least_speed;  ///< along it
    bool presses;
  };

 private:
  detail::Contacts view(const ParticleContainer& particles);

  const Parameters& parameters_;
  double span_ = 0;
  DualArray<Contact> contacts_{"flip::contact::contacts"};
  DualArray<Load> loads_{"flip::contact::loads"};
  DualArray<std::int64_t> sums_{"flip::contact::sums"};
  DeviceValue<int> has_any_{"flip::contact::has_any"};
};

}  // namespace sluice::flip
