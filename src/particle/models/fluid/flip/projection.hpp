#pragma once

#include "grid/poisson_solver.hpp"
#include "particle/models/fluid/flip/extension.hpp"
#include "particle/models/fluid/flip/fields.hpp"

namespace sluice::flip {

/// Adds the divergence of a flux to the cells that are liquid.
void add_divergence(const Layout& layout, const DualArray<double>& level, const FaceArrays& flux,
                    DualArray<double>& sums);

/// The two Poisson problems of a step: the pressure, and the shift that restores the volume. All of it is collective.
class Projection {
 public:
  /// All three must outlive it.
  Projection(Layout& layout, const Solids& solids, Fields& fields);

  /// Makes the matrix from the level, with a pressure of zero at the surface.
  void prepare();

  /// Finds the pressure that takes the divergence out of the predicted velocity, starting from the present one.
  [[nodiscard]] grid::Convergence find_pressure(const FaceArrays& solid_flux, double tolerance, int most_iterations,
                                                const grid::ExtraTerm& bodies);

  /// Lets air into the cells at walls whose pressure is below minus `suction`, unless their liquid is enclosed. Returns
  /// whether there were any.
  bool release_from_walls(double suction);

  /// Sets the projected velocity.
  void subtract_pressure();

  /// Sets the shift, whose divergence is the excess of liquid (Kugelstadt, Longva, Thuerey & Bender 2021). It uses up
  /// the predicted velocity.
  [[nodiscard]] grid::Convergence find_shift(int most_iterations);

  /// After `find_shift`. By which share any body of liquid that touches no air is compressed.
  double enclosed_compression();

 private:
  Layout& layout_;
  const Solids& solids_;
  Fields& fields_;
  grid::PoissonSolver solver_;
  Extension extension_;
  DualArray<double> right_side_, potential_;
  DeviceValue<int> has_released_{"flip::projection::has_released"};
};

}  // namespace sluice::flip
