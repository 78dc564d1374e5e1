#pragma once

#include <cstdint>

#include "particle/stepping/fault.hpp"

namespace sluice::sph::fault {

enum Kind : std::uint8_t {
  UnscreenedWall = Fault::FirstOfMatter,
  SlowReactions,
  SingularReactions,
  OtherFluidAtOpening,
  BodiesMeet,
  UnsoundViscosity
};

}  // namespace sluice::sph::fault
