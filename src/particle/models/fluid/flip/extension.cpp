#include "particle/models/fluid/flip/extension.hpp"

#include "core/memory/array_operations.hpp"
#include "grid/loops.hpp"

namespace sluice::flip {
namespace detail {

/// A face's own change, or else the mean of its neighbours that have one.
SLUICE_INLINE double extended(const double* change, int i, const Cell& stride) {
  double sum = 0, count = 0;
  SLUICE_UNROLL_ALWAYS
  for (int side = 0; side < 6; ++side) {
    const double next = change[side % 2 == 0 ? i - stride[side / 2] : i + stride[side / 2]];
    sum += next < unknown ? next : 0;
    count += next < unknown ? 1 : 0;
  }
  const double own = change[i], mean = sum / count;
  return own < unknown ? own : count > 0 ? mean : unknown;
}

void extend_once(const grid::Grid& grid, const double* from, double* to) {
  const Cell stride = grid.indexing().stride;
  grid::for_each_cell("flip::extend::layer", grid, KOKKOS_LAMBDA(int i, Cell) { to[i] = extended(from, i, stride); });
}

void extend_last(const grid::Grid& grid, const double* from, const double* closed, const double* start,
                 const double* rest, double* to) {
  const Cell stride = grid.indexing().stride;
  grid::for_each_cell(
      "flip::extend::rest", grid, KOKKOS_LAMBDA(int i, Cell) {
        const double further = extended(from, i, stride), own = from[i], other = rest[i];
        const double change = closed[i] > 0 ? further : own, changed = start[i] + change;
        to[i] = change < unknown ? changed : other;
      });
}

void forget(DualArray<double>& values) {
  values.write(MemorySpace::Device);
  fill(values, unknown);
}

}  // namespace detail

Extension::Extension(Layout& layout)
    : layout_(layout), first_(layout.make_faces("extension::first")), second_(layout.make_array("extension::second")) {
  // For the halo beyond the grid's sides.
  for (DualArray<double>& values : first_.across) detail::forget(values);
  detail::forget(second_);
}

void Extension::extend(const Solids& solids, const FaceArrays& start, const FaceArrays& rest, FaceArrays& result) {
  for (int axis = 0; axis < 3; ++axis) {
    if (layout_.frame.is_flat[axis]) continue;
    const auto from = [&](DualArray<double>& changes) {
      layout_.halo.fill(changes);
      return changes.read(MemorySpace::Device);
    };
    DualArray<double>& first = first_.across[axis];
    detail::extend_once(layout_.grid, from(first), second_.write(MemorySpace::Device));
    detail::extend_once(layout_.grid, from(second_), first.write(MemorySpace::Device));
    detail::extend_last(layout_.grid, from(first), solids.closed.read()[axis], start.read()[axis], rest.read()[axis],
                        result.write()[axis]);
    layout_.halo.fill(result.across[axis]);
  }
}

}  // namespace sluice::flip
