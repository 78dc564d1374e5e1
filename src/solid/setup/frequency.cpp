#include "solid/setup/frequency.hpp"

#include "core/loops.hpp"

namespace sluice::solid {

FrequencyBound frequency_bound_of(const Material& material, const Formulation& formulation) {
  const Law& law = *material.law;
  const Elasticity elasticity = stiffness_of(law);
  FrequencyBound bound{formulation, elasticity.lame(), elasticity.shear(), material.density};
  bound.stiffens_with_stretch = std::holds_alternative<StVenantKirchhoff>(law);
  if (std::holds_alternative<SimoPlasticity>(law)) bound.volume_exponent = 2;
  if (std::holds_alternative<HenckyPlasticity>(law)) bound.volume_exponent = -1;
  if (std::holds_alternative<NeoHookeMembrane>(law)) bound.volume_exponent = -2;  // of its area
  if (const auto* rubber = std::get_if<NeoHooke>(&law)) {
    for (int k = 0; k < rubber->part_count; ++k)
      bound.volume_exponent = std::min(bound.volume_exponent, -rubber->parts[k].lame() / rubber->parts[k].shear());
  }
  if (const auto* rubber = std::get_if<Hyperelastic>(&law)) bound.tissue.matrix = *rubber;
  if (const auto* tissue = std::get_if<Tissue>(&law)) bound.tissue = *tissue;
  return bound;
}

double find_highest_frequency(const FrequencyBound& bound, const Shapes& shapes, int element_count, const int* nodes,
                              const Vec3d* positions, const Vec3d* displacements, const Vec3d* directions,
                              double at_rest) {
  // Up to about this strain an element stays within the slack of its bound, and most elements of most runs do.
  constexpr double negligible_strain = 0.02;
  const double shortest_length = 2 * std::sqrt((bound.lame + 2 * bound.shear) / bound.density) / at_rest;
  const double negligible_move =
      bound.tissue.matrix.count > 0 ? 0 : negligible_strain * shortest_length / std::max(1.0, -bound.volume_exponent);
  const auto body = KOKKOS_LAMBDA(int element, double* largest) {
    const int* own = nodes + static_cast<long>(element) * shapes.node_count;
    double squared_move = 0;
    for (int a = 1; a < shapes.node_count; ++a) {
      const Vec3d move = displacements[own[a]] - displacements[own[0]];
      squared_move = std::fmax(squared_move, dot(move, move));
    }
    if (squared_move < negligible_move * negligible_move) return;
    Vec3d unmoved[27], moved[27];
    for (int a = 0; a < shapes.node_count; ++a) {
      unmoved[a] = positions[own[a]];
      moved[a] = unmoved[a] + displacements[own[a]];
    }
    *largest = std::fmax(*largest, bound.squared(shapes, unmoved, moved,
                                                 directions + static_cast<long>(element) * shapes.point_count *
                                                                  bound.tissue.direction_count));
  };
  return std::sqrt(std::max(find_largest<1, double>("solid::elements::frequency", {0, element_count}, body)[0], 0.0));
}

}  // namespace sluice::solid
