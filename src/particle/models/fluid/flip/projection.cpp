#include "particle/models/fluid/flip/projection.hpp"

#include "core/memory/array_operations.hpp"
#include "grid/loops.hpp"

namespace sluice::flip {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// The pressure changes only the faces that are closed by less. The flux through the others is small, but their
/// velocity would be off by much, and particles that took it would feel a smooth wall as rough.
constexpr double mostly_closed = 0.52;

/// The kernels smooth the excess of liquid and the shift, so a short wave would be mended only in part. With this
/// factor a long one overshoots by half, and still dies away.
constexpr double shift_gain = 1.5;

/// What all kernels of the projection look at.
struct Cut {
  Cell stride;
  const double *level, *filled;
  Vec3<const double*> closed;

  Cut(const Layout& layout, const Solids& solids, const Fields& fields)
      : stride(layout.frame.index.stride),
        level(fields.level.read(device)),
        filled(solids.filled.read(device)),
        closed(solids.closed.read()) {}

  /// What the lower face of cell `face` adds to the diagonal, if air lies behind it in the cell `other`.
  SLUICE_INLINE double sink(int i, int other, int axis, int face) const {
    const double weight = (1 - closed[axis][face]) / wet_share(level[i], level[other]);
    return is_liquid(level[other]) ? 0 : weight;
  }
};

void set_matrix(const grid::Grid& grid, const Cut& cut, grid::PoissonMatrix& matrix) {
  const Vec3<double*> weights{matrix.weights(0).write(device), matrix.weights(1).write(device),
                              matrix.weights(2).write(device)};
  double* sinks = matrix.sinks().write(device);
  grid::for_each_cell(
      "flip::pressure::matrix", grid, KOKKOS_LAMBDA(int i, Cell) {
        double sink = 0;
        SLUICE_UNROLL_ALWAYS
        for (int axis = 0; axis < 3; ++axis) {
          const int below = i - cut.stride[axis], above = i + cut.stride[axis];
          const double open = 1 - cut.closed[axis][i];
          const double upper = cut.level[i] > cut.level[below] ? cut.level[i] : cut.level[below];
          weights[axis][i] = is_liquid(upper) ? open : 0;
          sink += cut.sink(i, below, axis, i) + cut.sink(i, above, axis, above);
        }
        sinks[i] = is_liquid(cut.level[i]) ? sink : 0;
      });
}

void find_inflow(const grid::Grid& grid, const Cut& cut, const FaceArrays& velocity, const FaceArrays& solid_flux,
                 double* inflow) {
  const Vec3<const double*> u = velocity.read(), of_solids = solid_flux.read();
  grid::for_each_cell(
      "flip::pressure::inflow", grid, KOKKOS_LAMBDA(int i, Cell) {
        double sum = 0;
        SLUICE_UNROLL_ALWAYS
        for (int axis = 0; axis < 3; ++axis) {
          const int above = i + cut.stride[axis];
          sum += ((1 - cut.closed[axis][i]) * u[axis][i] + of_solids[axis][i]) -
                 ((1 - cut.closed[axis][above]) * u[axis][above] + of_solids[axis][above]);
        }
        inflow[i] = sum;
      });
}

/// Beside the air a cell is not full, and so may only be emptied. A cell in a wall has no open face to the air, and
/// looks at all cells around it.
void find_excess(const grid::Grid& grid, const Cut& cut, const double* liquid, double* excess) {
  grid::for_each_cell_in_turn(
      "flip::volume::excess", grid, KOKKOS_LAMBDA(int i, Cell) {
        const double room = 1 - cut.filled[i];
        excess[i] = 0;
        if (!is_liquid(cut.level[i]) || room <= 0.1) return;
        bool meets_air = false;
        SLUICE_UNROLL_ALWAYS
        for (int axis = 0; axis < 3; ++axis) {
          const int below = i - cut.stride[axis], above = i + cut.stride[axis];
          meets_air |= !is_liquid(cut.level[below]) && (cut.closed[axis][i] < 1);
          meets_air |= !is_liquid(cut.level[above]) && (cut.closed[axis][above] < 1);
        }
        const bool is_in_wall = room < 0.4;
        for (int k = 0; k < 27 && is_in_wall; ++k) {
          const int j = i + dot(Cell{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}, cut.stride);
          meets_air |= !is_liquid(cut.level[j]) && cut.filled[j] < 0.6;
        }
        excess[i] = clamped(shift_gain * (liquid[i] - room), meets_air ? 0 : -0.5, 0.5);
      });
}

/// What has led from `start` to `reached`, less the gradient of the potential.
void find_changes(const grid::Grid& grid, const Cut& cut, const FaceArrays& start, const FaceArrays& reached,
                  const double* potential, FaceArrays& changes) {
  for (int axis = 0; axis < 3; ++axis) {
    const int stride = cut.stride[axis];
    if (stride == 0) continue;
    const double *closed = cut.closed[axis], *level = cut.level, *from = start.read()[axis], *to = reached.read()[axis];
    double* change = changes.write()[axis];
    grid::for_each_cell(
        "flip::pressure::gradient", grid, KOKKOS_LAMBDA(int i, Cell) {
          const double wet = wet_share(level[i - stride], level[i]);
          const double value = (to[i] - from[i]) - (potential[i] - potential[i - stride]) / wet;
          change[i] = ((wet > 0) & (closed[i] < mostly_closed)) ? value : unknown;
        });
  }
}

void release(const grid::Grid& grid, const double* filled, const double* pressure, double suction,
             const grid::Pockets::Test& is_enclosed, double* level, int* has_released) {
  grid::for_each_cell_in_turn(
      "flip::pressure::release", grid, KOKKOS_LAMBDA(int i, Cell) {
        if (pressure[i] >= -suction || filled[i] <= 0.05 || is_enclosed(i)) return;
        level[i] = 0;
        raise_to(has_released, 1);
      });
}

}  // namespace detail

void add_divergence(const Layout& layout, const DualArray<double>& level, const FaceArrays& flux,
                    DualArray<double>& sums) {
  const Cell stride = layout.frame.index.stride;
  const Vec3<const double*> f = flux.read();
  const double* height = level.read(detail::device);
  double* sum = sums.write(detail::device);
  grid::for_each_cell(
      "flip::pressure::divergence", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        const double outflow =
            (f.x[i + stride.x] - f.x[i]) + (f.y[i + stride.y] - f.y[i]) + (f.z[i + stride.z] - f.z[i]);
        sum[i] += is_liquid(height[i]) ? outflow : 0;
      });
}

Projection::Projection(Layout& layout, const Solids& solids, Fields& fields)
    : layout_(layout),
      solids_(solids),
      fields_(fields),
      solver_(layout.grid),
      extension_(layout),
      right_side_(layout.make_array("projection::right_side")),
      potential_(layout.make_array("projection::potential")) {}

void Projection::prepare() {
  detail::set_matrix(layout_.grid, {layout_, solids_, fields_}, solver_.matrix());
  solver_.prepare();
}

grid::Convergence Projection::find_pressure(const FaceArrays& solid_flux, double tolerance, int most_iterations,
                                            const grid::ExtraTerm& bodies) {
  detail::find_inflow(layout_.grid, {layout_, solids_, fields_}, fields_.predicted, solid_flux,
                      right_side_.write(detail::device));
  return solver_.solve(right_side_, fields_.pressure, tolerance, most_iterations, bodies);
}

bool Projection::release_from_walls(double suction) {
  has_released_.set(0);
  detail::release(layout_.grid, solids_.filled.read(detail::device), fields_.pressure.read(detail::device), suction,
                  solver_.pockets().test(), fields_.level.write(detail::device), has_released_.pointer());
  if (!mpi::on_any_rank(has_released_.get() != 0)) return false;
  layout_.halo.fill(fields_.level);
  return true;
}

void Projection::subtract_pressure() {
  detail::find_changes(layout_.grid, {layout_, solids_, fields_}, fields_.transferred, fields_.predicted,
                       fields_.pressure.read(detail::device), extension_.changes());
  extension_.extend(solids_, fields_.transferred, fields_.predicted, fields_.projected);
}

grid::Convergence Projection::find_shift(int most_iterations) {
  constexpr double tolerance = 1e-2;  // what is left is taken up in the next step
  const detail::Cut cut(layout_, solids_, fields_);
  detail::find_excess(layout_.grid, cut, fields_.liquid.read(detail::device), right_side_.write(detail::device));
  clear_on_device(potential_);
  const grid::Convergence convergence = solver_.solve(right_side_, potential_, tolerance, most_iterations);
  const FaceArrays& none = fields_.predicted;
  fields_.predicted.clear();
  detail::find_changes(layout_.grid, cut, none, none, potential_.read(detail::device), extension_.changes());
  extension_.extend(solids_, none, none, fields_.shift);
  return convergence;
}

double Projection::enclosed_compression() {
  const int more_than_a_crevice = layout_.frame.dimension() == 2 ? 64 : 256;
  return solver_.pockets().highest_mean(right_side_, more_than_a_crevice) / detail::shift_gain;
}

}  // namespace sluice::flip
