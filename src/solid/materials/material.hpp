#pragma once

#include <variant>

#include "core/function/function.hpp"
#include "solid/materials/expansion.hpp"
#include "solid/materials/tissue.hpp"

namespace sluice::solid {

using Law = std::variant<StVenantKirchhoff, NeoHooke, Hyperelastic, Tissue, NeoHookeMembrane, SmallStrainPlasticity,
                         HenckyPlasticity, SimoPlasticity>;

/// In doubles, for each quadrature point.
template <class AnyLaw>
// NOLINTNEXTLINE(bugprone-sizeof-expression): an empty history rounds down to none
inline constexpr int history_size_of = sizeof(typename AnyLaw::History) / sizeof(double);

inline int history_size(const Law& law) {
  if (const auto* tissue = std::get_if<Tissue>(&law)) return tissue->history_size();
  return std::visit([]<class AnyLaw>(const AnyLaw&) { return history_size_of<AnyLaw>; }, law);
}

inline bool is_plastic(const Law& law) { return history_size(law) > 0 && !std::holds_alternative<Tissue>(law); }
inline Elasticity stiffness_of(const Law& law) {
  return std::visit([](const auto& own) { return own.stiffness(); }, law);
}

/// Where a summand finds one of its directions.
struct FibreSource {
  int init = 1, number = 1;
  double degrees = 0;
  int function = 0, first_component = 0, component_count = 3;
  bool takes_frame = true;
  input::Origin origin{};
};

/// The keys of a summand with fibres or viscosity, or of a part of one.
struct TissuePart {
  enum class Kind : std::uint8_t {
    Family,
    IsochoricFamily,
    Shear,
    TwoFamilies,
    Active,
    Tensor,
    Maxwell,
    Branch,
    Dashpot
  };

  Kind kind;
  FibreSource source{};
  std::array<FibreEnergy, 3> energies{};
  ActiveStress active{};
  int second_fibre = 2, tensor_entry = 0, activation = 0;
  bool bears_compression = true, is_exponential = false;
  double dispersion = 0, relaxation_time = 0, viscosity = 0;
  std::vector<int> entries{};  ///< of the branches, or of the spring of one
};

/// The part of an entry of MATERIALS that concerns solids.
struct Material {
  int number = 0;
  std::optional<Law> law;
  double density = 0;
  std::optional<Summand> summand;  ///< if it is one
  std::optional<TissuePart> part;
  std::vector<int> summands;
  std::vector<FibreSource> fibres;                 ///< one for each direction of a Tissue
  std::vector<std::pair<int, Place>> activations;  ///< the function of each of its active stresses
  Expansion expansion;
  double heat_share = 0.9;  ///< of the plastic work
  // What the rest of the file says.
  double theta = 0.5;
  bool follows_4c = false, compares_shear_with_one = false;
  int hardening_function = 0;
  std::vector<std::string> thermal_keys;  ///< those that make it depend on a temperature
  input::Origin origin;                   ///< of the keys of the law
};

/// Declares the laws among the keys of an entry.
void declare_laws(input::Keys& keys, Material& material);

/// Makes the tolerance of a plastic law a share of its stiffness, unless the input gives one.
void scale_tolerance(Material& material);

const Material& find_material(const std::vector<Material>& materials, int number, const Place& place);
/// The one of this number, with its summands put in. A mistake is an InputError at the place or in the material.
Material complete_material(const std::vector<Material>& materials, int number, const Place& named_at);

}  // namespace sluice::solid
