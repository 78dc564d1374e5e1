#pragma once

#include "core/function/function.hpp"
#include "core/input/choices.hpp"
#include "particle/models/grains/settings.hpp"

namespace sluice::dem {

/// Gives the keys of grains that were left out the values that follow from the rest.
/// It throws nothing: what cannot be chosen stays unset, and `check` names it.
void choose_defaults(Input& input, const Functions& functions, input::Choices& choices);

}  // namespace sluice::dem
