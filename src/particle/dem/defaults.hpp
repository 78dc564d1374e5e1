#pragma once

#include "core/function/function.hpp"
#include "core/input/choices.hpp"

namespace sluice {
struct ParticleInput;
}

namespace sluice::dem {

/// Gives the keys of grains that were left out the values that follow from the rest. The input's INTERACTION must be
/// settled. It throws nothing: what cannot be chosen stays unset, and `check` names it.
void choose_defaults(ParticleInput& input, const Functions& functions, input::Choices& choices);

}  // namespace sluice::dem
