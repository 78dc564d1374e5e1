#include "particle/models/fluid/flip/thickness.hpp"

#include "core/parallel/combined_arrays.hpp"
#include "core/text.hpp"
#include "grid/loops.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

/// In steps from cell to cell: how far a particle of a thick wall is from a solid cell at most, and one of a short fin.
constexpr int in_thick_wall = 3, in_short_fin = 7;

/// A slab of two spacings fills a cell by 0.75 at most, and one of four by 0.875 at least. Nothing is known of the
/// walls at the sides of the grid.
void mark_solid_cells(const Layout& layout, const double* filled, double* distance) {
  const Frame frame = layout.frame;
  grid::for_each_cell_in_turn(
      "flip::thickness::mark", layout.grid, KOKKOS_LAMBDA(int i, Cell cell) {
        distance[i] = filled[i] > 0.77 ? 0 : frame.holds(cell, solid_margin + 1) ? HUGE_VAL : in_thick_wall;
      });
}

/// The way leads only through cells that hold some solid.
void step_outwards(const Layout& layout, const double* filled, const double* from, double* to) {
  const Frame frame = layout.frame;
  grid::for_each_cell_in_turn(
      "flip::thickness::spread", layout.grid, KOKKOS_LAMBDA(int i, Cell cell) {
        to[i] = from[i];
        for (int side = 0; side < 6 && frame.holds(cell, solid_margin); ++side) {
          const int j = i + (side % 2 == 0 ? -1 : 1) * frame.index.stride[side / 2];
          if (filled[j] > 0.05 && from[j] + 1 < to[i]) to[i] = from[j] + 1;
        }
      });
}

/// By part: the particles in a thick wall, those in a thin one, and of those the ones in a long fin.
void count(const ParticleContainer& particles, Phase phase, const Frame& frame, const double* distance,
           DualArray<int>& counts) {
  const auto position = read<State::position>(particles);
  const auto part = read<State::part>(particles);
  int* count = counts.write(MemorySpace::Device);
  const int parts = counts.indices().end;
  for_each(
      "flip::thickness::count", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        const Cell cell = frame.locate(load(position, i)).cell;
        if (!frame.holds(cell, liquid_margin)) return;
        int* own = count + 3 * (part(i) < parts ? static_cast<long>(part(i)) : 0);
        const double away = distance[frame.index(cell)];
        Kokkos::atomic_add(own + (away <= in_thick_wall ? 0 : 1), 1);
        if (away > in_short_fin) Kokkos::atomic_add(own + 2, 1);
      });
}

/// Negative if there is none.
int find_thin_part(const DualArray<int>& counts) {
  const auto count = read(counts);
  return find_largest<1>(
      "flip::thickness::find", counts.indices(), KOKKOS_LAMBDA(int part, int* last) {
        if ((count(3 * part + 1) > count(3 * part) || count(3 * part + 2) > 0) && part > *last) *last = part;
      })[0];
}

}  // namespace detail

void check_thickness(const ParticleContainer& particles, const Parameters& parameters, Layout& layout,
                     const Solids& solids) {
  constexpr MemorySpace device = MemorySpace::Device;
  DualArray<double> distance = layout.make_array("thickness::distance"), next = layout.make_array("thickness::next");
  detail::mark_solid_cells(layout, solids.filled.read(device), distance.write(device));
  for (int step = 0; step < detail::in_short_fin; ++step) {
    layout.halo.fill(distance);
    detail::step_outwards(layout, solids.filled.read(device), distance.read(device), next.write(device));
    std::swap(distance, next);
  }
  const std::vector<ShapeSettings>& shapes = parameters.input.shapes;
  DualArray<int> counts("flip::thickness::counts", shapes.size() + 1, 3);
  for (const Phase phase : parameters.solids)
    detail::count(particles, phase, layout.frame, distance.read(device), counts);
  mpi::combine(counts, mpi::Combine::Sum);
  const int part = detail::find_thin_part(counts);
  if (part < 0) return;
  throw InputError(part > 0 ? shapes[part - 1].origin.section : parameters.settings.origin.of("PRESSURE_SOLVER"),
                   text(part > 0 ? shapes[part - 1].label() : "a wall in PARTICLES",
                        " is too thin for FLIP, wholly or in a fin, and liquid would seep through; make it ",
                        2 * spacings_per_cell, " spacings thick, or take a finer INITIALPARTICLESPACING"));
}

}  // namespace sluice::flip
