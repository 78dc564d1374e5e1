#include "grid/files.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "grid/reals.hpp"

namespace sluice::grid {

std::vector<double> own_values(const Grid& grid, const DualBuffer& values) {
  const ConstReals stored(values, MemorySpace::Host);
  std::vector<double> own;
  own.reserve(grid.own().count());
  visit_cells(grid.own(), [&](const Cell& cell) { own.push_back(stored[grid.indexing()(cell)]); });
  return own;
}

VtkImage image_of(const Grid& grid, const Block& cells, std::vector<VtkArray> arrays) {
  const auto extent_of = [](const Block& block) {
    return VtkImage::Extent{block.lower.x, block.upper.x, block.lower.y, block.upper.y, block.lower.z, block.upper.z};
  };
  VtkImage image{.origin = grid.shape().corner,
                 .spacing = grid.shape().spacing,
                 .whole = extent_of(cells),
                 .pieces = {},
                 .arrays = std::move(arrays)};
  for (const Block& share : grid.shares())
    image.pieces.push_back(extent_of(overlap(share, cells).empty() ? Block{} : overlap(share, cells)));
  return image;
}

void write_share(Hdf5File& part, const std::string& name, const Grid& grid, const DualBuffer& values) {
  std::vector<std::int64_t> layout;
  for (const Cell& cell : {grid.shape().cells, grid.own().lower, grid.own().upper})
    layout.insert(layout.end(), {cell.x, cell.y, cell.z});
  part.write(name + "/layout", layout);
  part.write(name + "/values", own_values(grid, values));
}

void read_share(const Hdf5File& part, const std::string& name, const Grid& grid, DualBuffer& values) {
  const std::vector<std::int64_t> layout = part.read<std::int64_t>(name + "/layout", 9);
  const auto cell_at = [&](int k) { return convert<int>(Vec3<std::int64_t>{layout[k], layout[k + 1], layout[k + 2]}); };
  if (const Cell cells = cell_at(0); cells != grid.shape().cells) {
    throw InputError(text("the restart has ", name, " on a grid of ", cells.x, " x ", cells.y, " x ", cells.z,
                          " cells, and the input gives another grid"));
  }
  const Block written{cell_at(3), cell_at(6)}, wanted = overlap(written, grid.own());
  if (part.rows_of(name + "/values") != written.count()) part.fail(name + " has the wrong number of cells");
  if (wanted.empty()) return;

  const Indexing in_file{written.lower, {1, written.size().x, written.size().x * written.size().y}};
  const IndexRange rows{in_file(wanted.lower), in_file(wanted.upper - Cell{1, 1, 1}) + 1};
  std::vector<double> read(rows.size());
  part.read(name + "/values", rows, 1, read.data());
  const Reals stored(values, MemorySpace::Host);
  visit_cells(wanted, [&](const Cell& cell) { stored.set(grid.indexing()(cell), read[in_file(cell) - rows.begin]); });
}

}  // namespace sluice::grid
