#pragma once

#include <cstdint>

#include "core/simd/pack.hpp"

namespace sluice {

/// Something that a kernel met and that the laws do not cover. The model that raises it puts it into words.
struct Fault {
  /// Of several faults, the highest kind is reported. Each model numbers its own from one of the last two on.
  enum Kind : std::uint8_t {
    None,
    TooManyWallContacts,
    CentreOnWall,
    SetsMeet,
    FirstOfMatter,
    FirstOfOtherModels = 12
  };

  int kind = None;  ///< below 16
  std::int64_t particle = 0;
  std::int64_t partner = 0;  ///< a particle, a facet, or the leading bits of a number

  /// With a positive number in place of the partner.
  static SLUICE_INLINE Fault with_number(int kind, std::int64_t particle, double number) {
    return {kind, particle, static_cast<std::int64_t>(bit_cast<std::uint64_t>(number) >> (63 - bits))};
  }
  double number() const { return bit_cast<double>(static_cast<std::uint64_t>(partner) << (63 - bits)); }

  /// The largest of these numbers is the same on any threads and ranks, and names the lowest identifiers.
  SLUICE_INLINE std::uint64_t packed() const {
    return static_cast<std::uint64_t>(kind) << 2 * bits | (~static_cast<std::uint64_t>(particle) & mask) << bits |
           (~static_cast<std::uint64_t>(partner) & mask);
  }

  static Fault unpacked(std::uint64_t word) {
    return {static_cast<int>(word >> 2 * bits), static_cast<std::int64_t>(~word >> bits & mask),
            static_cast<std::int64_t>(~word & mask)};
  }

 private:
  static constexpr int bits = 30;
  static constexpr std::uint64_t mask = (1 << bits) - 1;
};

}  // namespace sluice
