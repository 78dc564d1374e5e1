#pragma once

#include "core/function/function.hpp"
#include "solid/elements/element_loop.hpp"

namespace sluice::solid {

/// Sets one of the `count` activations of each element to the value of a function at its centre. It is on the device.
void find_activations(const ElementJob& job, int element_count, const FunctionAtTime& function, int count,
                      double* activations);

}  // namespace sluice::solid
