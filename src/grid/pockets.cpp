#include "grid/pockets.hpp"

#include <map>

#include "core/exact_sum_kernels.hpp"
#include "core/memory/selection_kernels.hpp"
#include "grid/sums.hpp"

namespace sluice::grid {
namespace detail {

/// Union and find for many threads at once. A parent always has a lower number than its child, so the root of a tree is
/// its lowest node, in whatever order the threads come.
struct Forest {
  int* parents;

  SLUICE_INLINE int root_of(int node) const {
    volatile int* parent = parents;
    for (int next = parent[node]; next != node; next = parent[node]) {
      const int further = parent[next];
      if (further != next) parent[node] = further;
      node = next;
    }
    return node;
  }

  SLUICE_INLINE void unite(int a, int b) const {
    for (a = root_of(a), b = root_of(b); a != b; a = root_of(a), b = root_of(b)) {
      const int high = a > b ? a : b;
      if (Kokkos::atomic_compare_exchange(parents + high, high, a + b - high) == high) return;
    }
  }
};

void grow_forest(const PoissonMatrix& matrix, DualArray<int>& roots) {
  const Grid& grid = matrix.grid();
  const Stencil stencil = matrix.stencil();
  const double* sinks = matrix.sinks().read(MemorySpace::Device);
  const Forest forest{roots.write(MemorySpace::Device)};
  for_each_cell(
      "grid::pockets::plant", grid,
      KOKKOS_LAMBDA(int i, Cell) { forest.parents[i + 1] = sinks[i] > 0 || stencil.diagonal[i] == 0 ? 0 : i + 1; });
  const Block own = grid.own();
  const Cell cells = grid.shape().cells;
  for_each_cell_in_turn(
      "grid::pockets::unite", grid, KOKKOS_LAMBDA(int i, Cell cell) {
        for (int axis = 0; axis < 3; ++axis) {
          if (stencil.weights[axis][i] == 0) continue;
          if (cell[axis] > own.lower[axis]) {
            forest.unite(i + 1, i + 1 - stencil.stride[axis]);
          } else if (own.size()[axis] == cells[axis]) {
            forest.unite(i + 1, i + 1 + (cells[axis] - 1) * stencil.stride[axis]);
          }
        }
      });
}

/// The key of a root is minus one more than its number in the whole grid.
void key_roots(const Grid& grid, DualArray<int>& roots, DualArray<double>& keys) {
  const Vec3d cells = convert<double>(grid.shape().cells);
  int* parent = roots.write(MemorySpace::Device);
  double* key = keys.write(MemorySpace::Device);
  for_each_cell_in_turn(
      "grid::pockets::key", grid, KOKKOS_LAMBDA(int i, Cell cell) {
        int root = parent[i + 1];
        while (parent[root] != root) root = parent[root];
        parent[i + 1] = root;
        key[i] = root == i + 1 ? -1 - (cell.x + cells.x * (cell.y + cells.y * cell.z)) : 0;
      });
}

/// Raises the flag if any cell lies in a pocket.
void spread_keys(const Grid& grid, const DualArray<int>& roots, DualArray<double>& keys, int* flag) {
  const int* root = roots.read(MemorySpace::Device);
  double* key = keys.write(MemorySpace::Device);
  for_each_cell_in_turn(
      "grid::pockets::spread", grid, KOKKOS_LAMBDA(int i, Cell) {
        if (root[i + 1] == 0) return;
        if (root[i + 1] != i + 1) key[i] = key[root[i + 1] - 1];
        if (key[i] < 0) raise_to(flag, 1);
      });
}

/// Raises the flag if a root has got a higher key from the halo.
void hear_neighbours(const PoissonMatrix& matrix, const DualArray<int>& roots, DualArray<double>& keys, int* flag) {
  const Stencil stencil = matrix.stencil();
  const int* root = roots.read(MemorySpace::Device);
  double* key = keys.write(MemorySpace::Device);
  const Block own = matrix.grid().own();
  for_each_cell_in_turn(
      "grid::pockets::hear", matrix.grid(), KOKKOS_LAMBDA(int i, Cell cell) {
        if (root[i + 1] == 0) return;
        for (int axis = 0; axis < 3; ++axis) {
          const int stride = stencil.stride[axis];
          const bool below = cell[axis] == own.lower[axis] && stencil.weights[axis][i] > 0;
          const bool above = cell[axis] + 1 == own.upper[axis] && stencil.weights[axis][i + stride] > 0;
          if (below && raise_to(key + root[i + 1] - 1, key[i - stride])) raise_to(flag, 1);
          if (above && raise_to(key + root[i + 1] - 1, key[i + stride])) raise_to(flag, 1);
        }
      });
}

/// Sums in fixed point, in a unit with which all cells together stay within 62 bits.
struct Means {
  const int* root;
  Pockets::Test is_in_pocket;
  std::int64_t* sums;
  const Total* terms;
  int count_bits;

  SLUICE_INLINE double unit() const {
    int exponent = 0;
    std::frexp(terms->largest, &exponent);
    return std::ldexp(1.0, exponent + count_bits - 62);
  }
  SLUICE_INLINE std::int64_t* sums_of(int i) const { return sums + 2L * root[i + 1]; }
  SLUICE_INLINE double of(int i) const {
    return unit() * static_cast<double>(sums_of(i)[0]) / static_cast<double>(sums_of(i)[1]);
  }
};

void add_to_sums(const Grid& grid, const Means& means, const double* value, DeviceValue<Total>& largest) {
  find_largest(
      "grid::pockets::largest", grid, largest, KOKKOS_LAMBDA(int i) { return means.is_in_pocket(i) ? value[i] : 0; });
  largest.pointer();
  for_each_cell_in_turn(
      "grid::pockets::sum", grid, KOKKOS_LAMBDA(int i, Cell) {
        if (!means.is_in_pocket(i) || means.terms->largest == HUGE_VAL) return;
        add_atomically(means.sums_of(i)[0], static_cast<std::int64_t>(std::rint(value[i] / means.unit())));
        add_atomically(means.sums_of(i)[1], 1);
      });
}

void list_closed_roots(const DualArray<int>& roots, const Pockets::Test& is_in_pocket, Selection& selection,
                       DualArray<int>& cells) {
  const int* root = roots.read(MemorySpace::Device);
  selection.fill(
      "grid::pockets::list", roots.indices().end - 1, 1,
      KOKKOS_LAMBDA(int i, int) { return root[i + 1] == i + 1 && is_in_pocket(i); }, cells);
}

/// The part of a pocket that is connected on one rank.
struct Piece {
  double key;
  std::int64_t sum, count;
};

void copy_pieces(const DualArray<int>& cells, const double* key, std::int64_t* sums, DualArray<Piece>& pieces,
                 bool is_return) {
  const int* cell = cells.read(MemorySpace::Device);
  Piece* piece = pieces.write(MemorySpace::Device);
  for_each(
      "grid::pockets::pieces", cells.indices(), KOKKOS_LAMBDA(int k) {
        std::int64_t* own = sums + 2L * (cell[k] + 1);
        if (!is_return) piece[k] = {key[cell[k]], own[0], own[1]};
        own[0] = piece[k].sum;
        own[1] = piece[k].count;
      });
}

void subtract_means(const Grid& grid, const Means& means, double* value) {
  for_each_cell_in_turn(
      "grid::pockets::subtract", grid, KOKKOS_LAMBDA(int i, Cell) {
        if (means.is_in_pocket(i)) value[i] -= means.of(i);
      });
}

void find_highest_mean(const Grid& grid, const Means& means, int least_cells, DeviceValue<Total>& highest) {
  find_largest(
      "grid::pockets::highest", grid, highest, KOKKOS_LAMBDA(int i) {
        return means.is_in_pocket(i) && means.sums_of(i)[1] >= least_cells && means.of(i) > 0 ? means.of(i) : 0;
      });
}

}  // namespace detail

Pockets::Pockets(PoissonMatrix& matrix) : matrix_(matrix), keys_(matrix.grid().make_array("grid::pockets::keys")) {
  roots_.resize(keys_.size() + 1);
}

void Pockets::find() {
  const Grid& grid = matrix_.grid();
  detail::grow_forest(matrix_, roots_);
  detail::key_roots(grid, roots_, keys_);
  if (grid.is_divided()) join_ranks();
  flag_.set(0);
  detail::spread_keys(grid, roots_, keys_, flag_.pointer());
  exist_ = grid.is_divided() ? mpi::on_any_rank(flag_.get() != 0) : flag_.get() != 0;
  if (exist_ && grid.is_divided()) detail::list_closed_roots(roots_, test(), selection_, closed_roots_);
}

/// The highest key of a region travels one rank further in each round.
void Pockets::join_ranks() {
  do {
    detail::spread_keys(matrix_.grid(), roots_, keys_, flag_.pointer());
    matrix_.halo().fill(keys_);
    flag_.set(0);
    detail::hear_neighbours(matrix_, roots_, keys_, flag_.pointer());
  } while (mpi::on_any_rank(flag_.get() != 0));
}

detail::Means Pockets::add_up(const DualArray<double>& values) {
  const Grid& grid = matrix_.grid();
  sums_.resize_for_overwrite(roots_.size());
  clear_on_device(sums_);
  detail::Means means{roots_.read(MemorySpace::Device), test(), sums_.write(MemorySpace::Device), largest_.pointer(),
                      count_bits_of(grid)};
  detail::add_to_sums(grid, means, values.read(MemorySpace::Device), largest_);
  if (grid.is_divided()) merge_sums_of_ranks();
  return means;
}

void Pockets::merge_sums_of_ranks() {
  DualArray<detail::Piece> pieces("grid::pockets::pieces", closed_roots_.size());
  detail::copy_pieces(closed_roots_, test().keys, sums_.write(MemorySpace::Device), pieces, false);
  const std::span own(pieces.write(), pieces.size());
  std::map<double, detail::Piece> wholes;
  for (const detail::Piece& piece : mpi::gather(std::vector(own.begin(), own.end()))) {
    wholes[piece.key].sum += piece.sum;
    wholes[piece.key].count += piece.count;
  }
  for (detail::Piece& piece : own) piece = wholes[piece.key];
  detail::copy_pieces(closed_roots_, test().keys, sums_.write(MemorySpace::Device), pieces, true);
}

void Pockets::remove_means(DualArray<double>& values) {
  if (!exist_) return;
  const detail::Means means = add_up(values);
  detail::subtract_means(matrix_.grid(), means, values.write(MemorySpace::Device));
}

double Pockets::highest_mean(const DualArray<double>& values, int least_cells) {
  if (!exist_) return 0;
  detail::find_highest_mean(matrix_.grid(), add_up(values), least_cells, highest_);
  return highest_.get().largest;
}

}  // namespace sluice::grid
