#pragma once

// Applies a matrix of finite elements without assembling it, after Brown et al. (2022). For each quadrature point it
// keeps how the flux depends on the gradient, both along the cell's own coordinates. That is all that it knows of the
// geometry and the physics.

#include "solvers/sparse_matrix.hpp"

namespace sluice::solvers {

/// Where a kernel stores those tangents, with the weight of the point in them. Index 3 i + a of one stands for the
/// slope of unknown i along coordinate a. The points of a cell run fastest.
struct PointTangents {
  double* values = nullptr;
  int size = 0;    ///< three times the unknowns of a node
  int stride = 0;  ///< the points of a cell, rounded up to whole SIMD packs
  bool is_symmetric = true;

  static constexpr int count(int size, bool is_symmetric) { return is_symmetric ? size * (size + 1) / 2 : size * size; }
  static constexpr int place(int size, bool is_symmetric, int row, int column) {
    if (!is_symmetric) return row * size + column;
    return row >= column ? row * (row + 1) / 2 + column : column * (column + 1) / 2 + row;
  }

  SLUICE_INLINE void set(long cell, int point, int row, int column, double value) const {
    if (is_symmetric && row < column) return;
    values[(cell * count(size, is_symmetric) + place(size, is_symmetric, row, column)) * stride + point] = value;
  }
};

/// The shape functions of some nodes of a cell, as their slopes at each point.
using Slopes = std::vector<std::vector<Vec3d>>;

/// Quadratic cells of one kind, with at most 28 points. A rank has all that touch its own nodes.
struct CellBlock {
  const std::vector<int>& nodes;          ///< of each cell, the corners first
  Slopes slopes;                          ///< by node
  Slopes corner_slopes;                   ///< of the linear shape functions
  std::vector<std::vector<int>> parents;  ///< for each node, the corners that it lies between
  bool is_symmetric;

  int width() const { return static_cast<int>(slopes.size()); }
  int size() const { return static_cast<int>(nodes.size() / slopes.size()); }
};

/// A block on the device, with some or all of the nodes of each cell.
struct CellsOnDevice {
  int width, stride;
  DualArray<int> nodes{"solvers::cells::nodes"};
  DualArray<double> slopes{"solvers::cells::slopes"};  ///< by node, coordinate and point
  Graph places{};                                      ///< for each own node, where it stands in `nodes`

  CellsOnDevice(const std::vector<int>& own_nodes, const Slopes& own_slopes, int own_count);
};

template <int n>
class ElementOperator {
 public:
  ElementOperator(const std::vector<CellBlock>& blocks, int own_count);

  PointTangents tangents(std::size_t block);

  /// For the own nodes. The ghosts of x must be filled.
  void multiply(const Vector<n>& x, Vector<n>& product) const;
  Blocks<n, n> diagonal() const;

  /// Adds the matrix of the same tangents for other shape functions, such as the linear ones.
  void assemble(const std::vector<CellsOnDevice>& cells, SparseMatrix<n, n>& matrix) const;
  /// The same for its own.
  void assemble(SparseMatrix<n, n>& matrix) const { assemble(cells_, matrix); }

 private:
  struct Tangents {
    DualArray<double> values;
    bool is_symmetric;
  };

  int own_count_;
  std::vector<CellsOnDevice> cells_;
  std::vector<Tangents> tangents_;
  mutable DualArray<double> of_places_{"solvers::cells::products"};
};

}  // namespace sluice::solvers
