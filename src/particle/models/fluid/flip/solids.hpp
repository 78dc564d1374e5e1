#pragma once

#include "particle/models/fluid/flip/layout.hpp"
#include "particle/models/fluid/flip/obstacles.hpp"
#include "particle/models/fluid/flip/parameters.hpp"

namespace sluice::flip {

/// The forces of the liquid on solid particles, in a kernel. A face passes its load on to the particles that close it.
struct SolidLoads {
  Frame frame;
  Vec3<const double*> raw, closed;
  const double* pressure;    ///< as the velocity that it gives over one cell
  Vec3<const double*> drag;  ///< null without viscosity

  /// As the change of velocity of a cell of liquid. With `at_surface`, a pressure acts only where the solid begins.
  /// Otherwise its gradient acts throughout, which is the adjoint of the solid's flux. On a solid that touches no
  /// other, the sums are the same.
  template <bool at_surface>
  SLUICE_INLINE Vec3d on(const Vec3d& position) const {
    const Spot spot = frame.locate(position);
    Vec3d sum;
    if (!frame.holds(spot.cell, solid_margin)) return sum;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (frame.is_flat[axis]) continue;
      const int stride = frame.index.stride[axis];
      const double* share = closed[axis];
      frame.faces_under(spot, axis).for_each([&](int i, double weight) {
        if (raw[axis][i] == 0) return;
        double load = drag[axis] != nullptr ? drag[axis][i] : 0;
        if (pressure != nullptr) {
          load += pressure[i - stride] * (at_surface ? clamped(share[i] - share[i - stride], 0, 1) : share[i]) -
                  pressure[i] * (at_surface ? clamped(share[i] - share[i + stride], 0, 1) : share[i]);
        }
        sum[axis] += weight / raw[axis][i] * load;
      });
    }
    return frame.particle_share() * sum;
  }
};

/// Walls and bodies as the grid sees them. Each of their particles fills a cube of its spacing, and a face is closed by
/// the share that those fill of the cell around it (Batty, Bertails & Bridson 2007). So a body displaces its true
/// volume wherever it stands. All arrays have their halos filled.
class Solids {
 public:
  /// The layout and the parameters must outlive it.
  Solids(Layout& layout, const Parameters& parameters);

  /// Collective, with the particles on the ranks of their cells.
  void update(const ParticleContainer& particles, const Timing& timing);

  /// Collective. Turns sums of velocities that solid particles have spread over `faces_under` into a flux.
  void finish_flux(FaceArrays& sums);

  Obstacles for_liquid() const;
  Obstacles for_bodies() const;
  SolidLoads loads(const DualArray<double>* pressure, const FaceArrays* drag) const;

  DualArray<double> filled;  ///< the solid share around each cell's centre, by the tent kernel
  FaceArrays closed;
  FaceArrays wall_flux;  ///< the closed share times the velocity of the walls, without free bodies

 private:
  Layout& layout_;
  const Parameters& parameters_;
  Layout fine_;
  FaceArrays raw_;  ///< the shares as the particles give them
  DualArray<double> fine_walls_, fine_bodies_{"flip::solids::fine_bodies"};
};

}  // namespace sluice::flip
