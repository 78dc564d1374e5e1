// When the hydrostatic pressure is left out.
#pragma once

#include "particle/models/fluid/setup/input.hpp"

namespace sluice::sph {

/// The largest of the fluids, whatever its sign.
double thermal_expansion(const Input& input);

/// The share of its density by which the densest fluid exceeds the lightest.
double density_contrast(const Input& input);

/// Why the run cannot do without its hydrostatic pressure, as a clause; null if it can.
const char* need_for_hydrostatic_pressure(const Input& input, bool has_free_surface);
/// As the file says, or by default.
bool subtracts_hydrostatic(const Input& input, bool has_free_surface);

}  // namespace sluice::sph
