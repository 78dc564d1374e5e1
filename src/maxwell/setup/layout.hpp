#pragma once

#include "grid/grid.hpp"
#include "maxwell/input/settings.hpp"

namespace sluice::maxwell {

using grid::Block;
using grid::Cell;

inline Cell unit(int axis) { return {axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0}; }

/// Where a component lies in its cell, in half cells. Components 0 to 2 are those of E, on the lower edges, and 3 to 5
/// those of H, on the lower faces.
inline Cell stagger_of(int component) { return component < 3 ? unit(component) : Cell{1, 1, 1} - unit(component - 3); }

/// The cells of the grid. Around the user's domain lie a margin, in which waves are launched, and the absorbing layers.
struct Layout {
  grid::Shape shape;
  Box given;  ///< the domain as the input has it
  Block domain;
  Block open;  ///< the domain with its margin
  std::array<Side, 6> sides{};
  int dimension = 0;
  double courant = 0, time_step = 0;

  /// `layers` is zero on a side that gets neither those nor a margin.
  Layout(const Settings& settings, double spacing, const std::array<int, 6>& layers, int margin);

  double spacing() const { return shape.spacing; }
  bool is_flat(int axis) const { return shape.cells[axis] == 1; }
  bool absorbs(int face) const { return !is_flat(face / 2) && sides[face] == Side::Absorbing; }
  int layers(int face) const {
    return face % 2 == 0 ? open.lower[face / 2] : shape.cells[face / 2] - open.upper[face / 2];
  }
  static int plane_of(const Block& block, int face) { return (face % 2 == 0 ? block.lower : block.upper)[face / 2]; }

  /// Between metres and cells from the grid's corner. Along a flat axis everything is in the middle of the cell.
  Vec3d position_of(Vec3d in_cells) const;
  Vec3d in_cells(const Vec3d& position) const;
  Vec3d position_of(const Cell& cell, int component) const {
    return position_of(convert<double>(cell) + 0.5 * stagger_of(component));
  }
  Box box_of(const Block& block) const {
    return {position_of(convert<double>(block.lower)), position_of(convert<double>(block.upper))};
  }
  /// Between the planes of nodes that are nearest to its sides, within the domain.
  Block nearest_block(const Box& box) const;
  bool holds(const Vec3d& position) const;

  /// Brings the image of a cell back across periodic sides.
  Cell wrapped(Cell cell) const;

  /// Of a cell. In 1D and 2D they are per length along the flat axes.
  double face_area() const { return std::pow(spacing(), dimension - 1); }
  double volume() const { return std::pow(spacing(), dimension); }
};

}  // namespace sluice::maxwell
