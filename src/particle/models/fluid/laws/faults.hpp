#pragma once

#include <cstdint>

#include "particle/stepping/fault.hpp"

namespace sluice::sph::fault {

enum Kind : std::uint8_t {
  UnscreenedWall = Fault::FirstOfMatter,
  SlowReactions,
  SingularReactions,
  OtherFluidAtOpening,
  UnsoundViscosity,
  BodiesMeet  ///< only in FLIP, so it may share its number with a fault of peridynamics
};

static_assert(BodiesMeet <= Fault::FirstOfOtherModels - 3, "the last three of the matter are those of peridynamics");

}  // namespace sluice::sph::fault
