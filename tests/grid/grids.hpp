#pragma once

#include <gtest/gtest.h>

#include "core/parallel/mpi.hpp"
#include "grid/grid.hpp"

// CTest runs the tests of this folder on several ranks too.
namespace sluice::grid::test {

/// Every rank has all of it.
inline Grid undivided(const Shape& shape) { return {shape, {{{}, shape.cells}}, 1}; }

/// Sets the share to `value(cell)`.
template <class Value>
void set(const Grid& grid, DualArray<double>& array, const Value& value) {
  double* values = array.write();
  visit_cells(grid.own(), [&](const Cell& cell) { values[grid.indexing()(cell)] = value(cell); });
}

template <class Value>
DualArray<double> array_of(const Grid& grid, const Value& value) {
  DualArray<double> array = grid.make_array("test::grid");
  set(grid, array, value);
  return array;
}

inline double at(const Grid& grid, const DualArray<double>& array, const Cell& cell) {
  return array.read()[grid.indexing()(cell)];
}

/// Another number above zero for each cell.
inline double number_of(const Cell& cell) { return 1 + cell.x + 1e3 * cell.y + 1e6 * cell.z; }

/// Between -1 and 1, without any pattern that a grid could follow.
inline double noise(const Cell& cell) { return std::sin(1e4 * std::sin(number_of(cell))); }

}  // namespace sluice::grid::test
