#pragma once

#include "particle/models/fluid/flip/frame.hpp"

namespace sluice::flip {

/// Keeps particles out of solids. It goes by the share of each fine cell that solid particles fill, where a fine cell
/// is as large as a particle, so that the corners of a tank stay sharp.
class Obstacles {
 public:
  /// It looks so many fine cells around a particle.
  static constexpr int halo_layers = 12;

  /// `bodies` may be null, and so may the walls' `momenta`, which are their shares times their velocity.
  SLUICE_INLINE Obstacles(const Frame& fine, const double* walls, const double* bodies,
                          const Vec3<const double*>& momenta)
      : fine_(fine), walls_(walls), bodies_(bodies), momenta_(momenta) {}

  struct Hit {
    double distance = HUGE_VAL;  ///< negative within the wall
    Vec3d normal, velocity;
  };

  /// The first surface that a ray along any axis meets within the reach. The position must lie in this rank's share.
  SLUICE_FUNCTION Hit nearest_wall(const Vec3d& position, double reach) const {
    const Vec3d place = fine_.place_of(position);
    const Cell home = convert<int>(place);
    const double here = share_at(place, home).value;
    if (here > 0.5) {
      const Vec3d out = way_out(place, home);
      return dot(out, out) > 0 ? Hit{-fine_.size * norm(out), unit_vector(out), velocity_at(place, home)} : Hit{};
    }
    Hit hit;
    double before[6]{here, here, here, here, here, here};
    for (int step = 1; step < clamped(reach / fine_.size + 1, 0, halo_layers - 2) && hit.distance == HUGE_VAL; ++step) {
      for (int side = 0; side < 6; ++side) {
        if (fine_.is_flat[side / 2]) continue;
        const Vec3d ray = direction_of(side);
        const double share = share_at(place + step * ray, home).value, last = before[side];
        before[side] = share;
        if (share <= 0.5) continue;
        // The share rises from 0 to 1 over one fine cell, so the sample on that slope tells where its middle is.
        const double length = share < 1 - last ? step + 0.5 - share : step - 0.5 - last;
        const Vec3d slope = share_at(place + length * ray, home).slope;
        if (dot(slope, ray) <= 0) continue;
        const double distance = fine_.size * length * dot(unit_vector(slope), ray);
        if (distance < hit.distance) hit = {distance, -1 * unit_vector(slope), velocity_at(place + step * ray, home)};
      }
    }
    return hit;
  }

  /// How a particle that has moved by `path` to `position + ahead` must be moved on, so that it has slid along what was
  /// in its way. The position must lie in this rank's share.
  SLUICE_INLINE Vec3d deflection(const Vec3d& position, const Vec3d& path, const Vec3d& ahead = {}) const {
    constexpr double longest = 8;
    const Vec3d place = fine_.place_of(position), goal = place + (1 / fine_.size) * ahead;
    const Cell home = convert<int>(place);
    Vec3d way = (1 / fine_.size) * path;
    const double length = norm(way);
    if (!(length <= longest)) way = length < HUGE_VAL ? (longest / length) * way : Vec3d{};
    int stages = 1 + static_cast<int>(clamped(length, 0, longest - 1));
    // A wall that has moved over the start of the path has come from behind.
    if (stages > 1 && share_at(goal - way, home).value > 0.5) stages = 1;
    Vec3d moved;
    for (int left = stages - 1; left >= 0; --left)
      moved += way_out(goal - (static_cast<double>(left) / stages) * way + moved, home);
    return fine_.size * moved;
  }

 private:
  struct Sample {
    double value;
    Vec3d slope;
  };

  static SLUICE_INLINE Vec3d direction_of(int side) {
    const double sign = side % 2 == 0 ? -1 : 1;
    return {side / 2 == 0 ? sign : 0, side / 2 == 1 ? sign : 0, side / 2 == 2 ? sign : 0};
  }

  SLUICE_FUNCTION Vec3d velocity_at(const Vec3d& place, const Cell& home) const {
    if (momenta_.x == nullptr) return {};
    const auto near = [&](const double* sums) {
      return Obstacles(fine_, sums, nullptr, {}).share_at(place, home).value;
    };
    return (1 / near(walls_)) * Vec3d{near(momenta_.x), near(momenta_.y), near(momenta_.z)};
  }

  SLUICE_INLINE Sample share_at(const Vec3d& place, const Cell& home) const {
    Cell cell;
    Vec3d t;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double near = clamped(place[axis] - 0.5, home[axis] + 1 - halo_layers, home[axis] + halo_layers - 2);
      cell[axis] = static_cast<int>(std::floor(near));
      t[axis] = near - cell[axis];
    }
    const int first = fine_.index(cell);
    double c[8];
    bool is_clear = true;
    SLUICE_UNROLL
    for (int k = 0; k < 8; ++k) {
      const int i = first + dot(Cell{k & 1, k >> 1 & 1, k >> 2}, fine_.index.stride);
      c[k] = walls_[i] + (bodies_ != nullptr ? bodies_[i] : 0);
      is_clear &= c[k] == 0;
    }
    if (is_clear) return {0, {}};
    const auto mix = [](double a, double b, double share) { return a + share * (b - a); };
    const double rows[4]{mix(c[0], c[1], t.x), mix(c[2], c[3], t.x), mix(c[4], c[5], t.x), mix(c[6], c[7], t.x)};
    const double below = mix(rows[0], rows[1], t.y), above = mix(rows[2], rows[3], t.y);
    return {mix(below, above, t.z),
            {mix(mix(c[1] - c[0], c[3] - c[2], t.y), mix(c[5] - c[4], c[7] - c[6], t.y), t.z),
             mix(rows[1] - rows[0], rows[3] - rows[2], t.z), above - below}};
  }

  SLUICE_INLINE Vec3d way_out(const Vec3d& place, const Cell& home) const {
    constexpr int most_moves = 8;
    constexpr double deepest = 0.45;
    Vec3d moved;
    SLUICE_ROLLED
    for (int move = 0; move < most_moves; ++move) {
      const Sample here = share_at(place + moved, home);
      if (here.value <= deepest + 0.01) break;
      const double steepness = dot(here.slope, here.slope), excess = here.value - deepest;
      if (here.value < 0.9 && steepness > excess * excess) {
        moved += (-excess / steepness) * here.slope;
        continue;
      }
      const Vec3d inwards = wide_slope(place + moved, home);
      if (dot(inwards, inwards) == 0) break;
      moved += -0.5 * unit_vector(inwards);
    }
    return moved;
  }

  /// Deep in a wall, where the share does not change nearby.
  SLUICE_FUNCTION Vec3d wide_slope(const Vec3d& place, const Cell& home) const {
    Vec3d slope;
    SLUICE_ROLLED
    for (int side = 0; side < 6; ++side) {
      const Vec3d aside = direction_of(side);
      slope += clamped(share_at(place + 2 * aside, home).value, 0, 0.9) * aside;
    }
    return slope;
  }

  Frame fine_;
  const double *walls_, *bodies_;
  Vec3<const double*> momenta_;
};

}  // namespace sluice::flip
