#pragma once

#include "maxwell/stepping/absorber.hpp"
#include "maxwell/stepping/coefficients.hpp"
#include "maxwell/stepping/fields.hpp"

namespace sluice::maxwell {

enum class Half : bool { Electric, Magnetic };

/// One half of Yee's step on the share, in one sweep with the absorbing layers.
void sweep(Half half, const Plan& plan, const grid::Grid& grid, const Coefficients& coefficients,
           std::vector<Absorber>& absorbers, Fields& fields);

}  // namespace sluice::maxwell
