#include "maxwell/output/volume.hpp"

#include "core/parallel/mpi.hpp"
#include "grid/files.hpp"
#include "maxwell/input/vacuum.hpp"
#include "maxwell/output/derived.hpp"

namespace sluice::maxwell {
namespace {

/// Three components from `first` on, or with a width of 1 their sum.
std::vector<double> at_centres(const Solver& solver, const Fields& fields, int first, int width, double factor) {
  const FieldView field = fields.read(MemorySpace::Host);
  const Block cells = overlap(solver.grid().own(), solver.plan().layout.domain);
  std::vector<double> values(width * cells.count());
  std::size_t place = 0;
  grid::visit_cells(cells, [&](const Cell& cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3<float> to_centre = 0.5F * convert<float>(Cell{1, 1, 1} - stagger_of(first + axis));
      values[place + axis % width] += factor * field({solver.grid().indexing()(cell), first + axis, to_centre});
    }
    place += width;
  });
  return values;
}

}  // namespace

void write_volume(VtkSeries& series, const Moment& now, Solver& solver, const Monitors& monitors) {
  const std::vector<double> electric = at_centres(solver, solver.fields(), 0, 3, 1);
  const std::vector<double> magnetic = at_centres(solver, solver.fields(), 3, 3, 1 / vacuum_impedance);
  const std::vector<double> permittivity = at_centres(solver, permittivity_on_edges(solver), 0, 1, 1.0 / 3);
  const std::vector<double> heat = at_centres(solver, heat_on_edges(solver, monitors), 0, 1, 1);
  const VtkImage image = grid::image_of(
      solver.grid(), solver.plan().layout.domain,
      {{"electric", 3, electric}, {"magnetic", 3, magnetic}, {"permittivity", 1, permittivity}, {"heat", 1, heat}});
  mpi::together([&] { series.write(now.step, now.time, image); });
}

}  // namespace sluice::maxwell
