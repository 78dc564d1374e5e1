#include "grid/grid.hpp"

#include <climits>
#include <stdexcept>

#include "core/error.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice::grid {
namespace {

void check_cover(const Block& whole, const std::vector<Block>& shares) {
  std::int64_t count = 0;
  bool is_sound = !whole.empty() && (shares.size() == 1 || std::ssize(shares) == mpi::size());
  for (auto share = shares.begin(); share != shares.end(); ++share) {
    count += share->count();
    is_sound = is_sound && overlap(*share, whole).count() == share->count() &&
               std::all_of(shares.begin(), share, [&](const Block& other) { return overlap(*share, other).empty(); });
  }
  if (!is_sound || count != whole.count()) throw std::logic_error("the shares of a grid must hold each cell once");
}

Cell halved(const Cell& cell) { return {(cell.x + 1) / 2, (cell.y + 1) / 2, (cell.z + 1) / 2}; }

}  // namespace

std::vector<Block> bisect(const Block& cells, int count) {
  if (count == 1) return {cells};
  // On a tie the slowest axis is cut, which leaves the rows long.
  const Cell size = cells.size();
  const int axis = 2 - largest_axis(convert<double>(Cell{size.z, size.y, size.x})), lower_count = count / 2;
  Block lower = cells, upper = cells;
  lower.upper[axis] = upper.lower[axis] =
      cells.lower[axis] + static_cast<int>(std::int64_t{size[axis]} * lower_count / count);
  std::vector<Block> blocks = bisect(lower, lower_count);
  for (const Block& block : bisect(upper, count - lower_count)) blocks.push_back(block);
  return blocks;
}

Grid::Grid(const Shape& shape, std::vector<Block> shares, int halo_layers)
    : shape_(shape),
      shares_(std::move(shares)),
      own_number_(is_divided() ? mpi::rank() : 0),
      halo_layers_(halo_layers) {
  for (const Block& share : shares_) {
    const Vec3d size = convert<double>(with_halo(share).size());
    if (size.x * size.y * size.z <= INT_MAX) continue;
    throw InputError(text("a grid of ", shape.cells.x, " x ", shape.cells.y, " x ", shape.cells.z,
                          " cells gives a rank more than ", INT_MAX, "; take larger cells or more ranks"));
  }
  check_cover(whole(), shares_);
  const Block stored = with_halo(own());
  indexing_.first = stored.lower;
  for (int axis = 0, stride = 1; axis < 3; stride *= stored.size()[axis++])
    indexing_.stride[axis] = shape.cells[axis] > 1 ? stride : 0;
}

Grid::Grid(const Shape& shape, int halo_layers) : Grid(shape, bisect({{}, shape.cells}, mpi::size()), halo_layers) {}

Block Grid::with_halo(const Block& share) const {
  Block block = whole();
  for (int axis = 0; axis < 3; ++axis) {
    if (shape_.cells[axis] == 1) continue;
    block.lower[axis] = share.lower[axis] - halo_layers_;
    block.upper[axis] = share.upper[axis] + halo_layers_;
  }
  return block;
}

DualArray<double> Grid::make_array(std::string label) const {
  return DualArray<double>(std::move(label), with_halo(own()).count());
}

DualBuffer Grid::make_array(std::string label, std::size_t item_bytes) const {
  DualBuffer array(std::move(label), item_bytes);
  array.resize(with_halo(own()).count());
  return array;
}

Grid Grid::coarsened() const {
  Shape shape = shape_;
  shape.cells = halved(shape.cells);
  shape.spacing *= 2;
  std::vector<Block> shares = shares_;
  for (Block& share : shares) share = {halved(share.lower), halved(share.upper)};
  return {shape, std::move(shares), 1};
}

}  // namespace sluice::grid
