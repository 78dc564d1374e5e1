#pragma once

// Between the particles of the liquid and the grid, by quadratic B-splines and with the affine term of APIC (Jiang,
// Schroeder, Selle, Teran & Stomakhin 2015).

#include "particle/models/fluid/flip/cells.hpp"
#include "particle/models/fluid/flip/fields.hpp"

namespace sluice::flip {

/// After the drift. It takes particles out of solids, and puts the velocity from which the step is solved in place of
/// their acceleration, until `to_particles` finds the new one.
void end_drift(ParticleContainer& particles, const Parameters& parameters, const Domain& domain, const Frame& frame,
               const Solids& solids, const Timing& timing);

/// Collective. Sets `liquid` and `transferred`, and `predicted` with gravity and damping.
void to_grid(const ParticleContainer& particles, const Parameters& parameters, const Cells& cells, Layout& layout,
             const Solids& solids, const Timing& timing, const ForceStage& stage, Fields& fields);

/// How the particles take the result.
struct Return {
  double kick;           ///< the velocity advances by this times the new acceleration
  double flip_fraction;  ///< the share of its difference from the grid's velocity that a particle keeps
  bool shifts;
};

void to_particles(ParticleContainer& particles, const Parameters& parameters, const Domain& domain, const Frame& frame,
                  const Solids& solids, const Fields& fields, const Timing& timing, const ForceStage& stage,
                  const Return& how);

PressureField pressure_field(const Parameters& parameters, const Solids& solids, const Fields& fields,
                             const Timing& timing);

}  // namespace sluice::flip
