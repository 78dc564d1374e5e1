#include "particle/models/fluid/flip/surface.hpp"

#include "grid/loops.hpp"

namespace sluice::flip {
namespace detail {

/// A cell that solids fill by more is too tight for its own particles to tell whether it is wet.
constexpr double tight = 0.35;

SLUICE_INLINE bool is_open(const Vec3<const double*>& closed, const Cell& stride, int i) {
  bool has_opening = false;
  for (int axis = 0; axis < 3; ++axis) has_opening |= closed[axis][i] < 1 || closed[axis][i + stride[axis]] < 1;
  return has_opening;
}

struct FindLevel {
  Cell stride;
  const double *liquid, *filled;
  Vec3<const double*> closed;
  Vec3d levelness;  ///< of each axis
  double* level;

  /// The share of the room between the solids that liquid fills. A cell in a wall has little room, and so also counts
  /// its neighbours further out, above all those at its own height.
  SLUICE_INLINE double fraction(int i) const {
    double wet = liquid[i], room = clamped(1 - filled[i], 0, 1);
    if (filled[i] > tight) {
      double their_wet = 0, their_room = 0, largest = 0, steepest = 0;
      for (int side = 0; side < 6; ++side) {
        const int j = side % 2 == 0 ? i - stride[side / 2] : i + stride[side / 2];
        if (closed[side / 2][side % 2 == 0 ? i : j] == 1) continue;
        const double rise = clamped(filled[i] - filled[j], 0, 1), weight = rise * levelness[side / 2];
        their_wet += weight * liquid[j];
        their_room += weight * clamped(1 - filled[j], 0, 1);
        largest = weight > largest ? weight : largest;
        steepest = rise > steepest ? rise : steepest;
      }
      const double trust =
          largest > 0 ? clamped(4 * (filled[i] - tight), 0, 1) * clamped(3 * steepest, 0, 1) / largest : 0;
      wet += trust * their_wet;
      room += trust * their_room;
    }
    return room > 0 ? clamped(wet / room, 0, 1) : 0;
  }

  /// It inverts the share of the tent kernel that lies below a plane.
  SLUICE_INLINE void operator()(int i, Cell /*cell*/) const {
    const double f = is_open(closed, stride, i) ? fraction(i) : 0;
    // The least depth bounds the matrix. Bounding each face's wet share instead would stir a surface at rest.
    constexpr double least_depth = 1e-7;
    level[i] = f > 0.5 + least_depth ? std::sqrt(2 * (1 - f)) - 1 : 1 - std::sqrt(2 * clamped(f, 0, 0.5));
  }
};

/// A cell is air only beside one that is clearly so, with room and less than 0.3 of liquid. Otherwise a crevice, or a
/// gap that the particles have left by chance, would be a vacuum in the midst of the liquid.
void flood_crevices(const Layout& layout, const Solids& solids, const double* found, double* level) {
  const Cell stride = layout.frame.index.stride;
  const double* filled = solids.filled.read(MemorySpace::Device);
  const Vec3<const double*> closed = solids.closed.read();
  grid::for_each_cell_in_turn(
      "flip::surface::crevices", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        const auto is_clear = [&](int j) { return filled[j] <= tight && found[j] > 0.225; };
        bool is_crevice = !is_liquid(found[i]) && !is_clear(i) && is_open(closed, stride, i);
        for (int k = 0; k < 27 && is_crevice; ++k) {
          const int j = i + dot(Cell{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}, stride);
          is_crevice = !is_clear(j);
        }
        level[i] = is_crevice ? -1 : found[i];
      });
}

}  // namespace detail

void find_level(Layout& layout, const Solids& solids, const DualArray<double>& liquid, const Vec3d& up,
                DualArray<double>& scratch, DualArray<double>& level) {
  grid::for_each_cell_in_turn(
      "flip::surface::level", layout.grid,
      detail::FindLevel{.stride = layout.frame.index.stride,
                        .liquid = liquid.read(MemorySpace::Device),
                        .filled = solids.filled.read(MemorySpace::Device),
                        .closed = solids.closed.read(),
                        .levelness = {1.05 - up.x * up.x, 1.05 - up.y * up.y, 1.05 - up.z * up.z},
                        .level = scratch.write(MemorySpace::Device)});
  layout.halo.fill(scratch);
  detail::flood_crevices(layout, solids, scratch.read(MemorySpace::Device), level.write(MemorySpace::Device));
  layout.halo.fill(level);
}

}  // namespace sluice::flip
