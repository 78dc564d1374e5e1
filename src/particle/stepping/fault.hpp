#pragma once

#include <cstdint>

#include "core/simd/pack.hpp"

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
    SingularReactions,
    OtherFluidAtOpening,
    OutrunsStep,
    PassesGrain,
    PassesWall
  };

  Kind kind = None;
  std::int64_t particle = 0;
  std::int64_t partner = 0;  ///< a particle, a facet, or the leading bits of a stiffness

  /// For the kinds in which contacts are too soft to hold a grain.
  static SLUICE_INLINE Fault needing_stiffness(Kind kind, std::int64_t particle, double stiffness) {
    return {kind, particle, static_cast<std::int64_t>(bit_cast<std::uint64_t>(stiffness) >> (63 - bits))};
  }

  double needed_stiffness() const { return bit_cast<double>(static_cast<std::uint64_t>(partner) << (63 - bits)); }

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
