#pragma once

#include "core/memory/upload.hpp"
#include "core/portability.hpp"

namespace sluice::solvers {

/// The position of the last of some ascending numbers that is not above the value, or else the first.
SLUICE_INLINE int find_in(const int* numbers, int first, int end, int value) {
  for (int left = end - first; left > 1;) {
    const int half = left / 2;
    first += numbers[first + half] <= value ? half : 0;
    left -= half;
  }
  return first;
}

struct GraphView {
  const int *starts = nullptr, *columns = nullptr;
  int row_count = 0;

  /// The entry of a column that the row has. Its columns must ascend.
  SLUICE_INLINE int find(int row, int column) const { return find_in(columns, starts[row], starts[row + 1], column); }
};

/// For each row a list of columns, as the pattern of a sparse matrix.
struct Graph {
  DualArray<int> starts{"solvers::graph::starts", 1}, columns{"solvers::graph::columns"};

  int row_count() const { return starts.indices().end - 1; }
  GraphView view(MemorySpace space = MemorySpace::Device) const {
    return {starts.read(space), columns.read(space), row_count()};
  }
};

/// The nodes of cells of any kinds, on the host.
struct CellList {
  std::vector<int> starts{0}, nodes;

  void add(const std::vector<int>& more, int width) {
    for (std::size_t k = 0; k < more.size(); k += width) starts.push_back(starts.back() + width);
    nodes.insert(nodes.end(), more.begin(), more.end());
  }
};

// These run on the device, and the columns of their results ascend.

/// A row for each item, which holds its number unless that is negative.
Graph graph_of(const DualArray<int>& numbers);

/// Of so many rows, with a row for each of the first so many columns.
Graph transposed(const Graph& graph, int row_count, int column_count);

/// The pattern of a product. The second graph has so many columns.
Graph product(const Graph& first, const Graph& second, int column_count);

/// Of a graph whose columns come in any order.
void sort_rows(Graph& graph);
Graph without_repeats(Graph graph);
/// Of two with the same rows.
Graph united(const Graph& first, const Graph& second);
/// For each own node, the nodes of the cells that it is in.
Graph connect_nodes(const CellList& cells, int own_count, int count);

/// For each row, its entries by ascending key of their columns.
DualArray<int> order_entries(const Graph& graph, const DualArray<int>& keys);

/// How many GPU threads should share a row.
int team_size_for(const Graph& graph);

}  // namespace sluice::solvers
