#pragma once

// The one element, total Lagrangian, for all cells and laws.

#include "core/loops.hpp"
#include "core/simd/team.hpp"
#include "solid/elements/element_loop.hpp"

namespace sluice::solid::detail {

/// A quadrature point as the displacements make it.
struct Point {
  int number;
  double weight;     ///< its volume at rest
  Mat3 to_cell;      ///< the inverse of the Jacobian
  Mat3 gradient;     ///< the identity under linear kinematics
  Deformation seen;  ///< by the material
  double bar = 1;    ///< the factor of F-bar
};

/// `fixed_nodes` is zero, or lets the compiler keep an element of so many nodes in registers. Unless it `is_full`, it
/// finds only forces, and has no enhancement.
template <class AnyLaw, int fixed_nodes, bool is_full>
class Element {
 public:
  SLUICE_INLINE Element(const ElementJob& job, const AnyLaw& law, int element)
      : job_(job), law_(law), shapes_(job.shapes), element_(element) {
    if constexpr (fixed_nodes > 0) shapes_.node_count = fixed_nodes;
    nodes_ = job.nodes + static_cast<long>(element) * shapes_.node_count;
    SLUICE_UNROLL
    for (int a = 0; a < shapes_.node_count; ++a) {
      positions_[a] = job.positions[nodes_[a]];
      displacements_[a] = job.displacements[nodes_[a]];
    }
  }

  SLUICE_INLINE void evaluate(const Team& team = {}) {
    if (job_.formulation.technology != Technology::None) centre_ = point_at(shapes_.centre());
    if constexpr (is_full) prepare_full();
    SLUICE_ROLLED
    for (int number = team.member(); number < shapes_.point_count; number += team.size()) add_point(number);
    if constexpr (is_full) {
      if (is_enhanced() && advances()) eliminate_enhancement();
    }
    SLUICE_UNROLL
    for (int a = 0; a < shapes_.node_count; ++a) {
      const Vec3d force = team.sum_of<double>(forces_[a]);
      if (team.leads()) job_.forces[static_cast<long>(element_) * shapes_.node_count + a] = force;
    }
  }

 private:
  static constexpr int capacity = fixed_nodes > 0 ? fixed_nodes : 27, history_size = history_size_of<AnyLaw>;
  static constexpr int modes = Enhancement::modes, unknowns = Enhancement::unknowns;

  SLUICE_INLINE bool is_enhanced() const { return is_full && job_.formulation.technology == Technology::Enhanced; }
  SLUICE_INLINE bool advances() const { return job_.energies == nullptr && (!is_full || job_.results == nullptr); }
  SLUICE_INLINE bool assembles() const { return job_.matrix.values != nullptr; }
  SLUICE_INLINE bool stores_tangents() const { return job_.point_tangents.values != nullptr; }
  SLUICE_INLINE Vec3d gradient_of(int node, const Point& point) const {
    return shapes_.slope(point.number, node) * point.to_cell;
  }

  SLUICE_INLINE Point point_at(int number) const {
    const double thickness = std::is_same_v<AnyLaw, NeoHookeMembrane> ? job_.formulation.thickness : 0;
    const Mat3 jacobian = shapes_.jacobian(number, positions_, thickness), to_cell = inverse(jacobian);
    Mat3 change = shapes_.derivative(number, displacements_) * to_cell;
    Vec3d normal;
    if (thickness > 0) {  // the normal turns with the surface, and shrinks as that grows
      const Mat3 moved = jacobian + change * jacobian;
      const Vec3d area =
          1 / norm(cross(jacobian.column(0), jacobian.column(1))) * cross(moved.column(0), moved.column(1));
      normal = unit_vector(jacobian.column(2));
      change = change + outer(1 / dot(area, area) * area - normal, normal);
    }
    const bool is_linear = job_.formulation.is_linear;
    const Mat3 gradient = is_linear ? Mat3::identity() : Mat3::identity() + change;
    const Sym strain = symmetric(is_linear ? change : change + 0.5 * (transposed(change) * change));
    return {number,
            (number < shapes_.point_count ? shapes_.weight(number) : 1) * determinant(jacobian),
            to_cell,
            gradient,
            {gradient, strain, job_.time_step, normal}};
  }

  SLUICE_INLINE void add_point(int number) {
    Point point = point_at(number);
    const double volume = determinant(point.gradient);
    const bool is_sound = volume > 0 && std::abs(point.seen.strain.trace()) < 1e10;
    if (!is_sound) raise_to(&job_.faults->inverted, job_.numbers[element_]);
    if (job_.formulation.technology == Technology::FBar) {
      point.bar = std::cbrt(determinant(centre_.gradient) / volume);
      point.seen.gradient = point.bar * point.gradient;
      point.seen.strain = point.bar * point.bar * point.seen.strain + (point.bar * point.bar - 1) / 2 * Sym::identity();
    }
    if constexpr (is_full) {
      if (is_enhanced()) enhance(point);
    }

    const long place = static_cast<long>(element_) * shapes_.point_count + number;
    typename AnyLaw::History history{};
    if constexpr (history_size > 0)
      history = reinterpret_cast<const typename AnyLaw::History*>(job_.history_before)[place];
    Tangent tangent;
    const bool needs_tangent = is_full && (assembles() || stores_tangents() || is_enhanced());
    const Response response = law_.respond(point.seen, history, needs_tangent ? &tangent : nullptr);
    if (!response.has_converged && is_sound) raise_to(&job_.faults->not_converged, job_.numbers[element_]);
    if (job_.energies != nullptr) job_.energies[element_] += point.weight * response.energy;
    double plastic_strain = 0;
    if constexpr (history_size > 0) {
      if (advances()) reinterpret_cast<typename AnyLaw::History*>(job_.history_after)[place] = history;
      plastic_strain = history.accumulated;
    }

    const Mat3 traction =
        point.weight / point.bar * (point.gradient * response.stress.full() * transposed(point.to_cell));
    SLUICE_UNROLL
    for (int a = 0; a < shapes_.node_count; ++a) forces_[a] += traction * shapes_.slope(number, a);
    if constexpr (is_full) {
      if (assembles()) add_stiffness(point, response.stress, tangent);
      if (stores_tangents()) store_tangent(point, response.stress, tangent);
      if (is_enhanced()) add_enhancement(point, response.stress, tangent);
      if (job_.results != nullptr) write_results(point, response, plastic_strain, job_.results + place * result_count);
    }
  }

  SLUICE_FUNCTION void prepare_full() {
    if (is_enhanced()) {
      full_.sums = {};
      if (advances()) job_.enhancements[element_].follow(displacements_);
    }
    for (int a = 0; a < shapes_.node_count && assembles(); ++a) {
      for (int b = 0; b < shapes_.node_count && nodes_[a] < job_.matrix.row_count; ++b)
        full_.entries[a][b] = job_.matrix.find(nodes_[a], nodes_[b]);
    }
  }

  /// The change of the strain by one component of a node's displacement.
  static SLUICE_INLINE Sym strain_by(const Point& point, const Vec3d& node_gradient, int axis) {
    return symmetric(outer(point.gradient.row(axis), node_gradient));
  }

  SLUICE_FUNCTION void add_stiffness(const Point& point, const Sym& stress, const Tangent& tangent) const {
    const double weight = job_.stiffness_factor * point.weight, bar = point.bar;
    const bool is_bar = job_.formulation.technology == Technology::FBar;
    const Sym by_volume = is_bar ? 1.0 / 3 * (1 / bar * (tangent * point.seen.metric() - stress)) : Sym{};
    Vec3d gradients[capacity];
    for (int a = 0; a < shapes_.node_count; ++a) gradients[a] = gradient_of(a, point);
    for (int b = 0; b < shapes_.node_count; ++b) {
      const Vec3d swelling =
          is_bar ? gradient_of(b, centre_) * inverse(centre_.gradient) - gradients[b] * inverse(point.gradient)
                 : Vec3d{};
      const Vec3d pull = job_.formulation.is_linear ? Vec3d{} : weight / bar * (stress.full() * gradients[b]);
      // Row r of the block of nodes a and b is the gradient of a times by_row[r].
      Mat3 by_row[3];
      for (int axis = 0; axis < 3; ++axis) {
        const Mat3 traction =
            weight * (point.gradient *
                      (bar * (tangent * strain_by(point, gradients[b], axis)) + swelling[axis] * by_volume).full());
        for (int k = 0; k < 9; ++k)
          by_row[k / 3].m[k % 3][axis] = traction.m[k / 3][k % 3] + (k / 3 == axis ? pull[k % 3] : 0);
      }
      for (int a = 0; a < shapes_.node_count; ++a) {
        if (nodes_[a] >= job_.matrix.row_count) continue;
        job_.matrix.add(full_.entries[a][b],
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
        const Mat3 flux = point.gradient * (tangent * strain_by(point, gradient, axis)).full() * to_flux;
        for (int k = 0; k < 9; ++k)
          job_.point_tangents.set(element_, point.number, k, 3 * axis + along,
                                  flux.m[k / 3][k % 3] + (k / 3 == axis ? pull[k % 3] : 0));
      }
    }
  }

  SLUICE_FUNCTION void enhance(Point& point) {
    const double factor = centre_.weight * shapes_.weight(point.number) / point.weight;
    for (int m = 0; m < modes; ++m) {
      full_.modes[m] =
          factor * transformed(transposed(centre_.to_cell), Enhancement::mode(m, shapes_.place(point.number)));
      point.seen.strain = point.seen.strain + job_.enhancements[element_].amplitudes[m] * full_.modes[m];
    }
    if (!job_.formulation.is_linear && (history_size > 0 || job_.results != nullptr))
      point.seen.gradient = with_strain(point.gradient, point.seen.strain);
  }

  SLUICE_FUNCTION void add_enhancement(const Point& point, const Sym& stress, const Tangent& tangent) {
    EnhancementSums& sums = full_.sums;
    Sym stress_by[modes];
    for (int m = 0; m < modes; ++m) stress_by[m] = point.weight * (tangent * full_.modes[m]);
    for (int m = 0; m < modes; ++m) {
      for (int n = 0; n < modes; ++n) sums.equations[m][n] += contract(full_.modes[m], stress_by[n]);
      sums.equations[m][modes + unknowns] += point.weight * contract(full_.modes[m], stress);
    }
    for (int k = 0; k < unknowns; ++k) {
      const Sym strain = strain_by(point, gradient_of(k / 3, point), k % 3),
                response = point.weight * (tangent * strain);
      for (int m = 0; m < modes; ++m) {
        sums.equations[m][modes + k] += contract(full_.modes[m], response);
        sums.forces_by_amplitudes[k][m] += contract(strain, stress_by[m]);
      }
    }
  }

  SLUICE_FUNCTION void eliminate_enhancement() {
    EnhancementSums& sums = full_.sums;
    solve_in_place(sums.equations, modes, EnhancementSums::width);
    for (int m = 0; m < modes; ++m) {
      for (int k = 0; k <= unknowns; ++k) job_.enhancements[element_].condensed[m][k] = sums.equations[m][modes + k];
    }
    const auto relief = [&](int row, int column) {
      double sum = 0;
      for (int m = 0; m < modes; ++m) sum += sums.forces_by_amplitudes[row][m] * sums.equations[m][modes + column];
      return sum;
    };
    for (int a = 0; a < unknowns / 3; ++a) {
      for (int axis = 0; axis < 3; ++axis) forces_[a][axis] -= relief(3 * a + axis, unknowns);
      for (int b = 0; b < unknowns / 3 && assembles() && nodes_[a] < job_.matrix.row_count; ++b) {
        Mat3 block;
        for (int k = 0; k < 9; ++k) block.m[k / 3][k % 3] = relief(3 * a + k / 3, 3 * b + k % 3);
        job_.matrix.add(full_.entries[a][b], -job_.stiffness_factor * block);
      }
    }
  }

  SLUICE_FUNCTION void write_results(const Point& point, const Response& response, double plastic_strain,
                                     double* results) const {
    const Deformation& seen = point.seen;
    const Sym cauchy = 1 / determinant(seen.gradient) * transformed(seen.gradient, response.stress);
    const Sym stress = job_.measures.stress == StressKind::Cauchy ? cauchy : response.stress;
    Sym strain = seen.strain;
    if (job_.measures.strain == StrainKind::Almansi) strain = transformed(transposed(inverse(seen.gradient)), strain);
    if (job_.measures.strain == StrainKind::Logarithmic)
      strain = spectrum_of(strain).mapped([](double x) { return std::log1p(2 * x) / 2; });
    for (int k = 0; k < 6; ++k) {
      results[stress_result + k] = stress.v[k];
      results[strain_result + k] = strain.v[k];
    }
    results[mises_result] = std::sqrt(1.5 * contract(deviator(cauchy), deviator(cauchy)));
    results[plastic_result] = plastic_strain;
  }

  struct Full {
    int entries[capacity][capacity];
    Sym modes[Enhancement::modes];
    EnhancementSums sums;
  };

  const ElementJob& job_;
  const AnyLaw& law_;
  Shapes shapes_;
  int element_;
  const int* nodes_;
  Vec3d positions_[capacity], displacements_[capacity], forces_[capacity];
  Point centre_{};
  std::conditional_t<is_full, Full, NoHistory> full_;
};

}  // namespace sluice::solid::detail
