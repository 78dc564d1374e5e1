#pragma once

// The pressure that fluids have at their rest densities. Particles tear under tension, and it keeps them out of that.

#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/settings.hpp"

namespace sluice::sph {

/// The fluid whose pressure at rest the others take. It stays the same one when the speed of sound is raised.
FluidMaterial& leader_of(const std::vector<FluidMaterial*>& fluids);

/// Gives that pressure to each fluid that leaves out REFDENSFAC. The run has raised chosen moduli by `stiffened_by`.
void share_rest_pressure(const std::vector<FluidMaterial*>& fluids, double stiffened_by, input::Choices& choices);

/// Throws if a fluid is too soft to have it.
void check_rest_pressure(const std::vector<FluidMaterial*>& fluids);

/// Whether the file makes the gas softer than the liquid, which can then bounce on it.
bool is_cushion(const FluidMaterial& gas, const FluidMaterial& liquid);
bool is_cushion_for_any(const FluidMaterial& gas, const std::vector<FluidMaterial*>& fluids);

/// Throws if there is a cushion, and the file does not say how far its pressure may fall.
void require_pressure_of_cushion(const std::vector<FluidMaterial*>& fluids);

}  // namespace sluice::sph
