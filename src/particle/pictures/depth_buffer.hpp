#pragma once

#include "particle/pictures/camera.hpp"
#include "particle/scene.hpp"

namespace sluice {

/// What a sample shows. Its bits, as a number, are larger for what hides the other, so that one maximum merges threads
/// and ranks, in any order.
struct Fragment {
  static constexpr std::uint64_t nothing = 0;
  static constexpr std::uint32_t no_value = ~0U, solid = 1U << 31;

  std::uint64_t bits = nothing;

  /// Of a backdrop the farthest side shows, and anything solid hides it.
  static SLUICE_INLINE Fragment of(float depth, bool is_backdrop, std::uint32_t value_bits) {
    const auto depth_bits = bit_cast<std::uint32_t>(depth);  // a positive float grows with its bits
    return {std::uint64_t{is_backdrop ? depth_bits : ~depth_bits} << 32 | value_bits};
  }

  bool is_empty() const { return bits == nothing; }
  bool is_backdrop() const { return (bits >> 32 & solid) == 0; }
  bool has_value() const { return static_cast<std::uint32_t>(bits) != no_value; }
  float value() const { return bit_cast<float>(static_cast<std::uint32_t>(bits)); }
  float depth() const { return bit_cast<float>(static_cast<std::uint32_t>(is_backdrop() ? bits >> 32 : ~bits >> 32)); }
};

/// Collective. Draws every particle as a ball, on the device. Afterwards the host has the Fragment of each sample.
/// Without a field, the value of a mobile particle is the number of its phase.
void draw_particles(const Scene& scene, const PictureSettings& picture, const Camera& camera,
                    DualArray<std::uint64_t>& samples);

/// In samples. Grains are drawn as large as they are, and for them it is what the shading goes by.
double drawn_radius(const Scene& scene, const Camera& camera);

}  // namespace sluice
