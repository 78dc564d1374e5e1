#include "solid/materials/material.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "solid/materials/summand_keys.hpp"
#include "solid/materials/tissue_keys.hpp"

namespace sluice::solid {
namespace {

/// One that makes the law depend on the temperature, unless it is 0.
void declare_thermal(input::Keys& keys, const char* key, double& target, Material& material, const char* help) {
  keys.add(key, target, help);
  keys.then([key, &target, &material] {
    if (material.origin.has(key) && target != 0) material.thermal_keys.emplace_back(key);
  });
}

void declare_density(input::Keys& keys, Material& material) {
  keys.add("DENS", material.density, "The density.").at_least(0).required();
  if (std::holds_alternative<NeoHookeMembrane>(*material.law)) return;
  declare_thermal(keys, "THEXPANS", material.expansion.coefficient, material,
                  "The coefficient of [thermal expansion](solid-heat.md#thermal-stress).");
  keys.add("INITTEMP", material.expansion.reference, "The temperature without stress. Default: that at the start.")
      .chosen();
  if (!is_plastic(*material.law)) return;
  keys.add("TAYLOR_QUINNEY", material.heat_share, "The share of the plastic work that becomes heat.")
      .at_least(0)
      .at_most(1);
}

void declare_hardening(input::Keys& keys, Hardening& hardening, double& tolerance, Material& material) {
  keys.add("YIELD", hardening.yield, "The first yield stress.").at_least(0);
  keys.add("ISOHARD", hardening.linear, "Its linear rise with the plastic strain.");
  keys.add("SATHARDENING", hardening.saturation, "What it tends to apart from that.").at_least(0);
  keys.add("HARDEXPO", hardening.exponent, "How fast.").at_least(0);
  keys.add("HARDENING_FUNC", material.hardening_function, "In place of these four, a `VARFUNCTION` of `epsp`.");
  declare_thermal(keys, "YIELDSOFT", hardening.yield_softening, material,
                  "The share of `YIELD` that each degree takes away.");
  declare_thermal(keys, "HARDSOFT", hardening.hardening_softening, material, "That of `ISOHARD` and `SATHARDENING`.");
  keys.add("TOL", tolerance, "Of the return mapping, as a stress. Default: near rounding.")
      .above(0)
      .default_value.clear();
  keys.then([&hardening, &material] {
    if (material.hardening_function <= 0 && hardening.yield <= 0)
      material.origin.fail("YIELD", "expected a stress above 0, or a HARDENING_FUNC");
  });
}

void declare_summands(input::Keys& keys, Material& material) {
  keys.custom("MATIDS", "list of integers", "The entries whose energies add up.",
              [&material](const input::Value& value) {
                for (const input::Value& word : value.words()) material.summands.push_back(word.integer());
              })
      .required();
  declare_density(keys, material);
  keys.harmless({"NUMMAT", "POLYCONVEX"});
  if (std::holds_alternative<Tissue>(*material.law))
    keys.harmless({"NUMELAST", "ELAST_MATIDS", "NUMVISCO", "VISCO_MATIDS"});
}

template <class AnyLaw>
AnyLaw& new_law(input::Keys& keys, Material& material) {
  keys.remember(material.origin);
  return std::get<AnyLaw>(material.law.emplace(AnyLaw()));
}

void declare_hooke(input::Keys& keys, StVenantKirchhoff& law, Material& material) {
  const auto elasticity = std::make_shared<Elasticity>();
  declare_elasticity(keys, elasticity->young, elasticity->poisson, material.origin);
  declare_density(keys, material);
  keys.then([elasticity, &law] { law = StVenantKirchhoff(*elasticity); });
}

void declare_warm_hooke(input::Keys& keys, StVenantKirchhoff& law, Material& material) {
  Expansion& expansion = material.expansion;
  const auto poisson = std::make_shared<double>();
  keys.custom("YOUNG", "list of reals", "Young's modulus, or the coefficients of its polynomial in the temperature.",
              [&expansion](const input::Value& list) {
                if (list.words().empty() || list.words().size() > Expansion::most_terms)
                  list.fail_expecting(text("from 1 to ", Expansion::most_terms, " numbers"));
                for (const input::Value& word : list.words()) expansion.modulus[expansion.term_count++] = word.real();
              })
      .required();
  keys.add("NUE", *poisson, "Poisson's ratio.").above(-1);
  declare_density(keys, material);
  keys.harmless({"YOUNGNUM"});
  keys.then([poisson, &law, &expansion, &material] {
    const double young = expansion.softening(expansion.reference);
    if (*poisson >= 0.5) material.origin.fail("NUE", "expected less than 0.5");
    if (young <= 0) material.origin.fail("YOUNG", "expected a modulus above 0 at INITTEMP");
    if (expansion.term_count > 1) material.thermal_keys.emplace_back("YOUNG");
    for (double& term : expansion.modulus) term /= young;
    law = StVenantKirchhoff({young, *poisson});
  });
}

template <class AnyLaw>
AnyLaw& declare_finite_plasticity(input::Keys& keys, Material& material) {
  auto& law = new_law<AnyLaw>(keys, material);
  declare_elasticity(keys, law.elasticity.young, law.elasticity.poisson, material.origin);
  declare_density(keys, material);
  declare_hardening(keys, law.hardening, law.tolerance, material);
  return law;
}

void declare_elastic_laws(input::Keys& keys, Material& material) {
  keys.group(
      "MAT_Struct_StVenantKirchhoff", "An elastic [solid](solid-materials.md), for small strains and any rotation.",
      [&material](input::Keys& inner) { declare_hooke(inner, new_law<StVenantKirchhoff>(inner, material), material); });
  keys.group("MAT_ElastHyper", "A [hyperelastic solid](solid-materials.md#rubber), of `ELAST_` summands.",
             [&material](input::Keys& inner) {
               new_law<Hyperelastic>(inner, material);
               declare_summands(inner, material);
             });
  keys.group("MAT_ViscoElastHyper", "The same, under the name that 4C has for it with `VISCO_` summands.",
             [&material](input::Keys& inner) {
               new_law<Tissue>(inner, material);
               declare_summands(inner, material);
             });
  keys.group("MAT_Struct_ThermoStVenantK", "An elastic solid whose modulus may depend on the temperature.",
             [&material](input::Keys& inner) {
               declare_warm_hooke(inner, new_law<StVenantKirchhoff>(inner, material), material);
             });
  keys.group("MAT_Membrane_ElastHyper", "An incompressible membrane, of `ELAST_IsoNeoHooke`.",
             [&material](input::Keys& inner) {
               new_law<NeoHookeMembrane>(inner, material);
               declare_summands(inner, material);
             });
  declare_summand_kinds(keys, material);
  declare_tissue_parts(keys, material);
}

void declare_plastic_laws(input::Keys& keys, Material& material) {
  keys.group("MAT_Struct_PlasticLinElast", "Plasticity for `KINEM linear`.", [&material](input::Keys& inner) {
    auto& law = new_law<SmallStrainPlasticity>(inner, material);
    declare_hooke(inner, law.elastic, material);
    inner.add("YIELD", law.yield, "The first yield stress.").above(0).required();
    inner.add("ISOHARD", law.isotropic, "The modulus of isotropic hardening.");
    inner.add("KINHARD", law.kinematic, "That of kinematic hardening.");
    inner.add("TOL", law.tolerance, "The excess of stress up to which nothing flows.").at_least(0);
  });
  keys.group("MAT_Struct_PlasticNlnLogNeoHooke", "Viscoplasticity for large strains, with Hencky's elasticity.",
             [&material](input::Keys& inner) {
               auto& law = declare_finite_plasticity<HenckyPlasticity>(inner, material);
               inner.add("VISC", law.viscosity, "The time that scales the plastic strain rate.").at_least(0);
               inner.add("RATE_DEPENDENCY", law.rate_exponent, "The exponent of that rate.").at_least(0);
             });
  keys.group(
      "MAT_Struct_ThermoPlasticHyperElast", "Simo's plasticity for large strains.", [&material](input::Keys& inner) {
        declare_finite_plasticity<SimoPlasticity>(inner, material);
        declare_thermal(inner, "CTE", material.expansion.coefficient, material, "4C's name for `THEXPANS` here.");
        inner.then([&material] {
          if (material.origin.has("CTE") && material.origin.has("THEXPANS"))
            material.origin.fail("CTE", "does not go with THEXPANS");
        });
      });
}

/// Without either modulus the first tangent would be singular, and an explicit step would have no bound.
Hyperelastic sum_of(const std::vector<Summand>& summands, const Material& material) {
  Hyperelastic law;
  for (const Summand& summand : summands) law.summands[law.count++] = summand;
  const StVenantKirchhoff hooke = law.at_rest();
  const double bulk = hooke.lame + 2 * hooke.shear / 3, negligible = 1e-12 * (std::abs(bulk) + std::abs(hooke.shear));
  if (!(bulk > negligible))
    material.origin.fail("MATIDS",
                         "these summands do not resist a change of volume; add one such as ELAST_VolSussmanBathe");
  if (!(hooke.shear > negligible))
    material.origin.fail("MATIDS",
                         "these summands do not resist a small change of shape; add one such as ELAST_IsoNeoHooke");
  return law;
}

Law law_of(const std::vector<Summand>& summands, const Material& material) {
  const auto are_all = [&](Summand::Kind kind) {
    return std::ranges::count(summands, kind, &Summand::kind) == std::ssize(summands);
  };
  if (std::holds_alternative<NeoHookeMembrane>(*material.law)) {
    if (!are_all(Summand::Kind::IsochoricNeoHooke))
      material.origin.fail("MATIDS", "a membrane takes only ELAST_IsoNeoHooke");
    NeoHookeMembrane law;
    for (const Summand& summand : summands) law.shear += summand.a;
    return law;
  }
  if (are_all(Summand::Kind::NeoHooke) && summands.size() <= NeoHooke::most_parts) {
    NeoHooke law;
    for (const Summand& summand : summands) law.parts[law.part_count++] = {summand.a, summand.b};
    return law;
  }
  return sum_of(summands, material);
}

}  // namespace

const Material& find_material(const std::vector<Material>& materials, int number, const Place& place) {
  const auto found = std::ranges::find(materials, number, &Material::number);
  if (found == materials.end()) throw InputError(place, text("MATERIALS has no entry MAT: ", number));
  return *found;
}

void declare_laws(input::Keys& keys, Material& material) {
  declare_elastic_laws(keys, material);
  declare_plastic_laws(keys, material);
}

void scale_tolerance(Material& material) {
  constexpr double near_rounding = 1e-14;
  const double tolerance = near_rounding * stiffness_of(*material.law).young;
  std::visit(
      [&](auto& law) {
        if constexpr (requires { law.least_excess; }) {
          law.least_excess = tolerance;
        } else if constexpr (requires { law.tolerance; }) {
          if (!material.origin.has("TOL")) law.tolerance = tolerance;
        }
      },
      *material.law);
}

Material complete_material(const std::vector<Material>& materials, int number, const Place& named_at) {
  Material material = find_material(materials, number, named_at);
  if (material.summand || material.part)
    throw InputError(named_at, text("material ", number, " is a summand; list it in the MATIDS of a MAT_ElastHyper"));
  if (!material.law)
    throw InputError(named_at, text("material ", number, " is none of the laws of solids that sluice has"));
  if (!material.origin.has("MATIDS")) return material;
  std::vector<Summand> summands;
  Tissue tissue;
  const Place listed_at = material.origin.of("MATIDS");
  for (const int part_number : material.summands) {
    const Material& part = find_material(materials, part_number, listed_at);
    if (!part.summand && !part.part)
      material.origin.fail("MATIDS", text("material ", part_number, " is no ELAST_ summand"));
    part.summand ? summands.push_back(*part.summand) : add_tissue_part(part, materials, tissue, material);
  }
  if (summands.empty() || summands.size() > Hyperelastic::most_summands)
    material.origin.fail("MATIDS", text("expected from 1 to ", Hyperelastic::most_summands, " isotropic summands"));
  if (summands.size() == material.summands.size()) {
    material.law = law_of(summands, material);
  } else if (std::holds_alternative<NeoHookeMembrane>(*material.law)) {
    material.origin.fail("MATIDS", "a membrane takes only ELAST_IsoNeoHooke");
  } else {
    tissue.matrix = sum_of(summands, material);
    material.law = tissue;
  }
  return material;
}

}  // namespace sluice::solid
