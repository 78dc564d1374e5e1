#pragma once

// The kernels of an SPH step, for pair arithmetic in float or double. solver.cpp puts them in order.

#include "particle/engine/model.hpp"
#include "particle/models/fluid/sweeps/records.hpp"
#include "particle/stepping/force_stage.hpp"

namespace sluice::sph {

enum class Continuity : bool { AdvancesDensity, StoresRate };

template <class Real>
struct Sweeps {
  const Parameters& parameters;
  ParticleContainer& particles;
  Records<Real>& records;

  /// Sends the records of these phases to the ranks that need them.
  void share_records(const std::vector<Phase>& phases) const;

  /// Starts every evaluation: positions, and the velocities that move them. Under SingleSweepVerlet the density and the
  /// pressure are those that the last compression rate predicts, and that rate is cleared.
  void record_advection(double time_step) const;

  void record_sizes() const;
  void record_strata(const Vec3d& gravity) const;

  /// Density, pressure and velocity of a fluid.
  void record_fluid(Phase fluid) const;

  /// A wall as the given fluid sees it: with the extrapolated pressure and velocity, and that fluid's density there.
  void record_wall(Phase wall, Phase fluid) const;

  /// With the density, these two also set the pressure.
  void sum_continuity(Phase fluid, const ForceStage& stage, Continuity result) const;
  /// `of_mesh_walls` is null, or their share of the two sums by particle.
  void sum_density(Phase fluid, const DualArray<double>* of_mesh_walls = nullptr) const;

  /// Records the velocities that the next step will have if the accelerations stay, after `record_advection`.
  void record_prediction(Phase fluid, double time_step) const;

  /// Sets the compression rate to the part that walls cause.
  void sum_compression_by_walls(Phase fluid) const;

  /// Pressure and density of dirichletphase.
  void interpolate_to_inlets() const;

  /// Lets its pressure act on the back of its layer too. It follows `sum_forces`.
  void support_outlet(const OpenBoundary& outlet, const ForceStage& stage) const;

  /// Also records the wall for the first driven fluid.
  void extrapolate_to_wall(Phase wall, const Vec3d& gravity, Receiving receiving) const;

  /// Also closes the step. Under SingleSweepVerlet it completes the compression rate and advances the density too.
  void sum_forces(Phase fluid, const ForceStage& stage) const;

  /// Moves particles by `spread` times the gradient of their concentration, downhill. It follows `sum_forces`.
  /// `of_mesh_walls` is null, or their share of the gradient and of the concentration by particle.
  void shift(Phase fluid, double spread, const DualArray<Quad<double>>* of_mesh_walls) const;

  /// From the records as `sum_forces` saw them.
  void add_forces_on_wall(Phase wall, Phase fluid, const Vec3d& gravity, DualArray<double>& forces) const;

  /// Sets the force on the particles of bodies to that of their contacts with particles. It follows `record_advection`.
  void start_forces_on_bodies(double time_step) const;
};

void add_forces_of_mesh_on_bodies(const Parameters& parameters, ParticleContainer& particles,
                                  wall::ContactSet& contacts, double time_step);

}  // namespace sluice::sph
