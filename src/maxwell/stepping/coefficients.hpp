#pragma once

#include "grid/reals.hpp"
#include "maxwell/setup/edges.hpp"

namespace sluice::maxwell {

/// The edges of a block of cells in one array: all along x, then all along y, then all along z.
struct EdgeBlock {
  Block cells;

  SLUICE_INLINE int per_axis() const { return cells.empty() ? 0 : cells.size().x * cells.size().y * cells.size().z; }
  SLUICE_INLINE int count() const { return 3 * per_axis(); }
  SLUICE_INLINE int axis_of(int edge) const { return edge / per_axis(); }
  SLUICE_INLINE Cell cell_of(int edge) const { return cells.cell_at(edge % per_axis()); }
  SLUICE_INLINE int operator()(const Cell& cell, int axis) const { return axis * per_axis() + cells.position_of(cell); }
};

/// Matter that moves or changes, and takes the place of the fixed media. Every rank has all of it.
struct Load {
  EdgeBlock edges{};
  DualArray<double> fill{"maxwell::load::fill"};  ///< the share of the edge that it takes
  DualArray<double> permittivity{"maxwell::load::permittivity"}, loss_factor{"maxwell::load::loss_factor"};
};

struct CoefficientView {
  grid::ConstReals rows;
  const int* row_numbers;  ///< for each piece of each row
  Block own;
  int piece_bits;  ///< a piece has two to this power cells

  SLUICE_INLINE int pieces_in_row() const { return ((own.size().x - 1) >> piece_bits) + 1; }

  /// Of the gain along x. The other five follow at distances of a row's length.
  SLUICE_INLINE long place_of(const Cell& cell) const {
    const Cell offset = cell - own.lower, size = own.size();
    const int piece = (offset.y + size.y * offset.z) * pieces_in_row() + (offset.x >> piece_bits);
    return 6L * size.x * row_numbers[piece] + offset.x;
  }
  SLUICE_INLINE double gain(const Cell& cell, int axis) const {
    return rows[place_of(cell) + long{axis} * own.size().x];
  }
  SLUICE_INLINE double loss(const Cell& cell, int axis) const { return gain(cell, axis + 3); }
};

/// Turns the coefficients of an edge back into its permittivity at the signal's frequency. It is zero for metal.
struct Permittivity {
  double real = 0, imaginary = 0;

  Permittivity() = default;
  SLUICE_INLINE Permittivity(double gain, double loss, double courant, double step_angle) {
    if (gain == 0) return;
    real = courant * (1 - loss / 2) / gain;
    imaginary = courant * loss / (gain * step_angle);
  }
};

/// The gains and losses of a share's edges. Since rows that are alike share their memory, a sweep reads next to nothing
/// of them where the media are simple, and needs no table where they are not.
class Coefficients {
 public:
  Coefficients(const Plan& plan, const Block& own, const Edges& edges);

  CoefficientView view() const { return view_by(row_numbers_); }

  /// In place of the last one. The rows that it crosses get memory of their own.
  void set_load(const Load& load);

 private:
  CoefficientView view_by(const DualArray<int>& numbers) const {
    return {{rows_, MemorySpace::Device}, numbers.read(MemorySpace::Device), own_, piece_bits_};
  }

  const Plan& plan_;
  Block own_;
  int piece_bits_;
  DualBuffer rows_;
  std::size_t fixed_size_;
  DualArray<int> row_numbers_{"maxwell::row_numbers"}, fixed_row_numbers_{"maxwell::fixed_row_numbers"};
};

}  // namespace sluice::maxwell
