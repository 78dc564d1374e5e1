#include "core/memory/array_operations.hpp"
#include "core/timers.hpp"
#include "grid/loops.hpp"
#include "grid/scatter.hpp"
#include "particle/models/fluid/flip/transfers.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

/// One thread sums the particles of a cell, in their order, for all faces that they reach. So only those sums need
/// atomics, and not every particle.
template <int axis>
struct SpreadMomentum {
  static constexpr int second = (axis + 1) % 3, third = (axis + 2) % 3;

  Frame frame;
  Cells::Lists lists;
  ConstVectorView position, velocity, gradient;
  grid::Scatter mass, momentum;

  SLUICE_INLINE void operator()(int i, Cell cell) const {
    const int begin = lists.starts[i], end = lists.starts[i + 1];
    if (begin == end) return;
    double masses[9][4]{}, momenta[9][4]{};
    for (int slot = begin; slot < end; ++slot) {
      const int p = lists.members[slot];
      const Vec3d t = frame.place_of(load(position, p)) - convert<double>(cell), slope = frame.size * load(gradient, p);
      const bool is_low = t[axis] < 0.5;
      const Spline own = Spline::at(t[axis] + (is_low ? 0.5 : -0.5));
      const Spline b = Spline::at(t[second], frame.is_flat[second]), c = Spline::at(t[third], frame.is_flat[third]);
      const double along[4]{is_low ? own.weights[0] : 0, is_low ? own.weights[1] : own.weights[0],
                            is_low ? own.weights[2] : own.weights[1], is_low ? 0 : own.weights[2]};
      const double first = velocity(p, axis) - dot(slope, t + Vec3d{0.5, 0.5, 0.5}) - slope[axis] / 2;
      double at_row[4];
      SLUICE_UNROLL
      for (int k = 0; k < 4; ++k) at_row[k] = first + k * slope[axis];
      SLUICE_UNROLL_ALWAYS
      for (int row = 0; row < 9; ++row) {
        const int j = row % 3, l = row / 3;
        const double of_row = b.weights[j] * c.weights[l], rise = j * slope[second] + l * slope[third];
        SLUICE_UNROLL
        for (int k = 0; k < 4; ++k) {
          const double weight = of_row * along[k];
          masses[row][k] += weight;
          momenta[row][k] += weight * (at_row[k] + rise);
        }
      }
    }
    const Cell stride = frame.index.stride;
    SLUICE_UNROLL
    for (int entry = 0; entry < 36; ++entry) {
      const int row = entry / 4, k = entry % 4;
      const int face = i + (k - 1) * stride[axis] + (row % 3 - 1) * stride[second] + (row / 3 - 1) * stride[third];
      mass.add(face, masses[row][k]);
      momentum.add(face, momenta[row][k]);
    }
  }
};

struct SpreadVolume {
  Frame frame;
  Cells::Lists lists;
  ConstVectorView position;
  grid::Scatter liquid;

  SLUICE_INLINE void operator()(int i, Cell cell) const {
    const int begin = lists.starts[i], end = lists.starts[i + 1];
    if (begin == end) return;
    double sums[27]{};
    for (int slot = begin; slot < end; ++slot) {
      const Vec3d t = frame.place_of(load(position, lists.members[slot])) - convert<double>(cell);
      double tents[3][3];
      SLUICE_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        tents[axis][0] = clamped(0.5 - t[axis], 0, 1);
        tents[axis][2] = clamped(t[axis] - 0.5, 0, 1);
        tents[axis][1] = 1 - tents[axis][0] - tents[axis][2];
      }
      SLUICE_UNROLL_ALWAYS
      for (int k = 0; k < 27; ++k) sums[k] += tents[0][k % 3] * (tents[1][k / 3 % 3] * tents[2][k / 9]);
    }
    SLUICE_UNROLL
    for (int k = 0; k < 27; ++k)
      liquid.add(i + dot(Cell{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}, frame.index.stride),
                 frame.particle_share() * sums[k]);
  }
};

template <int axis>
void spread_momentum(const ParticleContainer& particles, const States& states, const Cells& cells, const Layout& layout,
                     double speed, Fields& fields) {
  if (layout.frame.is_flat[axis]) return;
  constexpr double full_face = 8;
  grid::for_each_cell_in_turn("flip::to_grid::momentum", layout.grid,
                              SpreadMomentum<axis>{.frame = layout.frame,
                                                   .lists = cells.lists(),
                                                   .position = read<State::position>(particles),
                                                   .velocity = read<State::acceleration>(particles),
                                                   .gradient = read_vectors(particles, states.gradient[axis]),
                                                   .mass = {fields.transferred.across[axis], full_face},
                                                   .momentum = {fields.predicted.across[axis], full_face * speed}});
}

/// Until here, `transferred` holds the masses and `predicted` the momenta.
void find_velocities(const Layout& layout, const Solids& solids, const Vec3d& gain, double loss, Fields& fields) {
  const Vec3<double*> transferred = fields.transferred.write(), predicted = fields.predicted.write();
  const Vec3<const double*> flux = solids.wall_flux.read();
  for (int axis = 0; axis < 3; ++axis) {
    double *mass = transferred[axis], *momentum = predicted[axis];
    const double *of_walls = flux[axis], added = gain[axis];
    grid::for_each_cell(
        "flip::to_grid::velocity", layout.grid, layout.grid.with_halo(layout.grid.own()), KOKKOS_LAMBDA(int i, Cell) {
          const double mean = momentum[i] / mass[i], other = of_walls[i], velocity = mass[i] > 0 ? mean : other;
          mass[i] = velocity;
          momentum[i] = (1 - loss) * velocity + added;
        });
  }
}

}  // namespace detail

void end_drift(ParticleContainer& particles, const Parameters& parameters, const Domain& domain, const Frame& frame,
               const Solids& solids, const Timing& timing) {
  const TimedRegion timer("flip::collide");
  const auto position = write<State::position>(particles);
  const auto velocity = write<State::velocity>(particles);
  const auto acceleration = write<State::acceleration>(particles);
  const Obstacles obstacles = solids.for_liquid();
  const double *filled = solids.filled.read(MemorySpace::Device), thinnest = 2 * frame.size;  // of all walls
  for_each(
      "flip::collide", particles.range_of(parameters.liquid), KOKKOS_LAMBDA(int i) {
        const Vec3d x = load(position, i), a = load(acceleration, i);
        Vec3d v = load(velocity, i);
        const Cell cell = frame.locate(x).cell;
        const Vec3d path = timing.step * v;
        const bool may_meet = frame.holds(cell, liquid_margin) &&
                              (filled[frame.index(cell)] > 0 || dot(path, path) > thinnest * thinnest);
        const Vec3d moved = may_meet ? obstacles.deflection(x, path) : Vec3d{};
        if (dot(moved, moved) > 0) {
          store(position, i, domain.wrapped(x + moved));
          if (timing.step > 0) store(velocity, i, v += (1 / timing.span) * moved);
        }
        store(acceleration, i, v - timing.lag(a, frame.size) * a);
      });
}

void to_grid(const ParticleContainer& particles, const Parameters& parameters, const Cells& cells, Layout& layout,
             const Solids& solids, const Timing& timing, const ForceStage& stage, Fields& fields) {
  const TimedRegion timer("flip::to_grid");
  const double speed = layout.frame.size / timing.span;
  clear_on_device(fields.liquid);
  fields.transferred.clear();
  fields.predicted.clear();
  detail::spread_momentum<0>(particles, parameters.states, cells, layout, speed, fields);
  detail::spread_momentum<1>(particles, parameters.states, cells, layout, speed, fields);
  detail::spread_momentum<2>(particles, parameters.states, cells, layout, speed, fields);
  grid::for_each_cell_in_turn(
      "flip::to_grid::volume", layout.grid,
      detail::SpreadVolume{layout.frame, cells.lists(), read<State::position>(particles), {fields.liquid, 1}});
  layout.halo.collect(fields.liquid);
  layout.collect(fields.transferred);
  layout.collect(fields.predicted);
  detail::find_velocities(layout, solids, timing.span * stage.gravity, timing.span * stage.damping, fields);
}

}  // namespace sluice::flip
