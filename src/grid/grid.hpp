#pragma once

#include <string>
#include <vector>

#include "core/memory/dual_array.hpp"
#include "grid/block.hpp"

namespace sluice::grid {

/// The whole grid. An axis of one cell is flat, which makes the grid 2D or 1D.
struct Shape {
  Cell cells{1, 1, 1};
  Vec3<bool> is_periodic{};
  Vec3d corner{};  ///< the lowest one of cell (0, 0, 0)
  double spacing = 1;
};

/// Cuts the cells into so many blocks of about equal size, always across the longest axis. Some may be empty.
std::vector<Block> bisect(const Block& cells, int count);

/// A structured grid of which each rank has one block, its share, with some layers of halo around it.
///
/// It is staggered by convention: all arrays have one layout, and a cell holds the values of its lower faces and
/// edges. The halo beyond a side that is not periodic belongs to no rank, and stays zero unless a kernel sets it.
class Grid {
 public:
  /// `shares` has a block for each rank, and together they hold each cell once. With only one, every rank has the whole
  /// grid to itself, and nothing on it communicates.
  Grid(const Shape& shape, std::vector<Block> shares, int halo_layers);

  /// Divided evenly over the ranks.
  Grid(const Shape& shape, int halo_layers);

  const Shape& shape() const { return shape_; }
  Block whole() const { return {{}, shape_.cells}; }
  const std::vector<Block>& shares() const { return shares_; }
  bool is_divided() const { return shares_.size() > 1; }

  int own_number() const { return own_number_; }
  const Block& own() const { return shares_[own_number_]; }
  /// An empty share has a halo too, since a finer grid may have cells under that.
  Block with_halo(const Block& share) const;
  const Indexing& indexing() const { return indexing_; }

  /// Zeros for the share and its halo.
  DualArray<double> make_array(std::string label) const;
  /// The same with items of any size, such as floats.
  DualBuffer make_array(std::string label, std::size_t item_bytes) const;

  /// With cells of twice the size, the last of which may reach beyond this grid. A coarse cell belongs to the rank that
  /// has its lowest child.
  Grid coarsened() const;

 private:
  Shape shape_;
  std::vector<Block> shares_;
  int own_number_;
  int halo_layers_;
  Indexing indexing_;
};

}  // namespace sluice::grid
