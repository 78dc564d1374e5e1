// What all elements share: their kinematics, total Lagrangian, and the call of the law at a quadrature point.
#pragma once

#include <type_traits>

#include "core/loops.hpp"
#include "solid/elements/element_loop.hpp"

namespace sluice::solid {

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
/// writes no results and feels no temperature.
template <class AnyLaw, int fixed_nodes, bool is_full, int capacity = (fixed_nodes > 0 ? fixed_nodes : 27)>
class ElementPoints {
 public:
  SLUICE_INLINE ElementPoints(const ElementJob& own_job, const AnyLaw& law, int own_element)
      : job(own_job), shapes(job.shapes), element(own_element), law_(law) {
    if constexpr (fixed_nodes > 0) shapes.node_count = fixed_nodes;
    nodes = job.nodes + static_cast<long>(element) * shapes.node_count;
    SLUICE_UNROLL
    for (int a = 0; a < shapes.node_count; ++a) {
      positions[a] = job.positions[nodes[a]];
      displacements[a] = job.displacements[nodes[a]];
    }
  }

  SLUICE_INLINE bool advances() const { return job.energies == nullptr && (!is_full || job.results == nullptr); }

  SLUICE_INLINE Vec3d gradient_of(int node, const Point& point) const {
    return shapes.slope(point.number, node) * point.to_cell;
  }

  SLUICE_INLINE Point at(int number) const {
    const double thickness = std::is_same_v<AnyLaw, NeoHookeMembrane> ? job.formulation.thickness : 0;
    const Mat3 jacobian = shapes.jacobian(number, positions, thickness), to_cell = inverse(jacobian);
    Mat3 change = shapes.derivative(number, displacements) * to_cell;
    Vec3d normal;
    if (thickness > 0) {  // the normal turns with the surface, and shrinks as that grows
      const Mat3 moved = jacobian + change * jacobian;
      const Vec3d area =
          1 / norm(cross(jacobian.column(0), jacobian.column(1))) * cross(moved.column(0), moved.column(1));
      normal = unit_vector(jacobian.column(2));
      change = change + outer(1 / dot(area, area) * area - normal, normal);
    }
    const bool is_linear = job.formulation.is_linear;
    const Mat3 gradient = is_linear ? Mat3::identity() : Mat3::identity() + change;
    const Sym strain = symmetric(is_linear ? change : change + 0.5 * (transposed(change) * change));
    return {number,
            (number < shapes.point_count ? shapes.weight(number) : 1) * determinant(jacobian),
            to_cell,
            gradient,
            {gradient, strain, job.time_step, normal}};
  }

  /// Returns the stress. It advances the history, notes faults, and writes the energy or the results.
  SLUICE_INLINE Sym respond(const Point& point, Tangent* tangent) const {
    const bool is_sound = determinant(point.gradient) > 0 && std::abs(point.seen.strain.trace()) < 1e10;
    if (!is_sound) raise_to(&job.faults->inverted, job.numbers[element]);
    const long place = static_cast<long>(element) * shapes.point_count + point.number;
    const bool is_heated = is_full && job.temperatures != nullptr;
    Deformation seen = point.seen;
    double temperature = 0, stretch = 1, plastic_strain = 0;
    if (is_heated) {
      for (int a = 0; a < shapes.node_count; ++a)
        temperature += shapes.value(point.number, a) * job.temperatures[nodes[a]];
      stretch = job.expansion.take_out(seen, temperature, job.formulation.is_linear);
    }
    Response response = call_law(seen, place, tangent, plastic_strain);
    if (is_heated) job.expansion.put_back(stretch, temperature, response, tangent);
    if (!response.has_converged && is_sound) raise_to(&job.faults->not_converged, job.numbers[element]);
    if (job.energies != nullptr) job.energies[element] += point.weight * response.energy;
    if constexpr (is_full) {
      if (job.results != nullptr) write_results(point, response, plastic_strain, job.results + place * result_count);
    }
    return response.stress;
  }

  const ElementJob& job;
  Shapes shapes;
  int element;
  const int* nodes;
  Vec3d positions[capacity], displacements[capacity];

 private:
  SLUICE_INLINE Response call_law(const Deformation& seen, long place, Tangent* tangent, double& plastic_strain) const {
    if constexpr (std::is_same_v<AnyLaw, Tissue>) {
      const long first = place * law_.history_size();
      return law_.respond(
          seen,
          {job.directions + place * law_.direction_count, job.activations + element * law_.active_count,
           job.history_before + first, advances() && job.takes_time ? job.history_after + first : nullptr},
          tangent);
    } else {
      using History = typename AnyLaw::History;
      History history{};
      if constexpr (history_size_of<AnyLaw> > 0) history = reinterpret_cast<const History*>(job.history_before)[place];
      const Response response = law_.respond(seen, history, tangent);
      if constexpr (history_size_of<AnyLaw> > 0) {
        if (advances()) reinterpret_cast<History*>(job.history_after)[place] = history;
        plastic_strain = history.accumulated;
      }
      return response;
    }
  }

  SLUICE_FUNCTION void write_results(const Point& point, const Response& response, double plastic_strain,
                                     double* results) const {
    const Deformation& seen = point.seen;
    const Sym cauchy = 1 / determinant(seen.gradient) * transformed(seen.gradient, response.stress);
    const Sym stress = job.measures.stress == StressKind::Cauchy ? cauchy : response.stress;
    Sym strain = seen.strain;
    if (job.measures.strain == StrainKind::Almansi) strain = transformed(transposed(inverse(seen.gradient)), strain);
    if (job.measures.strain == StrainKind::Logarithmic)
      strain = spectrum_of(strain).mapped([](double x) { return std::log1p(2 * x) / 2; });
    for (int k = 0; k < 6; ++k) {
      results[stress_result + k] = stress.v[k];
      results[strain_result + k] = strain.v[k];
    }
    results[mises_result] = std::sqrt(1.5 * contract(deviator(cauchy), deviator(cauchy)));
    results[plastic_result] = plastic_strain;
  }

  const AnyLaw& law_;
};

/// The change of the strain by one component of a node's displacement.
SLUICE_INLINE Sym strain_by(const Mat3& gradient, const Vec3d& node_gradient, int axis) {
  return symmetric(outer(gradient.row(axis), node_gradient));
}

}  // namespace sluice::solid
