// What clumps and heat demand of the rest of the input.
#pragma once

#include "particle/models/grains/settings.hpp"

namespace sluice::dem {

void check_heat(const Input& input, Mistakes& mistakes);

/// The place of the shape's entry in CLUMPS. It throws an InputError if the shape cannot have that.
std::size_t find_clump(const Input& input, const ShapeSettings& shape);

}  // namespace sluice::dem
