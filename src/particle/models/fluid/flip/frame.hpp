#pragma once

// Where a particle is on the grid, and the weights with which it meets the cells and faces around it.

#include <cmath>

#include "grid/block.hpp"

namespace sluice::flip {

using grid::Block;
using grid::Cell;

/// A cell is so many particle spacings wide.
inline constexpr int spacings_per_cell = 2;

/// By so many a step may move a particle, so that it is still found to have met a wall.
inline constexpr double most_cells_a_step = 3;

/// Liquid is on the grid only so many cells from its sides, and walls one cell. Beyond that, liquid flies freely.
inline constexpr int liquid_margin = 3, solid_margin = 1;

SLUICE_INLINE double clamped(double value, double lowest, double highest) {
  return value > lowest ? (value < highest ? value : highest) : lowest;  // NaN becomes the lowest
}

/// A cell, and the place within it from 0 to 1.
struct Spot {
  Cell cell;
  Vec3d within;
};

/// Up to eight entries of an array, with weights that are products of two along each axis.
struct Corners {
  int first;
  Cell stride;
  Vec3d lower;  ///< the weight of the first entry along each axis

  /// It passes over entries without weight.
  template <class Visit>
  SLUICE_INLINE void for_each(const Visit& visit) const {
    SLUICE_UNROLL
    for (int k = 0; k < 8; ++k) {
      const Cell up{k & 1, k >> 1 & 1, k >> 2};
      const double weight = (up.x != 0 ? 1 - lower.x : lower.x) * (up.y != 0 ? 1 - lower.y : lower.y) *
                            (up.z != 0 ? 1 - lower.z : lower.z);
      if (weight > 0) visit(first + dot(up, stride), weight);
    }
  }
};

/// The quadratic B-spline, at the middle entry and at those before and behind it.
struct Spline {
  double weights[3];

  /// `within` is the place in the middle one.
  static SLUICE_INLINE Spline at(double within, bool is_flat = false) {
    if (is_flat) return {{0, 1, 0}};
    return {{(1 - within) * (1 - within) / 2, 0.5 + within * (1 - within), within * within / 2}};
  }
};

/// A block of the endless lattice of cells that starts at `origin`. Its own cells are counted from zero.
struct Frame {
  Vec3d origin;
  double size = 1;  ///< of a cell
  Vec3<bool> is_flat{}, is_periodic{};
  Cell first{}, cells{1, 1, 1};
  grid::Indexing index{};

  SLUICE_INLINE int dimension() const { return 3 - int{is_flat.x} - int{is_flat.y} - int{is_flat.z}; }
  /// The share of a cell that a particle fills.
  SLUICE_INLINE double particle_share() const { return 1.0 / (1 << dimension()); }

  /// In cells. Along a flat axis everything is in the middle of the one cell.
  SLUICE_INLINE Vec3d place_of(const Vec3d& x) const {
    constexpr double farthest = 1 << 29;
    const double inverse = 1 / size;
    Vec3d place;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      place[axis] =
          is_flat[axis] ? 0.5 : clamped((x[axis] - origin[axis]) * inverse, -farthest, farthest) - first[axis];
    return place;
  }

  SLUICE_INLINE Spot locate(const Vec3d& x) const {
    const Vec3d place = place_of(x);
    Spot spot;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double below = std::floor(is_periodic[axis] ? clamped(place[axis], 0, cells[axis] - 0.5) : place[axis]);
      spot.cell[axis] = static_cast<int>(below);
      spot.within[axis] = place[axis] - below;
    }
    return spot;
  }

  SLUICE_INLINE bool holds(const Cell& cell, int margin) const {
    bool is_inside = true;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      is_inside &= is_flat[axis] || is_periodic[axis] || (cell[axis] >= margin && cell[axis] < cells[axis] - margin);
    return is_inside;
  }

  /// The centres of cells around a spot, with the weights of linear interpolation.
  SLUICE_INLINE Corners centres_around(const Spot& spot) const {
    Corners corners{index(spot.cell), index.stride, {}};
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_low = spot.within[axis] < 0.5;
      corners.first -= is_low ? index.stride[axis] : 0;
      corners.lower[axis] = (is_low ? 0.5 : 1.5) - spot.within[axis];
    }
    return corners;
  }

  /// The faces across an axis, each with the share of a particle's cube that lies in the cube of a cell around it.
  SLUICE_INLINE Corners faces_under(const Spot& spot, int across) const {
    Corners corners{index(spot.cell), index.stride, {}};
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double start = spot.within[axis] + (axis == across ? 0.25 : -0.25), below = std::floor(start);
      corners.first += static_cast<int>(below) * index.stride[axis];
      corners.lower[axis] = clamped(spacings_per_cell * (below + 1 - start), 0, 1);
    }
    return corners;
  }
};

}  // namespace sluice::flip
