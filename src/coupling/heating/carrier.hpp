#pragma once

#include "coupling/heating/deposit.hpp"
#include "particle/engine/particle_set.hpp"
#include "solid/heat/heat_solver.hpp"

namespace sluice::heating {

/// What the electromagnetic field heats, as points that each stand for a small volume.
class Carrier {
 public:
  virtual ~Carrier() = default;
  /// The size of a point.
  virtual double spacing() const = 0;
  /// One for each load, as they are now. They hold until the next call of any member.
  virtual std::vector<LoadPoints> points() = 0;
  /// The power of each point, on the device. `take_powers` follows once they are set.
  virtual std::span<double> powers() = 0;
  virtual void take_powers() {}
  virtual bool adapts_step() const { return false; }
};

/// A load that cannot take heat is an InputError at the place.
std::unique_ptr<Carrier> make_particle_carrier(ParticleSet& set, const maxwell::Plan& plan,
                                               const std::vector<LoadPhase>& phases, const Place& place);
/// `media` has the position among the loads of each block, or -1. The mesh counts as it is at rest.
std::unique_ptr<Carrier> make_mesh_carrier(solid::heat::HeatSolver& heat, const maxwell::Plan& plan,
                                           const std::vector<int>& media, const Place& place);

}  // namespace sluice::heating
