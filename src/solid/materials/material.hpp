#pragma once

#include <variant>

#include "core/function/function.hpp"
#include "solid/materials/hyperelastic.hpp"

namespace sluice::solid {

using Law = std::variant<StVenantKirchhoff, NeoHooke, Hyperelastic, NeoHookeMembrane, SmallStrainPlasticity,
                         HenckyPlasticity, SimoPlasticity>;

/// In doubles, for each quadrature point.
template <class AnyLaw>
// NOLINTNEXTLINE(bugprone-sizeof-expression): an empty history rounds down to none
inline constexpr int history_size_of = sizeof(typename AnyLaw::History) / sizeof(double);

inline int history_size(const Law& law) {
  return std::visit([]<class AnyLaw>(const AnyLaw&) { return history_size_of<AnyLaw>; }, law);
}

inline Elasticity stiffness_of(const Law& law) {
  return std::visit([](const auto& own) { return own.stiffness(); }, law);
}

/// The part of an entry of MATERIALS that concerns solids.
struct Material {
  int number = 0;
  std::optional<Law> law;
  double density = 0;
  std::optional<Summand> summand;  ///< if it is one
  std::vector<int> summands;
  int hardening_function = 0;
  std::vector<std::string> thermal_keys;  ///< those that make it depend on a temperature
  input::Origin origin;                   ///< of the keys of the law
};

/// Declares the laws among the keys of an entry.
void declare_laws(input::Keys& keys, Material& material);

/// Makes the tolerance of a plastic law a share of its stiffness, unless the input gives one.
void scale_tolerance(Material& material);

/// The one of this number, with its summands put in. A mistake is an InputError at the place or in the material.
Material complete_material(const std::vector<Material>& materials, int number, const Place& named_at);

}  // namespace sluice::solid
