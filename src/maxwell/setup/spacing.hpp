#pragma once

#include "maxwell/input/settings.hpp"

namespace sluice::maxwell {

/// The size of a cell: the given one if it resolves every medium and fits between the sides, or else a choice.
double find_spacing(const Input& input);

}  // namespace sluice::maxwell
