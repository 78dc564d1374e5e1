#include "particle/models/fluid/flip/viscosity.hpp"

#include "grid/sums.hpp"

namespace sluice::flip {
namespace detail {

/// A face that is closed by more lies within an eighth of a cell of the wall, and counts as on it.
constexpr double at_wall = 0.375;

/// The weight of one sample of the stress, from the pairs of faces whose differences enter it.
struct StressWeight {
  double lightest = HUGE_VAL, most_open = 0, gap = 1;

  SLUICE_INLINE void add_pair(const double* mass, const double* closed, int a, int b) {
    for (const int face : {a, b}) {
      if (mass[face] < 0) continue;
      lightest = mass[face] < lightest ? mass[face] : lightest;
      most_open = 1 - closed[face] > most_open ? 1 - closed[face] : most_open;
    }
    // The velocity changes only over the part of the way that is not in the wall.
    if ((mass[a] < 0) != (mass[b] < 0)) gap = clamped(1.5 - closed[a] - closed[b], 0.5 - at_wall, gap);
  }

  /// The bound by the lightest face keeps the sub-steps few.
  SLUICE_INLINE double value() const { return clamped(3 * lightest, 0, gap < 1 ? 1 : most_open) / gap; }
};

struct Stress {
  Cell stride;
  Vec3<const double*> normal, shear;

  /// The divergence at a face, for a viscosity of one.
  SLUICE_INLINE double force(const Vec3<const double*>& u, int a, int i) const {
    const int s = stride[a];
    double sum = 2 * (normal[a][i] * (u[a][i + s] - u[a][i]) - normal[a][i - s] * (u[a][i] - u[a][i - s]));
    SLUICE_UNROLL_ALWAYS
    for (int turn = 1; turn < 3; ++turn) {
      const int b = (a + turn) % 3, t = stride[b];
      const double* weight = shear[3 - a - b];
      sum += weight[i + t] * (u[a][i + t] - u[a][i] + (u[b][i + t] - u[b][i + t - s])) -
             weight[i] * (u[a][i] - u[a][i - t] + (u[b][i] - u[b][i - s]));
    }
    return sum;
  }

  /// The sum of the sizes of that row, which bounds the rates of all modes.
  SLUICE_INLINE double row_sum(int a, int i) const {
    const int b = (a + 1) % 3, c = (a + 2) % 3;
    return 4 * (normal[a][i] + normal[a][i - stride[a]] + shear[c][i] + shear[c][i + stride[b]] + shear[b][i] +
                shear[b][i + stride[c]]);
  }
};

void set_faces(const Layout& layout, const Solids& solids, const FaceArrays& solid_flux, const Fields& fields,
               bool has_free_slip, FaceArrays& masses, FaceArrays& velocities) {
  const Cell stride = layout.frame.index.stride;
  const double* level = fields.level.read(MemorySpace::Device);
  const Vec3<const double*> closed = solids.closed.read(), flux = solid_flux.read(), start = fields.transferred.read();
  const Vec3<double*> mass = masses.write(), velocity = velocities.write();
  grid::for_each_cell_in_turn(
      "flip::viscosity::faces", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        for (int axis = 0; axis < 3; ++axis) {
          const bool sticks = !has_free_slip && stride[axis] != 0 && closed[axis][i] > at_wall;
          mass[axis][i] = sticks ? -1 : (1 - closed[axis][i]) * wet_share(level[i - stride[axis]], level[i]);
          velocity[axis][i] = sticks ? flux[axis][i] / closed[axis][i] : start[axis][i];
        }
      });
}

void set_weights(const Layout& layout, const Solids& solids, const FaceArrays& masses, FaceArrays& normals,
                 FaceArrays& shears) {
  const Cell stride = layout.frame.index.stride;
  const Vec3<const double*> closed = solids.closed.read(), mass = masses.read();
  const Vec3<double*> normal = normals.write(), shear = shears.write();
  grid::for_each_cell_in_turn(
      "flip::viscosity::weights", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        for (int axis = 0; axis < 3; ++axis) {
          const int a = (axis + 1) % 3, b = (axis + 2) % 3;
          StressWeight in_cell, on_edge;
          in_cell.add_pair(mass[axis], closed[axis], i, i + stride[axis]);
          on_edge.add_pair(mass[a], closed[a], i - stride[b], i);
          on_edge.add_pair(mass[b], closed[b], i - stride[a], i);
          normal[axis][i] = in_cell.value();
          shear[axis][i] = on_edge.value();
        }
      });
}

void find_fastest_rate(const Layout& layout, const Stress& stress, const FaceArrays& masses,
                       DeviceValue<grid::Total>& fastest) {
  const Vec3<const double*> mass = masses.read();
  grid::find_largest(
      "flip::viscosity::rate", layout.grid, fastest, KOKKOS_LAMBDA(int i) {
        double rate = 0;
        for (int axis = 0; axis < 3; ++axis) {
          if (mass[axis][i] > 0) rate = clamped(stress.row_sum(axis, i) / mass[axis][i], rate, HUGE_VAL);
        }
        return rate;
      });
}

template <int axis>
struct Substep {
  Stress stress;
  Vec3<const double*> velocity;
  const double *mass, *start, *projected;
  double *next, *drag;
  double number, share;

  SLUICE_INLINE void operator()(int i, Cell /*cell*/) const {
    const double impulse = number * stress.force(velocity, axis, i);
    const double gain = impulse / mass[i] + share * (projected[i] - start[i]);
    next[i] = velocity[axis][i] + (mass[i] > 0 ? gain : 0);
    drag[i] += mass[i] < 0 ? impulse : 0;
  }
};

/// The liquid in a face at a wall is drawn to the wall's velocity at the rate of a layer that thin. Setting it outright
/// would brake water as much as syrup.
void add_change(const Layout& layout, const Solids& solids, const FaceArrays& masses, const FaceArrays& velocities,
                double number, Fields& fields, FaceArrays& drags) {
  const double grip = 30 * number / (1 + 30 * number);
  const Cell stride = layout.frame.index.stride;
  const double* level = fields.level.read(MemorySpace::Device);
  const Vec3<const double*> closed = solids.closed.read(), mass = masses.read(), velocity = velocities.read(),
                            projected = fields.projected.read();
  const Vec3<double*> predicted = fields.predicted.write(), drag = drags.write();
  grid::for_each_cell_in_turn(
      "flip::viscosity::change", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        for (int axis = 0; axis < 3; ++axis) {
          const double liquid = (1 - closed[axis][i]) * wet_share(level[i - stride[axis]], level[i]);
          if (liquid == 0) continue;
          const double change = (mass[axis][i] < 0 ? grip : 1) * (velocity[axis][i] - projected[axis][i]);
          predicted[axis][i] += change;
          if (mass[axis][i] < 0) drag[axis][i] -= liquid * change;
        }
      });
}

}  // namespace detail

Viscosity::Viscosity(Layout& layout, bool has_free_slip)
    : layout_(layout),
      has_free_slip_(has_free_slip),
      masses_(layout.make_faces("viscosity::masses")),
      normal_(layout.make_faces("viscosity::normal")),
      shear_(layout.make_faces("viscosity::shear")),
      velocity_(layout.make_faces("viscosity::velocity")),
      next_(layout.make_faces("viscosity::next")),
      drag_(layout.make_faces("viscosity::drag")) {}

void Viscosity::apply(const Solids& solids, const FaceArrays& solid_flux, double number, Fields& fields) {
  detail::set_faces(layout_, solids, solid_flux, fields, has_free_slip_, masses_, velocity_);
  layout_.fill(masses_);
  detail::set_weights(layout_, solids, masses_, normal_, shear_);
  layout_.fill(normal_);
  layout_.fill(shear_);
  const detail::Stress stress{layout_.frame.index.stride, normal_.read(), shear_.read()};
  detail::find_fastest_rate(layout_, stress, masses_, fastest_);
  constexpr double stable_share = 1.5;  // of the fastest mode; 2 is the limit
  const int count = 1 + static_cast<int>(number * fastest_.get().largest / stable_share);

  drag_.clear();
  const auto advance = [&]<int axis>(std::integral_constant<int, axis>) {
    if (layout_.frame.is_flat[axis]) return;
    grid::for_each_cell("flip::viscosity::substep", layout_.grid,
                        detail::Substep<axis>{stress, velocity_.read(), masses_.read()[axis],
                                              fields.transferred.read()[axis], fields.projected.read()[axis],
                                              next_.write()[axis], drag_.write()[axis], number / count, 1.0 / count});
  };
  for (int substep = 0; substep < count; ++substep) {
    layout_.fill(velocity_);
    advance(std::integral_constant<int, 0>());
    advance(std::integral_constant<int, 1>());
    advance(std::integral_constant<int, 2>());
    std::swap(velocity_, next_);
  }
  detail::add_change(layout_, solids, masses_, velocity_, number, fields, drag_);
  layout_.fill(fields.predicted);
  layout_.fill(drag_);
}

}  // namespace sluice::flip
