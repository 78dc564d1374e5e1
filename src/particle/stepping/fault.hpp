#pragma once

#include <cstdint>

#include "core/portability.hpp"

namespace sluice {

/// Something that a kernel met and that the laws do not cover.
struct Fault {
  enum Kind : std::uint8_t {
    None,
    AdhesionCurve,
    TooManyWallContacts,
    CentreOnWall,
    SameCentre,
    NoWallMaterial,
    UnscreenedWall,
    SlowReactions,
    SingularReactions
  };

  Kind kind = None;
  std::int64_t particle = 0;
  std::int64_t partner = 0;  ///< a particle or a facet

  /// The largest of these numbers is the same on any threads and ranks, and names the lowest identifiers.
  SLUICE_INLINE std::uint64_t packed() const {
    return std::uint64_t{kind} << 2 * bits | (~static_cast<std::uint64_t>(particle) & mask) << bits |
           (~static_cast<std::uint64_t>(partner) & mask);
  }

  static Fault unpacked(std::uint64_t word) {
    return {static_cast<Kind>(word >> 2 * bits), static_cast<std::int64_t>(~word >> bits & mask),
            static_cast<std::int64_t>(~word & mask)};
  }

 private:
  static constexpr int bits = 30;
  static constexpr std::uint64_t mask = (1 << bits) - 1;
};

}  // namespace sluice
