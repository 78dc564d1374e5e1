// write_grid PREFIX [EARLIER_PREFIX PART_COUNT]: writes a field as a VTK image and as a restart. The field is
// x + 10 y + 100 z at the centres, or else that of an earlier restart. test_grid_files.py drives it.

#include "core/parallel/mpi.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"
#include "grid/files.hpp"

int main(int argc, char** argv) {
  using namespace sluice;
  const mpi::Session session;
  const Runtime runtime;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const grid::Grid grid({.cells = {3, 2, 3}, .corner = {1, -2, 0.5}, .spacing = 0.25}, 1);
  DualArray<double> values = grid.make_array("test::values");
  VtkSeries series(words.at(0), "field", {});
  if (words.size() == 1) {
    grid::visit_cells(grid.own(), [&](const grid::Cell& cell) {
      const Vec3d centre = grid.shape().corner + grid.shape().spacing * (convert<double>(cell) + Vec3d{0.5, 0.5, 0.5});
      values.write()[grid.indexing()(cell)] = dot(centre, Vec3d{1, 10, 100});
    });
  } else {
    series.inherit(words[1], 0);
    for (int part = 0; part < std::stoi(words.at(2)); ++part)
      grid::read_share(Hdf5File(text(words[1], part, ".h5"), Hdf5File::Mode::Read), "field", grid, values);
  }
  const std::vector<double> own = grid::own_values(grid, values);
  const int step = words.size() == 1 ? 0 : 1;
  series.write(step, step, grid::image_of(grid, grid.whole(), {{"a <b>", 1, own}}));
  Hdf5File part(text(words[0], mpi::rank(), ".h5"), Hdf5File::Mode::Create);
  grid::write_share(part, "field", grid, values);
  part.commit();
}
