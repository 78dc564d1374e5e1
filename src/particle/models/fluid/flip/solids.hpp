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
  const double* bodies;      ///< their share around each cell; null without any
  Vec3<const double*> drag;  ///< null without viscosity

  /// As the change of velocity of a cell of liquid. The pressure's gradient acts throughout a solid, which is the
  /// adjoint of its flux. Where two walls meet, that would give each a force that the other cancels. So with
  /// `at_surface`, a cell within walls presses only with the difference of its two faces.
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
        const auto push = [&](int cell, int other_face) {
          const bool cancels = at_surface && (bodies == nullptr || bodies[cell] == 0);
          return pressure[cell] * (cancels ? clamped(share[i] - share[other_face], 0, 1) : share[i]);
        };
        if (pressure != nullptr) load += push(i - stride, i - stride) - push(i, i + stride);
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
  DualArray<double> fine_walls_, of_bodies_{"flip::solids::of_bodies"}, fine_bodies_{"flip::solids::fine_bodies"};
  std::optional<FaceArrays> fine_momenta_;  ///< of walls that move and may meet a body
};

}  // namespace sluice::flip
