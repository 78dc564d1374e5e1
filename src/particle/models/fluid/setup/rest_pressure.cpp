#include "particle/models/fluid/setup/rest_pressure.hpp"

#include <algorithm>
#include <tuple>

namespace sluice::sph {

FluidMaterial& leader_of(const std::vector<FluidMaterial*>& fluids) {
  return *std::ranges::min(fluids, {}, [](const FluidMaterial* fluid) {
    const bool has_modulus = fluid->origin.has("BULK_MODULUS");
    return std::tuple(!fluid->origin.has("REFDENSFAC"), has_modulus, has_modulus ? fluid->bulk_modulus : 0,
                      fluid->density);
  });
}

void share_rest_pressure(const std::vector<FluidMaterial*>& fluids, double stiffened_by, input::Choices& choices) {
  if (fluids.empty()) return;
  const FluidMaterial& leader = leader_of(fluids);
  if (leader.exponent == 0) return;  // that is reported later
  for (FluidMaterial* fluid : fluids) {
    // A fluid of a given modulus stays as it is when the others are stiffened.
    const bool lags = fluid->origin.has("BULK_MODULUS") && !leader.origin.has("BULK_MODULUS");
    const double softer_by =
        (fluid->exponent / leader.exponent) * (leader.bulk_modulus / fluid->bulk_modulus) / (lags ? stiffened_by : 1);
    choices.choose(fluid->origin, "REFDENSFAC", fluid->density_factor, 1 - softer_by * (1 - leader.density_factor));
  }
}

void check_rest_pressure(const std::vector<FluidMaterial*>& fluids) {
  for (const FluidMaterial* fluid : fluids) {
    if (fluid->density_factor >= 0) continue;
    fluid->origin.fail("BULK_MODULUS", text("is too low for the pressure of ",
                                            fluid->bulk_modulus / fluid->exponent * (1 - fluid->density_factor),
                                            " that another fluid has at rest"));
  }
}

bool is_cushion(const FluidMaterial& gas, const FluidMaterial& liquid) {
  constexpr double lighter_by = 20;  // more than water is than mercury
  const bool is_softer = !liquid.origin.has("BULK_MODULUS") || gas.bulk_modulus < liquid.bulk_modulus;
  return gas.origin.has("BULK_MODULUS") && is_softer && liquid.density > lighter_by * gas.density;
}

bool is_cushion_for_any(const FluidMaterial& gas, const std::vector<FluidMaterial*>& fluids) {
  return std::ranges::any_of(fluids, [&](const FluidMaterial* liquid) { return is_cushion(gas, *liquid); });
}

void require_pressure_of_cushion(const std::vector<FluidMaterial*>& fluids) {
  for (const FluidMaterial* gas : fluids) {
    if (gas->origin.has("REFDENSFAC") || !is_cushion_for_any(*gas, fluids)) continue;
    gas->origin.fail("REFDENSFAC",
                     "is needed for a gas that is softer than its liquid, since particles tear under tension and it "
                     "would not pull back. In a closed vessel give 1 - EXPONENT p / BULK_MODULUS, for the deepest fall "
                     "p of its pressure that you expect. Give 1 if that pressure stays above 0");
  }
}

}  // namespace sluice::sph
