#include "solid/elements/frequency.hpp"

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
  return bound;
}

double find_highest_frequency(const FrequencyBound& bound, const Shapes& shapes, int element_count, const int* nodes,
                              const Vec3d* positions, const Vec3d* displacements) {
  const auto body = KOKKOS_LAMBDA(int element, double* largest) {
    Vec3d at_rest[27], moved[27];
    for (int a = 0; a < shapes.node_count; ++a) {
      const int node = nodes[static_cast<long>(element) * shapes.node_count + a];
      at_rest[a] = positions[node];
      moved[a] = positions[node] + displacements[node];
    }
    *largest = std::fmax(*largest, bound.squared(shapes, at_rest, moved));
  };
  return std::sqrt(std::max(find_largest<1, double>("solid::elements::frequency", {0, element_count}, body)[0], 0.0));
}

}  // namespace sluice::solid
