#pragma once

// The checks of materials that hold for every PRESSURE_SOLVER.

#include "particle/models/fluid/setup/input.hpp"

namespace sluice::sph {

/// Of a wall, only the part that is a Material. It fails if the phase has the wrong kind.
FluidMaterial material_of(const Input& input, Phase phase);

void check_thermal_material(const ThermalSettings& thermal, const Material& material, Phase phase, Mistakes& mistakes);

/// Kernels take their constants from the phase, whose material is `first`. So the material of a shape may differ from
/// that only in what each particle carries itself.
void check_second_material(const Input& input, const ShapeSettings& shape, const Material& first, bool uses_density);

}  // namespace sluice::sph
