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

void share_rest_pressure(const std::vector<FluidMaterial*>& fluids, input::Choices& choices) {
  if (fluids.empty()) return;
  const FluidMaterial& leader = leader_of(fluids);
  if (leader.exponent == 0) return;  // that is reported later
  for (FluidMaterial* fluid : fluids) {
    const double softer_by = (fluid->exponent / leader.exponent) * (leader.bulk_modulus / fluid->bulk_modulus);
    const double factor = 1 - softer_by * (1 - leader.density_factor);
    if (choices.choose(fluid->origin, "REFDENSFAC", fluid->density_factor, factor) && factor < 0) {
      fluid->origin.fail("BULK_MODULUS", text("is too low for the pressure of ",
                                              leader.bulk_modulus / leader.exponent * (1 - leader.density_factor),
                                              " that another fluid has at rest"));
    }
  }
}

bool is_cushion(const FluidMaterial& gas, const FluidMaterial& liquid) {
  const bool is_softer = !liquid.origin.has("BULK_MODULUS") || gas.bulk_modulus < liquid.bulk_modulus;
  return gas.origin.has("BULK_MODULUS") && is_softer && liquid.density > 2 * gas.density;
}

void require_pressure_of_cushion(const std::vector<FluidMaterial*>& fluids) {
  if (leader_of(fluids).origin.has("REFDENSFAC")) return;
  for (const FluidMaterial* gas : fluids) {
    if (std::ranges::none_of(fluids, [&](const FluidMaterial* liquid) { return is_cushion(*gas, *liquid); })) continue;
    gas->origin.fail("REFDENSFAC",
                     "is needed for a gas that is softer than its liquid, since particles tear under tension and it "
                     "would not pull back. In a closed vessel give 1 - EXPONENT p / BULK_MODULUS, for the deepest fall "
                     "p of its pressure that you expect. Give 1 if that pressure stays above 0");
  }
}

}  // namespace sluice::sph
