#pragma once

// What fields see of a picture.

#include <cstdint>
#include <map>
#include <string>

#include "core/memory/dual_array.hpp"
#include "core/output/image.hpp"
#include "core/pictures/camera.hpp"
#include "core/simd/pack.hpp"

namespace sluice {

/// What a sample shows. Its bits, as a number, are larger for what hides the other, so that one maximum merges threads
/// and ranks, in any order.
struct Fragment {
  static constexpr std::uint64_t nothing = 0;
  static constexpr std::uint32_t of_wall = ~0U, of_body = ~1U, solid = 1U << 31;

  std::uint64_t bits = nothing;

  /// Of a backdrop the farthest side shows, and anything solid hides it.
  static SLUICE_INLINE Fragment of(float depth, bool is_backdrop, std::uint32_t value_bits) {
    const auto depth_bits = bit_cast<std::uint32_t>(depth);  // a positive float grows with its bits
    return {std::uint64_t{is_backdrop ? depth_bits : ~depth_bits} << 32 | value_bits};
  }

  /// The last bit of a value tells whether it is a stress, which has a colour bar of its own.
  static SLUICE_INLINE std::uint32_t bits_of(double value, bool is_stress = false) {
    return (bit_cast<std::uint32_t>(static_cast<float>(value)) & ~1U) | (is_stress ? 1U : 0U);
  }

  SLUICE_INLINE bool is_empty() const { return bits == nothing; }
  SLUICE_INLINE bool is_backdrop() const { return (bits >> 32 & solid) == 0; }
  SLUICE_INLINE bool has_value() const { return static_cast<std::uint32_t>(bits) < of_body; }
  SLUICE_INLINE bool is_body() const { return static_cast<std::uint32_t>(bits) == of_body; }
  SLUICE_INLINE bool is_stress() const { return (bits & 1) != 0; }
  SLUICE_INLINE float value() const { return bit_cast<float>(static_cast<std::uint32_t>(bits) & ~1U); }
  SLUICE_INLINE float depth() const {
    return bit_cast<float>(static_cast<std::uint32_t>(is_backdrop() ? bits >> 32 : ~bits >> 32));
  }
};

/// Where the fields are, for the camera.
struct Scenery {
  Box frame;     ///< what a series of pictures shows at least
  Box contents;  ///< the fluids, grains and bodies at the start
  Box occupied;  ///< by matter, which tells whether the case is flat
  Box with_walls;
  double detail = 0;  ///< the size of a particle or a cell
  Vec3d gravity;
};

/// What the values of a picture stand for.
struct Legend {
  struct Entry {
    std::string label;
    Colour colour;
  };

  std::string quantity;      ///< if the picture has a FIELD
  std::map<int, Entry> key;  ///< otherwise, by value
  bool has_stress = false;   ///< a solid shows that in place of either
  double radius = 0;         ///< of a particle in samples; the shading smooths over it
};

/// One picture while it is drawn.
struct Canvas {
  const PictureSettings& picture;
  const Scenery& scenery;
  const Camera& camera;
  DualArray<std::uint64_t>& samples;  ///< Fragments, row by row
  Legend legend{};
};

/// Of Fragments without a value.
inline constexpr Colour wall_colour{0.62, 0.60, 0.58}, colour_of_bodies{0.55, 0.33, 0.20};

}  // namespace sluice
