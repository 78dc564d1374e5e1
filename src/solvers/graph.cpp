#include "solvers/graph.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/simd/team.hpp"
#include "solvers/graph_builder.hpp"

namespace sluice::solvers {
namespace {

constexpr MemorySpace device = MemorySpace::Device;

/// By Shell's method, which needs no memory and copes with the few long rows of a coarse level.
template <class Key>
SLUICE_INLINE void sort_row(int* items, int count, const Key& key) {
  for (int gap = count; gap > 1;) {
    gap = gap < 5 ? 1 : gap * 5 / 11;
    for (int k = gap; k < count; ++k) {
      const int item = items[k];
      int place = k;
      for (; place >= gap && key(items[place - gap]) > key(item); place -= gap) items[place] = items[place - gap];
      items[place] = item;
    }
  }
}

/// Its starts hold the lengths of the rows, and become their starts.
void make_room(Graph& graph) { graph.columns.resize_for_overwrite(exclusive_scan_with_total(graph.starts)); }

int* lengths_of(Graph& graph, int row_count) {
  graph.starts.resize(row_count + 1);
  return graph.starts.write(device);
}

}  // namespace

Graph graph_of(const DualArray<int>& numbers) {
  Graph graph;
  const int* number = numbers.read(device);
  int* length = lengths_of(graph, numbers.indices().end);
  for_each(
      "solvers::graph::count", numbers.indices(), KOKKOS_LAMBDA(int row) { length[row] = number[row] >= 0 ? 1 : 0; });
  make_room(graph);
  const int* start = graph.starts.read(device);
  int* column = graph.columns.overwrite(device);
  for_each(
      "solvers::graph::fill", numbers.indices(), KOKKOS_LAMBDA(int row) {
        if (number[row] >= 0) column[start[row]] = number[row];
      });
  return graph;
}

Graph transposed(const Graph& graph, int row_count, int column_count) {
  Graph result;
  const GraphView given = graph.view();
  int* length = lengths_of(result, column_count);
  for_each(
      "solvers::graph::count", {0, row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = given.starts[row]; k < given.starts[row + 1]; ++k) {
          if (given.columns[k] < column_count) Kokkos::atomic_add(length + given.columns[k], 1);
        }
      });
  make_room(result);
  DualArray<int> counts("solvers::graph::counts", column_count);
  const int* start = result.starts.read(device);
  int *filled = counts.write(device), *column = result.columns.overwrite(device);
  for_each(
      "solvers::graph::fill", {0, row_count}, KOKKOS_LAMBDA(int row) {
        for (int k = given.starts[row]; k < given.starts[row + 1]; ++k) {
          const int own = given.columns[k];
          if (own < column_count) column[start[own] + Kokkos::atomic_fetch_add(filled + own, 1)] = row;
        }
      });
  sort_rows(result);
  return result;
}

Graph product(const Graph& first, const Graph& second, int column_count) {
  const GraphView a = first.view(), b = second.view();
  const IndexRange rows{0, a.row_count};
  Graph roomy, result;
  int* bound = lengths_of(roomy, a.row_count);
  for_each(
      "solvers::graph::bound", rows, KOKKOS_LAMBDA(int row) {
        int sum = 0;
        for (int k = a.starts[row]; k < a.starts[row + 1] && sum < column_count; ++k)
          sum += b.starts[a.columns[k] + 1] - b.starts[a.columns[k]];
        bound[row] = sum;
      });
  make_room(roomy);
  const int* roomy_start = roomy.starts.read(device);
  int *roomy_column = roomy.columns.overwrite(device), *length = lengths_of(result, a.row_count);
  for_each(
      "solvers::graph::merge", rows, KOKKOS_LAMBDA(int row) {
        int *own = roomy_column + roomy_start[row], count = 0;
        for (int k = a.starts[row]; k < a.starts[row + 1]; ++k) {
          for (int entry = b.starts[a.columns[k]]; entry < b.starts[a.columns[k] + 1]; ++entry) {
            const int column = b.columns[entry];
            if (count > 0 && own[find_in(own, 0, count, column)] == column) continue;
            int place = count++;
            for (; place > 0 && own[place - 1] > column; --place) own[place] = own[place - 1];
            own[place] = column;
          }
        }
        length[row] = count;
      });
  make_room(result);
  const int* start = result.starts.read(device);
  int* column = result.columns.overwrite(device);
  for_each(
      "solvers::graph::fill", rows, KOKKOS_LAMBDA(int row) {
        for (int k = start[row]; k < start[row + 1]; ++k) column[k] = roomy_column[roomy_start[row] + k - start[row]];
      });
  return result;
}

void sort_rows(Graph& graph) {
  const int* start = graph.starts.read(device);
  int* column = graph.columns.write(device);
  for_each(
      "solvers::graph::sort", {0, graph.row_count()}, KOKKOS_LAMBDA(int row) {
        sort_row(column + start[row], start[row + 1] - start[row], [](int item) { return item; });
      });
}

namespace detail {

/// The columns of two ascending rows, each once.
struct Merge {
  GraphView first, second;

  template <class Visit>
  SLUICE_INLINE void operator()(int row, const Visit& visit) const {
    int a = first.starts[row], b = second.starts[row], last = -1;
    while (a < first.starts[row + 1] || b < second.starts[row + 1]) {
      const bool takes_first =
          b == second.starts[row + 1] || (a < first.starts[row + 1] && first.columns[a] < second.columns[b]);
      const int column = takes_first ? first.columns[a++] : second.columns[b++];
      if (column != last) visit(column);
      last = column;
    }
  }
};

}  // namespace detail

Graph without_repeats(Graph graph) {
  sort_rows(graph);
  return united(graph, graph);
}

Graph united(const Graph& first, const Graph& second) {
  return build_graph("solvers::graph::unite", first.row_count(), detail::Merge{first.view(), second.view()});
}

Graph connect_nodes(const CellList& cells, int own_count, int count) {
  Graph graph;
  upload(graph.starts, cells.starts);
  upload(graph.columns, cells.nodes);
  return product(transposed(graph, graph.row_count(), own_count), graph, count);
}

DualArray<int> order_entries(const Graph& graph, const DualArray<int>& keys) {
  DualArray<int> entries("solvers::graph::order", graph.columns.size());
  const GraphView rows = graph.view();
  const int* key = keys.read(device);
  int* entry = entries.write(device);
  for_each(
      "solvers::graph::sort", {0, rows.row_count}, KOKKOS_LAMBDA(int row) {
        const int first = rows.starts[row], end = rows.starts[row + 1];
        for (int k = first; k < end; ++k) entry[k] = k;
        sort_row(entry + first, end - first, [&](int k) { return key[rows.columns[k]]; });
      });
  return entries;
}

int team_size_for(const Graph& graph) {
  int size = 1;
  while (on_gpu && size < Team::largest && graph.columns.size() > std::size_t{3} * size * graph.row_count()) size *= 2;
  return size;
}

}  // namespace sluice::solvers
