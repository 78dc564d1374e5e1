// The forces of a sphere that touches another or a wall. Each partner evaluates them for itself; without fused
// multiply-add their results are exact mirror images.
#pragma once

#include <cstdint>

#include "core/simd/pack.hpp"
#include "core/vec3.hpp"

namespace sluice::dem {

enum class RollingLaw : std::uint8_t { None, Viscous, Coulomb };

/// The stretch of a spring, and in `w` 1 if it slid in the last evaluation. A new contact starts at zero.
using Spring = Quad<double>;

/// A sphere i and its partner j.
struct ContactPoint {
  Vec3d normal;  ///< from i to j
  double overlap;
  double reduced_mass, reduced_radius;
  double smaller_radius;          ///< zero at a wall, where the damping has no ramp
  double own_lever, other_lever;  ///< from the centres to the point; the second is zero at a wall
  double rolling_radius;
  Vec3d velocity;  ///< v_i - v_j
  Vec3d own_spin, other_spin;
};

struct Ball {
  double radius, mass;
  Vec3d velocity, spin;
};

SLUICE_INLINE ContactPoint between_spheres(const Ball& i, const Ball& j, const Vec3d& offset, double distance) {
  const double overlap = (i.radius + j.radius) - distance;
  const double own_lever = i.radius - overlap / 2, other_lever = j.radius - overlap / 2;
  return {1 / distance * offset,
          overlap,
          i.mass * j.mass / (i.mass + j.mass),
          i.radius * j.radius / (i.radius + j.radius),
          at_most(i.radius, j.radius),
          own_lever,
          other_lever,
          own_lever * other_lever / distance,
          i.velocity - j.velocity,
          i.spin,
          j.spin};
}

SLUICE_INLINE ContactPoint at_wall(const Ball& i, const Vec3d& offset, const Vec3d& wall_velocity) {
  const double distance = norm(offset);
  return {unit_vector(offset),
          i.radius - distance,
          i.mass,
          i.radius,
          0,
          distance,
          0,
          distance,
          i.velocity - wall_velocity,
          i.spin,
          {}};
}

struct Load {
  Vec3d force, moment;
};

/// A coefficient that is not above zero switches its effect off.
struct Friction {
  double sliding, rolling;
};

struct ContactLaw {
  bool is_linear = true;
  double stiffness = 0;
  double damping = 0;   ///< of the linear law, per root of the reduced mass
  double per_ramp = 0;  ///< the damping is full at an overlap of the smaller radius over this
  /// The dashpots of Lee & Herrmann (1993), Kuwabara & Kono (1987), and Tsuji, Tanaka & Ishida (1992).
  double mass_damping = 0, root_damping = 0, fourth_root_damping = 0;
  double largest_pull = 0;

  double spring_stiffness = 0, spring_damping = 0;  ///< of the tangential and the rolling spring
  RollingLaw rolling_law = RollingLaw::None;
  double viscous_rolling = 0;

  /// Along the normal: negative repels.
  SLUICE_INLINE double normal_force(const ContactPoint& c, double root_of_mass) const {
    double elastic = stiffness * c.overlap, dashpot = damping * root_of_mass;
    if (!is_linear) {
      const double root = std::sqrt(c.overlap);
      elastic *= root;
      dashpot = mass_damping * c.reduced_mass + root_damping * root + fourth_root_damping * std::sqrt(root);
    } else if (per_ramp > 0 && c.overlap * per_ramp < c.smaller_radius) {
      dashpot *= c.overlap * per_ramp / c.smaller_radius;
    }
    return at_most(-elastic - dashpot * dot(c.velocity, c.normal), largest_pull);
  }

  /// A spring and a dashpot under Coulomb's limit (Cundall & Strack 1979), reset on sliding as by Luding (2008).
  SLUICE_INLINE Vec3d capped_spring(Spring& spring, const Vec3d& normal, const Vec3d& rate, double dashpot,
                                    double limit, double time_step) const {
    constexpr double shortest_turned = 1e-14;
    const Vec3d old = spring.xyz(), in_plane = old - dot(old, normal) * normal;
    const double square = dot(in_plane, in_plane);
    const double restoring = square > shortest_turned * shortest_turned ? std::sqrt(dot(old, old) / square) : 1;
    Vec3d stretch = restoring * in_plane + (spring.w == 0 ? time_step : 0) * rate;
    Vec3d force = -spring_stiffness * stretch - dashpot * rate;
    const bool slides = dot(force, force) > limit * limit;
    if (slides) {
      force = limit / norm(force) * force;
      stretch = -1 / spring_stiffness * (force + dashpot * rate);
    }
    spring = {stretch.x, stretch.y, stretch.z, slides ? 1.0 : 0.0};
    return force;
  }

  /// What i receives. The flags say which laws may act at all.
  template <bool may_slide, bool may_roll>
  SLUICE_INLINE Load load(const ContactPoint& c, const Friction& friction, Spring& tangential, Spring& rolling,
                          double time_step) const {
    const double root_of_mass = std::sqrt(c.reduced_mass), dashpot = spring_damping * root_of_mass;
    const double push = normal_force(c, root_of_mass);
    Load result{push * c.normal, {}};
    if (may_slide && friction.sliding > 0) {
      const Vec3d slip = (c.velocity - dot(c.velocity, c.normal) * c.normal) +
                         cross(c.own_lever * c.own_spin + c.other_lever * c.other_spin, c.normal);
      const Vec3d force =
          capped_spring(tangential, c.normal, slip, dashpot, friction.sliding * std::abs(push), time_step);
      result.force += force;
      result.moment = c.own_lever * cross(c.normal, force);
    }
    if (!may_roll || friction.rolling <= 0) return result;
    const Vec3d spin = c.own_spin - c.other_spin;
    if (rolling_law == RollingLaw::Viscous) {  // after Brilliantov & Poeschel (1998)
      const double factor =
          friction.rolling * viscous_rolling * std::pow(c.reduced_radius / 2, -0.2) * c.reduced_radius;
      result.moment += factor * push * (spin - dot(spin, c.normal) * c.normal);
    } else {
      const Vec3d force = capped_spring(rolling, c.normal, c.rolling_radius * cross(c.normal, spin), dashpot,
                                        friction.rolling * std::abs(push), time_step);
      result.moment += c.rolling_radius * cross(force, c.normal);
    }
    return result;
  }

  SLUICE_INLINE double elastic_energy(double overlap, const Spring& tangential, const Spring& rolling) const {
    return stiffness * overlap * overlap * (is_linear ? 0.5 : 0.4 * std::sqrt(overlap)) +
           spring_stiffness / 2 * (dot(tangential.xyz(), tangential.xyz()) + dot(rolling.xyz(), rolling.xyz()));
  }
};

}  // namespace sluice::dem
