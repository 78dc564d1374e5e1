// Random numbers that are functions of a key, so that they depend neither on threads nor on ranks.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/portability.hpp"

namespace sluice {

/// The finaliser of SplitMix64 (Steele, Lea & Flood 2014), applied to a running hash and one more word.
SLUICE_INLINE std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) + 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
  return hash ^ hash >> 31;
}

class RandomKey {
 public:
  SLUICE_INLINE explicit RandomKey(std::uint64_t seed) : bits_(mix(0, seed)) {}

  /// An independent key for each number.
  SLUICE_INLINE RandomKey operator[](std::int64_t number) const {
    return RandomKey(mix(bits_, static_cast<std::uint64_t>(number)));
  }

  /// Above 0 and below 1.
  SLUICE_INLINE double uniform() const { return (static_cast<double>(bits_ >> 12) + 0.5) * 0x1p-52; }

  /// Box & Muller (1958).
  SLUICE_FUNCTION double normal() const {
    return std::sqrt(-2 * std::log(uniform())) * std::cos(2 * std::numbers::pi * (*this)[0].uniform());
  }

 private:
  std::uint64_t bits_;
};

}  // namespace sluice
