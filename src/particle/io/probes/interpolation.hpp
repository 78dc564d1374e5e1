#pragma once

// What the sums around a point say about the fluid there.

#include <algorithm>

#include "particle/io/probes/line_sampler.hpp"

namespace sluice {

/// How much of the room that walls leave is fluid: 1 within it, 1/2 on its surface.
inline double wet_fraction(const Moments& sums) {
  constexpr double least_room = 0.1;  // so that the inside of a wall is dry
  return std::min(1.0, sums.volume / std::max(1 - sums.wall_volume, least_room));
}

/// A little less than on the surface, so that a point on it or under a thin sheet has a value.
inline bool is_wet(const Moments& sums) { return wet_fraction(sums) >= 0.4; }

/// Whether the point lies within a third of a spacing of a wall that is about flat there.
inline bool is_on_wall(const Moments& sums) { return sums.wall_volume > 0.35 && sums.wall_volume < 0.56; }

/// The value of the linear function that fits the particles best. Unlike their mean, it is not biased at a wall or a
/// surface, where they all lie to one side. But it would magnify noise there, so the slope counts only if it explains
/// most of their spread.
inline double interpolate(const Moments& sums, const FieldMoments& field) {
  constexpr double ridge = 1e-5;  // takes no slope across a direction in which the particles do not extend
  const double mean = field.value / sums.volume;
  const Vec3d c = (1 / sums.volume) * sums.offset;
  const Vec3d s = (1 / sums.volume) * sums.squares - Vec3d{c.x * c.x - ridge, c.y * c.y - ridge, c.z * c.z - ridge};
  const Vec3d p = (1 / sums.volume) * sums.products - Vec3d{c.y * c.z, c.z * c.x, c.x * c.y};
  const Vec3d row_x{s.x, p.z, p.y}, row_y{p.z, s.y, p.x}, row_z{p.y, p.x, s.z};
  const Vec3d right = (1 / sums.volume) * field.times_offset - mean * c;
  const Vec3d slope = (1 / dot(row_x, cross(row_y, row_z))) *
                      (right.x * cross(row_y, row_z) + right.y * cross(row_z, row_x) + right.z * cross(row_x, row_y));
  const double variance = field.value_squared / sums.volume - mean * mean;
  const double explained = variance > 0 ? dot(slope, right) / variance : 0;
  constexpr double doubtful = 0.7, trusted = 0.9;
  return mean - std::clamp((explained - doubtful) / (trusted - doubtful), 0.0, 1.0) * dot(c, slope);
}

}  // namespace sluice
