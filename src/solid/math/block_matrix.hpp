#pragma once

#include "solid/math/tensors.hpp"

namespace sluice::solid {

/// The neighbours of the nodes that a rank owns.
struct GraphView {
  const int* starts = nullptr;
  const int* neighbours = nullptr;
  int row_count = 0;

  /// The entries of each row in the order of the mesh. A sum in that order does not depend on the ranks.
  const int* summing_order = nullptr;

  /// The position of a neighbour in `neighbours`.
  SLUICE_INLINE int find(int row, int neighbour) const {
    int first = starts[row];
    for (int end = starts[row + 1]; end - first > 1;) {
      const int middle = first + (end - first) / 2;
      (neighbours[middle] <= neighbour ? first : end) = middle;
    }
    return first;
  }
};

/// A Mat3 for each entry of the graph, stored by the rows of the unknowns, as linalg takes it.
struct BlockMatrix : GraphView {
  double* values = nullptr;

  SLUICE_INLINE double* at(int row, int entry, int component) const {
    return values + 6L * starts[row] + 3L * component * (starts[row + 1] - starts[row]) + 3L * entry;
  }

  SLUICE_INLINE Mat3 get(int row, int entry) const {
    const double *x = at(row, entry, 0), *y = at(row, entry, 1), *z = at(row, entry, 2);
    return {{{x[0], x[1], x[2]}, {y[0], y[1], y[2]}, {z[0], z[1], z[2]}}};
  }

  SLUICE_INLINE void set(int row, int entry, const Mat3& block) const {
    for (int i = 0; i < 3; ++i) {
      double* target = at(row, entry, i);
      for (int j = 0; j < 3; ++j) target[j] = block.m[i][j];
    }
  }

  SLUICE_INLINE void add(int row, int entry, const Mat3& block) const { set(row, entry, get(row, entry) + block); }
};

}  // namespace sluice::solid
