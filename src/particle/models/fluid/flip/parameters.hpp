#pragma once

#include "particle/engine/model.hpp"
#include "particle/models/fluid/flip/frame.hpp"
#include "particle/models/fluid/setup/input.hpp"
#include "particle/models/fluid/species/mixture.hpp"

namespace sluice::flip {

/// The states that FLIP adds to the particles of the liquid.
struct States {
  explicit States(StateTable& table);

  Vec3<State> gradient;  ///< of each component of the velocity
  State fraction;        ///< the share of the room around the particle that liquid fills
};

/// Something that the particles carry and that diffuses.
struct Diffusing {
  State state;
  PerPhase<double> conductivity;
  PerPhase<double> capacity;  ///< per volume. It is zero where the value is given.
};

/// The settings and materials of a liquid on a grid, checked against each other.
struct Parameters {
  /// The input must outlive it.
  Parameters(const sph::Input& given, const States& added);

  double particle_volume() const { return std::pow(settings.spacing, settings.dimension); }
  double cell_mass() const { return density() * std::pow(cell_size, settings.dimension); }
  double density() const { return materials[liquid].density; }
  double kinematic_viscosity() const { return materials[liquid].shear_viscosity / density(); }
  bool is_heated(Phase phase) const { return settings.thermal.has_temperature && phase != Phase::boundary; }

  std::vector<StepLimit> step_limits(double speed) const;
  /// The least of those. It is infinite for a liquid that nothing moves.
  double natural_step(double speed) const;

  const sph::Input& input;
  const sph::Settings& settings;
  States states;
  double cell_size;
  Phase liquid = Phase::phase1;
  std::vector<Phase> solids;  ///< boundaryphase and rigidphase, as far as the run has them
  bool has_bodies, moves_solids;
  PerPhase<sph::FluidMaterial> materials;
  std::optional<species::Mixture> mixture;
  std::vector<Diffusing> diffusing;
};

/// The times of one step. The pressure acts for `span`, which is the step unless that is very short or the set-up.
struct Timing {
  double step, span;

  /// The velocity from which the step is solved. It is that of the drift less half a kick, so that the velocity at the
  /// end of the step is free of divergence, and a swirl keeps its energy. An impact would rebound that way, so an
  /// acceleration that moves a particle by much of a cell does not count.
  SLUICE_INLINE double lag(const Vec3d& acceleration, double cell_size) const {
    constexpr double impact = 0.15;
    const double reach = step * step / (impact * cell_size), ratio = dot(acceleration, acceleration) * reach * reach;
    return step > 0 ? (span - step / 2) / (1 + ratio * ratio) : 0;
  }
};

}  // namespace sluice::flip
