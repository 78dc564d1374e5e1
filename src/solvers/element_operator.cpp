#include "solvers/element_operator.hpp"

#include <bit>

#include "core/loops.hpp"
#include "core/simd/team.hpp"

namespace sluice::solvers {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// Some points of a cell: one for each lane on a CPU, and a single one on a GPU.
using Points = Pack<double>;
constexpr int most_points = 28, points_in_pack = lanes<Points>;

SLUICE_INLINE Points load_points(const double* values) {
#ifdef SLUICE_ON_DEVICE
  return *values;
#else
  Points points;
  std::memcpy(&points, values, sizeof(points));
  return points;
#endif
}

template <int n, bool is_symmetric>
struct CellView {
  int width, stride;
  const int* nodes;
  const double *slopes, *tangents;

  SLUICE_INLINE Vec3<Points> slope(int node, int point) const {
    const double* first = slopes + 3 * node * stride + point;
    return {load_points(first), load_points(first + stride), load_points(first + 2 * stride)};
  }

  /// How the flux of unknown i depends on one slope.
  SLUICE_INLINE Vec3<Points> tangent(long cell, int point, int i, int column) const {
    const double* first = tangents + cell * PointTangents::count(3 * n, is_symmetric) * stride + point;
    const auto at = [&](int row) SLUICE_INLINE_LAMBDA {
      return load_points(first + PointTangents::place(3 * n, is_symmetric, row, column) * stride);
    };
    return {at(3 * i), at(3 * i + 1), at(3 * i + 2)};
  }

  /// The blocks of node a with so many nodes from b on. Beyond the last node, that one is repeated.
  template <int count>
  SLUICE_INLINE void find_blocks(long cell, int a, int b, Dense<n, n> (&blocks)[count]) const {
    Points sums[count][n * n]{};
    for (int point = 0; point < stride; point += points_in_pack) {
      const Vec3<Points> own = slope(a, point);
      SLUICE_UNROLL_ALWAYS
      for (int k = 0; k < n * n; ++k) {
        const int i = k / n, first = 3 * (k % n);
        const Vec3<Points> weights{dot(own, tangent(cell, point, i, first)),
                                   dot(own, tangent(cell, point, i, first + 1)),
                                   dot(own, tangent(cell, point, i, first + 2))};
        SLUICE_UNROLL_ALWAYS
        for (int j = 0; j < count; ++j) sums[j][k] += dot(weights, slope(b + j < width ? b + j : width - 1, point));
      }
    }
    SLUICE_UNROLL
    for (int j = 0; j < count; ++j) {
      SLUICE_UNROLL
      for (int k = 0; k < n * n; ++k) blocks[j].v[k / n][k % n] = total(sums[j][k]);
    }
  }
};

/// On a GPU a team takes a cell, and each member one point.
template <int n, bool is_symmetric>
struct MultiplyCell {
  static constexpr int most_packs = on_gpu ? 1 : most_points / points_in_pack;

  CellView<n, is_symmetric> cells;
  const Dense<n, 1>* x;
  Dense<n, 1>* of_places;
  int team_size;

  SLUICE_INLINE void operator()(int thread) const {
    const Team team(thread, team_size);
    const long cell = thread / team.size();
    const bool is_idle = team.member() >= cells.stride;
    const int first = is_idle ? 0 : team.member(), packs = on_gpu ? 1 : cells.stride / points_in_pack;
    Vec3<Points> fluxes[most_packs][n];
    for (int pack = 0; pack < packs && !is_idle; ++pack) find_fluxes(cell, first + pack * points_in_pack, fluxes[pack]);
    for (int a = 0; a < cells.width; ++a) {
      Points sums[n]{};
      for (int pack = 0; pack < packs; ++pack) {
        const Vec3<Points> slope = cells.slope(a, first + pack * points_in_pack);
        SLUICE_UNROLL_ALWAYS
        for (int i = 0; i < n; ++i) sums[i] += dot(slope, fluxes[pack][i]);
      }
      Dense<n, 1> sum;
      SLUICE_UNROLL_ALWAYS
      for (int i = 0; i < n; ++i) sum.v[i][0] = total(sums[i]);
      sum = team.sum_of<double>(sum);
      if (team.leads()) of_places[cell * cells.width + a] = sum;
    }
  }

  SLUICE_INLINE void find_fluxes(long cell, int point, Vec3<Points> (&fluxes)[n]) const {
    Vec3<Points> gradients[n];
    for (int a = 0; a < cells.width; ++a) {
      const Vec3<Points> slope = cells.slope(a, point);
      const Dense<n, 1>& value = x[cells.nodes[cell * cells.width + a]];
      SLUICE_UNROLL_ALWAYS
      for (int i = 0; i < n; ++i) gradients[i] += value.v[i][0] * slope;
    }
    SLUICE_UNROLL_ALWAYS
    for (int i = 0; i < n; ++i) {
      Vec3<Points> flux;
      SLUICE_UNROLL_ALWAYS
      for (int k = 0; k < 3 * n; ++k) flux += gradients[k / 3][k % 3] * cells.tangent(cell, point, i, k);
      fluxes[i] = flux;
    }
  }
};

template <int n, bool is_symmetric>
struct DiagonalOfPlace {
  CellView<n, is_symmetric> cells;
  Dense<n, n>* of_places;

  SLUICE_INLINE void operator()(int place) const {
    Dense<n, n> block[1];
    cells.find_blocks(place / cells.width, place % cells.width, place % cells.width, block);
    of_places[place] = block[0];
  }
};

/// By rows, so that no two threads meet.
template <int n, bool is_symmetric>
struct AssembleRow {
  static constexpr int batch = 4;

  CellView<n, is_symmetric> cells;
  GraphView places, graph;
  Dense<n, n>* blocks;

  SLUICE_INLINE void operator()(int row) const {
    for (int k = places.starts[row]; k < places.starts[row + 1]; ++k) {
      const long cell = places.columns[k] / cells.width;
      for (int b = 0; b < cells.width; b += batch) {
        Dense<n, n> own[batch];
        cells.find_blocks(cell, places.columns[k] % cells.width, b, own);
        SLUICE_UNROLL
        for (int j = 0; j < batch; ++j) {
          if (b + j < cells.width) blocks[graph.find(row, cells.nodes[cell * cells.width + b + j])].add(1, own[j]);
        }
      }
    }
  }
};

/// Runs `Kernel{view of the cells, members...}`.
template <template <int, bool> class Kernel, int n, class... Members>
void launch(const char* label, int count, const CellsOnDevice& cells, const DualArray<double>& tangents,
            bool is_symmetric, Members... members) {
  const int* nodes = cells.nodes.read(device);
  const double *slopes = cells.slopes.read(device), *values = tangents.read(device);
  if (is_symmetric) {
    for_each(label, {0, count}, Kernel<n, true>{{cells.width, cells.stride, nodes, slopes, values}, members...});
  } else {
    for_each(label, {0, count}, Kernel<n, false>{{cells.width, cells.stride, nodes, slopes, values}, members...});
  }
}

/// Each own node sums what its places hold, in a fixed order.
template <class Item>
void sum_places(const CellsOnDevice& cells, const Item* of_places, bool adds, Item* sums) {
  const GraphView places = cells.places.view();
  for_each(
      "solvers::cells::sum", {0, places.row_count}, KOKKOS_LAMBDA(int node) {
        Item sum = adds ? sums[node] : Item{};
        for (int k = places.starts[node]; k < places.starts[node + 1]; ++k) sum.add(1, of_places[places.columns[k]]);
        sums[node] = sum;
      });
}

}  // namespace detail

using detail::device;

CellsOnDevice::CellsOnDevice(const std::vector<int>& own_nodes, const Slopes& own_slopes, int own_count)
    : width(static_cast<int>(own_slopes.size())), stride(static_cast<int>(own_slopes.front().size() + 3) / 4 * 4) {
  std::vector<double> table(3L * width * stride);
  for (int line = 0; line < 3 * width; ++line) {
    for (int point = 0; point < std::ssize(own_slopes.front()); ++point)
      table[line * stride + point] = own_slopes[line / 3][point][line % 3];
  }
  upload(slopes, table);
  upload(nodes, own_nodes);
  places = transposed(graph_of(nodes), nodes.indices().end, own_count);
}

template <int n>
ElementOperator<n>::ElementOperator(const std::vector<CellBlock>& blocks, int own_count) : own_count_(own_count) {
  for (const CellBlock& block : blocks) {
    const CellsOnDevice& cells = cells_.emplace_back(block.nodes, block.slopes, own_count);
    const int of_cell = PointTangents::count(3 * n, block.is_symmetric) * cells.stride;
    tangents_.push_back({DualArray<double>("solvers::cells::tangents", block.size(), of_cell), block.is_symmetric});
    of_places_.resize(std::max(of_places_.size(), n * block.nodes.size()));
  }
}

template <int n>
PointTangents ElementOperator<n>::tangents(std::size_t block) {
  return {tangents_[block].values.write(device), 3 * n, cells_[block].stride, tangents_[block].is_symmetric};
}

template <int n>
void ElementOperator<n>::multiply(const Vector<n>& x, Vector<n>& product) const {
  auto* of_places = reinterpret_cast<Dense<n, 1>*>(of_places_.write(device));
  for (std::size_t k = 0; k < cells_.size(); ++k) {
    const auto& [values, is_symmetric] = tangents_[k];
    const int team_size = on_gpu ? static_cast<int>(std::bit_ceil<unsigned>(cells_[k].stride)) : 1;
    detail::launch<detail::MultiplyCell, n>("solvers::cells::multiply", values.indices().end * team_size, cells_[k],
                                            values, is_symmetric, read_nodes<n>(x), of_places, team_size);
    detail::sum_places(cells_[k], of_places, k > 0, write_nodes<n>(product));
  }
}

template <int n>
Blocks<n, n> ElementOperator<n>::diagonal() const {
  Blocks<n, n> result("solvers::diagonal", own_count_);
  for (std::size_t k = 0; k < cells_.size(); ++k) {
    Blocks<n, n> of_places("solvers::cells::diagonal", cells_[k].nodes.size());
    detail::launch<detail::DiagonalOfPlace, n>("solvers::cells::diagonal", of_places.indices().end, cells_[k],
                                               tangents_[k].values, tangents_[k].is_symmetric,
                                               of_places.overwrite(device));
    detail::sum_places(cells_[k], of_places.read(device), true, result.write(device));
  }
  return result;
}

template <int n>
void ElementOperator<n>::assemble(const std::vector<CellsOnDevice>& cells, SparseMatrix<n, n>& matrix) const {
  for (std::size_t k = 0; k < cells.size(); ++k) {
    detail::launch<detail::AssembleRow, n>("solvers::cells::assemble", matrix.graph->row_count(), cells[k],
                                           tangents_[k].values, tangents_[k].is_symmetric, cells[k].places.view(),
                                           matrix.graph->view(), matrix.blocks.write(device));
  }
}

template class ElementOperator<1>;
template class ElementOperator<3>;

}  // namespace sluice::solvers
