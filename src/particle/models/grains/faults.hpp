#pragma once

#include <cstdint>

#include "particle/stepping/fault.hpp"

namespace sluice::dem::fault {

/// The last three carry the stiffness that would hold the grain.
enum Kind : std::uint8_t {
  AdhesionCurve = Fault::FirstOfMatter,
  SameCentre,
  NoWallMaterial,
  OutrunsStep,
  PassesGrain,
  PassesWall
};

}  // namespace sluice::dem::fault
