#pragma once

#include "particle/models/fluid/sweeps/virtual_walls.hpp"

namespace sluice::sph {

/// The viscous forces of a run with VISCOUS_STAGES. They act along the lines of centres, so they leave a rigid rotation
/// alone and hold for a viscosity that varies. docs/rheology.md has the method.
template <class Real>
class ViscousStep {
 public:
  explicit ViscousStep(const Parameters& parameters);

  /// Adds them to all fluids, whose other forces must be complete. `walls` may be null.
  void add_forces(const Sweeps<Real>& sweeps, VirtualWalls<Real>* walls, const ForceStage& stage, double step,
                  Housekeeping& housekeeping);
  /// Sets the shear rates and the viscosities that go with them, for the start of a run.
  void measure(const Sweeps<Real>& sweeps, const ForceStage& stage, Housekeeping& housekeeping);
  /// The reactions to the last `add_forces`.
  void add_forces_on_wall(const Sweeps<Real>& sweeps, Phase wall, DualArray<double>& forces) const;

 private:
  /// `relaxes` takes the geometric mean with the last viscosity.
  void record(const Sweeps<Real>& sweeps, const ForceStage& stage, bool relaxes, Housekeeping& housekeeping);
  void take_stages(const Sweeps<Real>& sweeps, VirtualWalls<Real>* walls, const ForceStage& stage, double step,
                   int count);

  PerPhase<std::optional<DualArray<Instruction>>> programs_;
  /// All hold a velocity or its change, and in `w` the inverse of the viscosity, which is zero for a wall.
  DualArray<Quad<Real>> motion_{"sph::viscous::motion"}, mean_{"sph::viscous::mean"};
  DualArray<Quad<Real>> last_{"sph::viscous::stage"}, earlier_{"sph::viscous::stage"};
};

/// Collective. Over the fluids whose viscosity varies.
double highest_kinematic_viscosity(const Parameters& parameters, const ParticleContainer& particles);

}  // namespace sluice::sph
