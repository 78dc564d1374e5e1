#pragma once

// A law is a small value type with
//
//   struct History                    doubles that start at zero, the accumulated plastic strain first; or NoHistory
//   Response respond(const Deformation&, History&, Tangent*)
//                                     advances the history, and adds dS/dE to the tangent unless that is null
//   Elasticity stiffness()            at rest, for the stable step

#include "solid/math/tensors.hpp"

namespace sluice::solid {

/// Under linear kinematics the gradient is the identity, and the strain the small one.
struct Deformation {
  Mat3 gradient;
  Sym strain;  ///< of Green and Lagrange
  double time_step = 0;
  Vec3d normal{};      ///< of a membrane at rest
  double warming = 0;  ///< above the temperature of reference

  SLUICE_INLINE Sym metric() const { return Sym::identity() + 2 * strain; }
};

struct Response {
  Sym stress;         ///< the second of Piola and Kirchhoff
  double energy = 0;  ///< the elastic one, per volume at rest
  bool has_converged = true;
};

struct NoHistory {};

struct Elasticity {
  double young = 0, poisson = 0;

  SLUICE_INLINE double shear() const { return young / (2 * (1 + poisson)); }
  SLUICE_INLINE double bulk() const { return young / (3 * (1 - 2 * poisson)); }
  SLUICE_INLINE double lame() const { return bulk() - 2 * shear() / 3; }
};

}  // namespace sluice::solid
