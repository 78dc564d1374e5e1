#pragma once

// The sweeps that heat, interfaces and species add to a step. The records of the first two hold mass and radius by
// particle, so one variant serves all kernels and sizes.

#include "core/function/function.hpp"
#include "particle/models/fluid/sweeps/sweeps.hpp"

namespace sluice::sph {

template <class Real>
struct ThermalSweeps : Sweeps<Real> {
  using Sweeps<Real>::parameters, Sweeps<Real>::particles, Sweeps<Real>::records;

  /// Fills `matter`, and `surface` as far as no sweep will. It needs the new densities.
  void record_matter() const;

  /// The colour gradient and the normal of a fluid, and the new temperature. The pointers may be null.
  void sum_heat_and_colour(Phase phase, const ForceStage& stage, const Function* source,
                           const DualArray<Quad<double>>* of_mesh_walls, Housekeeping& housekeeping) const;

  /// One sweep for every three species. It needs the new densities.
  void diffuse_species(double time_step) const;

  /// For a phase without an interface.
  void sum_temperature_gradient(Phase phase) const;

  /// The curvature and the forces of a fluid's interface, and its temperature gradient. It follows `sum_forces`.
  void sum_interface_forces(Phase phase, const ForceStage& stage, double tension_factor) const;
};

/// An entry of `Records::matter`.
template <class T>
struct Matter {
  T temperature, volume, density, radius;

  SLUICE_INLINE explicit Matter(const Quad<T>& record)
      : temperature(record.x), volume(record.y), density(record.z), radius(record.w) {}
};

/// Below this times a particle's radius, 4C takes a quantity of any dimension for zero.
inline constexpr double negligible = 1e-10;

}  // namespace sluice::sph
