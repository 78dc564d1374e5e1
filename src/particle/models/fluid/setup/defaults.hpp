#pragma once

#include "core/function/function.hpp"
#include "core/input/choices.hpp"
#include "particle/models/fluid/setup/input.hpp"

namespace sluice::sph {

/// The dimension of the flow, and whether it has a temperature. The choice of free bodies goes by these.
void choose_kind_of_flow(Input& input, input::Choices& choices);

/// Gives the keys of SPH that the file leaves out the values that suit its flow. docs/sph.md has the rules. Unless the
/// file was read without a mistake, it only makes the input fit for further checks.
void choose_defaults(Input& input, const Functions& functions, input::Choices& choices, Mistakes& mistakes);

/// The dimension follows from the boxes, so they must agree, and gravity must not pull the fluid out of them.
void check_flat_shapes(const Input& input);

}  // namespace sluice::sph
