#include "particle/models/fluid/flip/extension.hpp"

#include "core/memory/array_operations.hpp"
#include "grid/loops.hpp"

namespace sluice::flip {
namespace detail {

/// The mean of the neighbours that have a value. The flow straight at a solid is continued as a line, so that it is the
/// solid's own right at its surface.
struct Extend {
  Cell stride;
  int along;
  const double *from, *closed;

  SLUICE_INLINE double operator()(int i) const {
    double sum = 0, count = 0, rise = 0;
    const auto add = [&](int step) SLUICE_INLINE_LAMBDA {
      const double next = from[i + step];
      sum += next < unknown ? next : 0;
      count += next < unknown ? 1 : 0;
    };
    const auto add_slope = [&](int step) SLUICE_INLINE_LAMBDA {
      const double next = from[i + step], further = from[i + 2 * step], slope = next - further;
      rise += ((closed[i] > 0.5) & (closed[i + step] < 0.52) & (next < unknown) & (further < unknown)) ? slope : 0;
    };
    add(-stride.x), add(stride.x), add(-stride.y), add(stride.y), add(-stride.z), add(stride.z);
    add_slope(-along), add_slope(along);
    const double own = from[i], mean = count == 1 ? sum + rise : sum / count;
    return own < unknown ? own : count > 0 ? mean : unknown;
  }
};

void extend_once(const grid::Grid& grid, const Extend& extended, double* to) {
  grid::for_each_cell("flip::extend::layer", grid, KOKKOS_LAMBDA(int i, Cell) { to[i] = extended(i); });
}

void extend_last(const grid::Grid& grid, const Extend& extended, const double* rest, double of_rest, double* to) {
  grid::for_each_cell(
      "flip::extend::rest", grid, KOKKOS_LAMBDA(int i, Cell) {
        const double further = extended(i), own = extended.from[i], other = of_rest * rest[i];
        const double value = extended.closed[i] > 0 ? further : own;
        to[i] = value < unknown ? value : other;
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

void Extension::extend(const Solids& solids, const FaceArrays* rest, FaceArrays& result) {
  const Cell stride = layout_.frame.index.stride;
  for (int axis = 0; axis < 3; ++axis) {
    if (layout_.frame.is_flat[axis]) continue;
    const double* closed = solids.closed.read()[axis];
    const auto from = [&](DualArray<double>& values) {
      layout_.halo.fill(values);
      return detail::Extend{stride, stride[axis], values.read(MemorySpace::Device), closed};
    };
    DualArray<double>& first = first_.across[axis];
    detail::extend_once(layout_.grid, from(first), second_.write(MemorySpace::Device));
    detail::extend_once(layout_.grid, from(second_), first.write(MemorySpace::Device));
    detail::extend_last(layout_.grid, from(first), rest != nullptr ? rest->read()[axis] : closed,
                        rest != nullptr ? 1 : 0, result.write()[axis]);
    layout_.halo.fill(result.across[axis]);
  }
}

}  // namespace sluice::flip
