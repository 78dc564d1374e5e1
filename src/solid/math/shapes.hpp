#pragma once

#include <cstdint>
#include <vector>

#include "core/mesh/reference_cell.hpp"
#include "solid/math/tensors.hpp"
#include "solvers/element_operator.hpp"

namespace sluice::solid {

/// The shape functions of a cell at some points. For each point, the table has a row with its weight and place, and
/// then one for each node with the function's value and slopes.
struct Shapes {
  struct Row {
    double number;
    Vec3d vector;
  };

  const Row* table;
  int node_count, point_count;

  SLUICE_INLINE double weight(int point) const { return table[point * (node_count + 1)].number; }
  SLUICE_INLINE Vec3d place(int point) const { return table[point * (node_count + 1)].vector; }
  SLUICE_INLINE double value(int point, int node) const { return table[point * (node_count + 1) + 1 + node].number; }
  SLUICE_INLINE Vec3d slope(int point, int node) const { return table[point * (node_count + 1) + 1 + node].vector; }

  /// How much of a point's mass a node gets if that is lumped. A TET10 or HEX20 that `scales_diagonal` shares it out as
  /// the diagonal of its consistent mass does (Hinton, Rock & Zienkiewicz 1976).
  SLUICE_INLINE double share(int point, int node, bool scales_diagonal) const {
    if (!scales_diagonal) return value(point, node);
    return node_count == 10 ? (node < 4 ? 6.0 : 32.0) / 216 : (node < 8 ? 7.0 : 16.0) / 248;
  }

  /// It follows the last point.
  SLUICE_INLINE int centre() const { return point_count; }

  /// The derivative of a field by the cell's own coordinates. Measuring from the first node saves digits far from the
  /// origin.
  SLUICE_INLINE Mat3 derivative(int point, const Vec3d* at_nodes) const {
    Mat3 sum;
    SLUICE_UNROLL
    for (int a = 1; a < node_count; ++a) sum = sum + outer(at_nodes[a] - at_nodes[0], slope(point, a));
    return sum;
  }

  /// The same of the position. For a surface, the third coordinate runs across the thickness.
  SLUICE_INLINE Mat3 jacobian(int point, const Vec3d* positions, double thickness) const {
    const Mat3 sum = derivative(point, positions);
    return thickness > 0 ? sum + outer(thickness * unit_vector(cross(sum.column(0), sum.column(1))), {0, 0, 1}) : sum;
  }
};

/// The length, area or volume that so many tangents span, or 1 for none.
SLUICE_INLINE double size_of(const Mat3& tangents, int dimension) {
  if (dimension < 2) return dimension == 0 ? 1 : norm(tangents.column(0));
  return dimension == 2 ? norm(cross(tangents.column(0), tangents.column(1))) : determinant(tangents);
}

enum class Points : std::uint8_t { OfStiffness, OfMass, AtNodes };

class ShapeTable {
 public:
  /// Lines and faces have one rule for everything. Further places follow the centre.
  ShapeTable(const ReferenceCell& cell, Points points, const std::vector<Vec3d>& more = {});

  const std::vector<Shapes::Row>& rows() const { return rows_; }

  /// On the host, or with a copy of the rows elsewhere.
  Shapes view(const Shapes::Row* copy = nullptr) const {
    return {copy != nullptr ? copy : rows_.data(), node_count_, point_count_};
  }

 private:
  std::vector<Shapes::Row> rows_;
  int node_count_, point_count_;
};

/// Quadratic volumes at the points of the stiffness, as the solvers want them. The nodes must outlive it.
solvers::CellBlock cell_block_of(const ReferenceCell& cell, const std::vector<int>& nodes, bool is_symmetric);

/// For each node, the factors on the values at the points of the stiffness, by the polynomial through them.
std::vector<std::vector<double>> extrapolation_to_nodes(const ReferenceCell& cell, bool follows_4c);

}  // namespace sluice::solid
