#include "core/loops.hpp"
#include "core/timers.hpp"
#include "particle/models/fluid/flip/transfers.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

/// The 27 faces across one axis that a particle reaches.
struct Reach {
  int first;
  Cell stride;
  Vec3<Spline> splines;
  Vec3d within;

  SLUICE_INLINE Reach(const Frame& frame, const Spot& spot, int across)
      : first(frame.index(spot.cell - Cell{1, 1, 1})), stride(frame.index.stride), within(spot.within) {
    const bool is_low = within[across] < 0.5;
    first += is_low ? 0 : stride[across];
    within[across] += is_low ? 0.5 : -0.5;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) splines[axis] = Spline::at(within[axis], frame.is_flat[axis]);
  }

  struct Fit {
    double value;
    Vec3d slope;  ///< per cell
  };

  /// The spline's variance is a quarter everywhere, so the best slope is four times the first moment.
  SLUICE_INLINE Fit fit(const double* values) const {
    Fit sum{};
    SLUICE_UNROLL_ALWAYS
    for (int z = 0; z < 3; ++z) {
      double plane = 0, along_x = 0, along_y = 0;
      SLUICE_UNROLL_ALWAYS
      for (int y = 0; y < 3; ++y) {
        const double* row = values + first + y * stride.y + z * stride.z;
        const double before = splines.x.weights[0] * row[0], behind = splines.x.weights[2] * row[2L * stride.x];
        const double line = splines.y.weights[y] * (before + behind + splines.x.weights[1] * row[stride.x]);
        plane += line;
        along_x += splines.y.weights[y] * (behind - before);
        if (y != 1) along_y += y == 0 ? -line : line;
      }
      const double weight = splines.z.weights[z];
      sum.value += weight * plane;
      sum.slope.x += weight * along_x;
      sum.slope.y += weight * along_y;
      if (z != 1) sum.slope.z += z == 0 ? -weight * plane : weight * plane;
    }
    sum.slope = 4 * (sum.slope - sum.value * (within - Vec3d{0.5, 0.5, 0.5}));
    return sum;
  }
};

struct ToParticles {
  Frame frame;
  Domain domain;
  Obstacles obstacles;
  PressureField pressures;
  const double* liquid;
  Vec3<const double*> transferred, projected, shift;
  VectorView position, velocity, acceleration;
  Vec3<VectorView> gradient;
  ScalarView pressure, fraction;
  Vec3d gravity;
  double damping, span;
  Return how;

  template <int axis>
  SLUICE_INLINE void gather(int i, const Spot& spot, const Vec3d& start, Vec3d& gain, Vec3d& moved) const {
    if (frame.is_flat[axis]) return;
    const Reach reach(frame, spot, axis);
    const Reach::Fit fit = reach.fit(projected[axis]);
    gain[axis] = fit.value - start[axis];
    if (how.flip_fraction > 0) gain[axis] += how.flip_fraction * (start[axis] - reach.fit(transferred[axis]).value);
    if (how.shifts) moved[axis] = frame.size * reach.fit(shift[axis]).value;
    store(gradient[axis], i, (1 / frame.size) * fit.slope);
  }

  SLUICE_INLINE void operator()(int i) const {
    const Vec3d x = load(position, i), start = load(acceleration, i);
    const Spot spot = frame.locate(x);
    Vec3d a = gravity - damping * start;
    double own_pressure = 0, own_fraction = 0;
    if (frame.holds(spot.cell, liquid_margin)) {
      Vec3d gain, moved;
      gather<0>(i, spot, start, gain, moved);
      gather<1>(i, spot, start, gain, moved);
      gather<2>(i, spot, start, gain, moved);
      a = (1 / span) * gain;
      const Corners centres = frame.centres_around(spot);
      own_pressure = pressures.at(centres);
      bool is_near_solid = false;
      centres.for_each([&](int cell, double weight) {
        own_fraction += weight * liquid[cell];
        is_near_solid |= pressures.filled[cell] > 0;
      });
      if (how.shifts) {
        moved = (1 / clamped(2 * norm(moved) / frame.size, 1, HUGE_VAL)) * moved;
        if (is_near_solid) moved += obstacles.deflection(x, {}, moved);
        store(position, i, domain.wrapped(x + moved));
      }
    } else {
      for (int axis = 0; axis < 3; ++axis) store(gradient[axis], i, {});
    }
    store(acceleration, i, a);
    store(velocity, i, load(velocity, i) + how.kick * a);
    pressure(i) = own_pressure;
    fraction(i) = own_fraction;
  }
};

}  // namespace detail

PressureField pressure_field(const Parameters& parameters, const Solids& solids, const Fields& fields,
                             const Timing& timing) {
  return {.level = fields.level.read(MemorySpace::Device),
          .pressure = fields.pressure.read(MemorySpace::Device),
          .filled = solids.filled.read(MemorySpace::Device),
          .unit = parameters.density() * parameters.cell_size / timing.span};
}

void to_particles(ParticleContainer& particles, const Parameters& parameters, const Domain& domain, const Frame& frame,
                  const Solids& solids, const Fields& fields, const Timing& timing, const ForceStage& stage,
                  const Return& how) {
  const TimedRegion timer("flip::to_particles");
  const Vec3<State>& gradient = parameters.states.gradient;
  for_each("flip::to_particles", particles.range_of(parameters.liquid),
           detail::ToParticles{.frame = frame,
                               .domain = domain,
                               .obstacles = solids.for_liquid(),
                               .pressures = pressure_field(parameters, solids, fields, timing),
                               .liquid = fields.liquid.read(MemorySpace::Device),
                               .transferred = fields.transferred.read(),
                               .projected = fields.projected.read(),
                               .shift = fields.shift.read(),
                               .position = write<State::position>(particles),
                               .velocity = write<State::velocity>(particles),
                               .acceleration = write<State::acceleration>(particles),
                               .gradient = {write_vectors(particles, gradient.x), write_vectors(particles, gradient.y),
                                            write_vectors(particles, gradient.z)},
                               .pressure = write<State::pressure>(particles),
                               .fraction = write_scalars(particles, parameters.states.fraction),
                               .gravity = stage.gravity,
                               .damping = stage.damping,
                               .span = timing.span,
                               .how = how});
}

}  // namespace sluice::flip
