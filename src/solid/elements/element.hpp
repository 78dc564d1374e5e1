// The element of displacements alone, plain or with F-bar, for all cells and laws.
#pragma once

#include "core/simd/team.hpp"
#include "solid/elements/element_points.hpp"

namespace sluice::solid {

/// The parameters are those of ElementPoints. Unless it `is_full`, it finds only forces.
template <class AnyLaw, int fixed_nodes, bool is_full>
class Element {
 public:
  SLUICE_INLINE Element(const ElementJob& job, const AnyLaw& law, int element)
      : job_(job), points_(job, law, element) {}

  SLUICE_INLINE void evaluate(const Team& team = {}) {
    const Shapes& shapes = points_.shapes;
    if (job_.formulation.is_f_bar) centre_ = points_.at(shapes.centre());
    if constexpr (is_full) find_entries();
    SLUICE_ROLLED
    for (int number = team.member(); number < shapes.point_count; number += team.size()) add_point(number);
    SLUICE_UNROLL
    for (int a = 0; a < shapes.node_count; ++a) {
      const Vec3d force = team.sum_of<double>(forces_[a]);
      if (team.leads()) job_.forces[static_cast<long>(points_.element) * shapes.node_count + a] = force;
    }
  }

 private:
  static constexpr int capacity = fixed_nodes > 0 ? fixed_nodes : 27;

  SLUICE_INLINE bool assembles() const { return job_.matrix.values != nullptr; }
  SLUICE_INLINE bool stores_tangents() const { return job_.point_tangents.values != nullptr; }

  SLUICE_INLINE void add_point(int number) {
    Point point = points_.at(number);
    if (job_.formulation.is_f_bar) {
      point.bar = std::cbrt(determinant(centre_.gradient) / determinant(point.gradient));
      point.seen.gradient = point.bar * point.gradient;
      point.seen.strain = point.bar * point.bar * point.seen.strain + (point.bar * point.bar - 1) / 2 * Sym::identity();
    }
    Tangent tangent;
    const Sym stress = points_.respond(point, is_full && (assembles() || stores_tangents()) ? &tangent : nullptr);
    const Mat3 traction = point.weight / point.bar * (point.gradient * stress.full() * transposed(point.to_cell));
    SLUICE_UNROLL
    for (int a = 0; a < points_.shapes.node_count; ++a) forces_[a] += traction * points_.shapes.slope(number, a);
    if constexpr (is_full) {
      if (assembles()) add_stiffness(point, stress, tangent);
      if (stores_tangents()) store_tangent(point, stress, tangent);
    }
  }

  SLUICE_FUNCTION void find_entries() {
    const int* nodes = points_.nodes;
    for (int a = 0; a < points_.shapes.node_count && assembles(); ++a) {
      for (int b = 0; b < points_.shapes.node_count && nodes[a] < job_.matrix.row_count; ++b)
        entries_[a][b] = job_.matrix.find(nodes[a], nodes[b]);
    }
  }

  SLUICE_FUNCTION void add_stiffness(const Point& point, const Sym& stress, const Tangent& tangent) const {
    const double weight = job_.stiffness_factor * point.weight, bar = point.bar;
    const bool is_bar = job_.formulation.is_f_bar;
    const Sym by_volume = is_bar ? 1.0 / 3 * (1 / bar * (tangent * point.seen.metric() - stress)) : Sym{};
    Vec3d gradients[capacity];
    for (int a = 0; a < points_.shapes.node_count; ++a) gradients[a] = points_.gradient_of(a, point);
    for (int b = 0; b < points_.shapes.node_count; ++b) {
      const Vec3d swelling =
          is_bar ? points_.gradient_of(b, centre_) * inverse(centre_.gradient) - gradients[b] * inverse(point.gradient)
                 : Vec3d{};
      const Vec3d pull = job_.formulation.is_linear ? Vec3d{} : weight / bar * (stress.full() * gradients[b]);
      // Row r of the block of nodes a and b is the gradient of a times by_row[r].
      Mat3 by_row[3];
      for (int axis = 0; axis < 3; ++axis) {
        const Mat3 traction =
            weight *
            (point.gradient *
             (bar * (tangent * strain_by(point.gradient, gradients[b], axis)) + swelling[axis] * by_volume).full());
        for (int k = 0; k < 9; ++k)
          by_row[k / 3].m[k % 3][axis] = traction.m[k / 3][k % 3] + (k / 3 == axis ? pull[k % 3] : 0);
      }
      for (int a = 0; a < points_.shapes.node_count; ++a) {
        if (points_.nodes[a] >= job_.matrix.row_count) continue;
        job_.matrix.add(entries_[a][b],
                        from_rows(gradients[a] * by_row[0], gradients[a] * by_row[1], gradients[a] * by_row[2]));
      }
    }
  }

  /// The same for a node whose slope is 1 along one of the cell's coordinates.
  SLUICE_FUNCTION void store_tangent(const Point& point, const Sym& stress, const Tangent& tangent) const {
    const Mat3 to_flux = job_.stiffness_factor * point.weight * transposed(point.to_cell);
    for (int along = 0; along < 3; ++along) {
      const Vec3d gradient = point.to_cell.row(along);
      const Vec3d pull = job_.formulation.is_linear ? Vec3d{} : (stress.full() * gradient) * to_flux;
      for (int axis = 0; axis < 3; ++axis) {
        const Mat3 flux = point.gradient * (tangent * strain_by(point.gradient, gradient, axis)).full() * to_flux;
        for (int k = 0; k < 9; ++k)
          job_.point_tangents.set(points_.element, point.number, k, 3 * axis + along,
                                  flux.m[k / 3][k % 3] + (k / 3 == axis ? pull[k % 3] : 0));
      }
    }
  }

  const ElementJob& job_;
  ElementPoints<AnyLaw, fixed_nodes, is_full> points_;
  Vec3d forces_[capacity];
  Point centre_{};
  int entries_[is_full ? capacity : 1][is_full ? capacity : 1];
};

}  // namespace sluice::solid
