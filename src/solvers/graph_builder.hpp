#pragma once

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "solvers/graph.hpp"

namespace sluice::solvers {
namespace detail {

/// Without columns it counts.
template <class List>
struct ListColumns {
  List list;
  int *starts, *columns;

  SLUICE_INLINE void operator()(int row) const {
    int count = 0;
    list(row, [&](int column) {
      if (columns != nullptr) columns[starts[row] + count] = column;
      ++count;
    });
    if (columns == nullptr) starts[row] = count;
  }
};

}  // namespace detail

/// By count, scan and fill on the device. `list(row, visit)` calls `visit(column)` for each, in the order that they
/// keep.
template <class List>
Graph build_graph(const char* label, int row_count, const List& list) {
  constexpr MemorySpace device = MemorySpace::Device;
  Graph graph;
  graph.starts.resize(row_count + 1);
  for_each(label, {0, row_count}, detail::ListColumns<List>{list, graph.starts.write(device), nullptr});
  graph.columns.resize_for_overwrite(exclusive_scan_with_total(graph.starts));
  int* columns = graph.columns.overwrite(device);
  if (graph.columns.size() > 0)
    for_each(label, {0, row_count}, detail::ListColumns<List>{list, graph.starts.write(device), columns});
  return graph;
}

}  // namespace sluice::solvers
