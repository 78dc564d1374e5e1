// The forces of a sphere that touches another or a wall. Without fused multiply-add, what the two partners find
// for themselves are exact mirror images. T is double or a pack of it.
#pragma once

#include <cstdint>

#include "core/simd/intrinsics.hpp"
#include "core/vec3.hpp"

namespace sluice::dem {

enum class RollingLaw : std::uint8_t { None, Viscous, Coulomb };

/// The stretch of a spring, and in `w` 1 if it slid in the last evaluation. A new contact starts at zero.
using Spring = Quad<double>;

/// A sphere i and its partner j.
template <class T>
struct ContactPoint {
  Vec3<T> normal;  ///< from i to j
  T overlap;
  T reduced_mass, reduced_radius;
  T smaller_radius;          ///< zero at a wall, where the damping has no ramp
  T own_lever, other_lever;  ///< from the centres to the point; the second is zero at a wall
  T rolling_radius;
  Vec3<T> velocity;  ///< v_i - v_j
  Vec3<T> own_spin, other_spin;
};

template <class T>
struct Ball {
  T radius, mass;
  Vec3<T> velocity, spin;
  Mask<T> is_held;  ///< no force moves it
};

template <class T>
SLUICE_INLINE ContactPoint<T> between_spheres(const Ball<T>& i, const Ball<T>& j, const Vec3<T>& offset) {
  const T distance = root(dot(offset, offset)), per_distance = 1 / distance, overlap = (i.radius + j.radius) - distance;
  const T own_lever = i.radius - overlap / 2, other_lever = j.radius - overlap / 2;
  const T of_both = i.mass * j.mass / (i.mass + j.mass);
  return {.normal = per_distance * offset,
          .overlap = overlap,
          .reduced_mass = i.is_held ? (j.is_held ? of_both : j.mass) : (j.is_held ? i.mass : of_both),
          .reduced_radius = i.radius * j.radius / (i.radius + j.radius),
          .smaller_radius = i.radius < j.radius ? i.radius : j.radius,
          .own_lever = own_lever,
          .other_lever = other_lever,
          .rolling_radius = own_lever * other_lever * per_distance,
          .velocity = i.velocity - j.velocity,
          .own_spin = i.spin,
          .other_spin = j.spin};
}

SLUICE_INLINE ContactPoint<double> at_wall(const Ball<double>& i, const Vec3d& offset, const Vec3d& wall_velocity,
                                           const Vec3d& wall_spin) {
  const double distance = norm(offset);
  return {.normal = unit_vector(offset),
          .overlap = i.radius - distance,
          .reduced_mass = i.mass,
          .reduced_radius = i.radius,
          .smaller_radius = 0,
          .own_lever = distance,
          .other_lever = 0,
          .rolling_radius = distance,
          .velocity = i.velocity - wall_velocity,
          .own_spin = i.spin,
          .other_spin = wall_spin};
}

/// The velocity of i's surface along that of j.
template <class T>
SLUICE_INLINE Vec3<T> slip_of(const ContactPoint<T>& c) {
  return (c.velocity - dot(c.velocity, c.normal) * c.normal) +
         cross(c.own_lever * c.own_spin + c.other_lever * c.other_spin, c.normal);
}

template <class T>
struct Load {
  Vec3<T> force, moment;
  Vec3<T> moment_on_partner{};

  SLUICE_INLINE void add_couple(const Vec3<T>& couple) {
    moment += couple;
    moment_on_partner = moment_on_partner - couple;
  }
};

/// A coefficient that is not above zero switches its effect off.
struct Friction {
  double sliding, rolling;
};

struct ContactLaw {
  bool is_linear = true;
  double stiffness = 0;
  double damping = 0;   ///< from the restitution, per root of the reduced mass; if not linear, times overlap^0.25
  double per_ramp = 0;  ///< the damping is full at an overlap of the smaller radius over this
  /// The dashpots of Lee & Herrmann (1993), Kuwabara & Kono (1987), and Tsuji, Tanaka & Ishida (1992).
  double mass_damping = 0, root_damping = 0, fourth_root_damping = 0;
  double largest_pull = 0;
  /// The step for whose errors the normal dashpot makes up, and its inverse; zero for none.
  double compensated_step = 0, per_step = 0;

  double spring_stiffness = 0, spring_damping = 0;  ///< of the tangential and the rolling spring
  /// As in 4C, after Luding (2008): a spring that slides makes up for its dashpot, and then rests for a step. The force
  /// falls below Coulomb's in every other step.
  bool resets_spring = false;
  RollingLaw rolling_law = RollingLaw::None;
  double viscous_rolling = 0;

  /// The velocities are half a step old, which takes c dt / 2 off the mass and so raises the damping ratio by the share
  /// c dt / (4 m). The dashpot c = eta sqrt(m) is weakened by as much, but by half at most.
  template <class T>
  SLUICE_INLINE T dashpot_of(T eta, T root_of_mass) const {
    const T weakened = root_of_mass - compensated_step / 4 * eta;
    return eta * (weakened > root_of_mass / 2 ? weakened : root_of_mass / 2);
  }

  /// A force stands for half a step on either side of its time. The first one of a contact stands for the time since
  /// the touch instead, or the rebound would depend on where in a step the touch fell.
  template <class T>
  SLUICE_INLINE T damped_speed(const ContactPoint<T>& c) const {
    const T approach = dot(c.velocity, c.normal);
    return c.overlap < compensated_step * approach ? approach / 2 + per_step * c.overlap : approach;
  }

  /// Along the normal: negative repels.
  template <class T>
  SLUICE_INLINE T normal_force(const ContactPoint<T>& c, T root_of_mass) const {
    T elastic = stiffness * c.overlap, dashpot = dashpot_of(broadcast<T>(damping), root_of_mass);
    if (!is_linear) {
      const T root_of_overlap = root(c.overlap), fourth_root = root(root_of_overlap);
      elastic *= root_of_overlap;
      dashpot = mass_damping * c.reduced_mass + root_damping * root_of_overlap + fourth_root_damping * fourth_root +
                dashpot_of(damping * fourth_root, root_of_mass);
    } else if (per_ramp > 0) {
      dashpot = c.overlap * per_ramp < c.smaller_radius ? dashpot * (c.overlap * per_ramp / c.smaller_radius) : dashpot;
    }
    return only_where(c.overlap > 0, at_most(-elastic - dashpot * damped_speed(c), largest_pull));
  }

  /// A spring and a dashpot under Coulomb's limit (Cundall & Strack 1979).
  template <class T>
  SLUICE_INLINE Vec3<T> capped_spring(Quad<T>& spring, const Vec3<T>& normal, Mask<T> touches, const Vec3<T>& rate,
                                      T constant, T dashpot, T limit, double time_step) const {
    constexpr double shortest_turned = 1e-14;
    const T one = broadcast<T>(1);
    const Vec3<T> old = spring.xyz(), in_plane = old - dot(old, normal) * normal;
    const T square = dot(in_plane, in_plane);
    const T restoring = square > shortest_turned * shortest_turned ? root(dot(old, old) / square) : one;
    Vec3<T> stretch =
        restoring * in_plane + only_where((resets_spring ? spring.w : T{}) == 0, broadcast<T>(time_step)) * rate;
    Vec3<T> force = -constant * stretch - dashpot * rate;
    const Mask<T> slides = dot(force, force) > limit * limit;
    if (in_any_lane(slides)) {
      const T magnitude = limit < 0 ? -limit : limit;
      force = (slides ? magnitude / root(dot(force, force)) : one) * force;
      const T elastic = constant * root(dot(stretch, stretch));
      const Vec3<T> reset = resets_spring ? -1 / constant * (force + dashpot * rate)
                                          : (elastic > magnitude ? magnitude / elastic : one) * stretch;
      stretch = {slides ? reset.x : stretch.x, slides ? reset.y : stretch.y, slides ? reset.z : stretch.z};
    }
    stretch = only_where<T>(touches, stretch);
    spring = {stretch.x, stretch.y, stretch.z, only_where(both(slides, touches), one)};
    return force;
  }

  /// What i receives; without an overlap nothing, and the springs are cleared. The flags say which laws may act at all.
  template <bool may_slide, bool may_roll, class T>
  SLUICE_INLINE Load<T> load(const ContactPoint<T>& c, const Friction& friction, Quad<T>& tangential, Quad<T>& rolling,
                             double time_step) const {
    const T root_of_mass = root(c.reduced_mass), dashpot = spring_damping * root_of_mass;
    const T push = normal_force(c, root_of_mass);
    Load<T> result{push * c.normal, {}};
    if (may_slide && friction.sliding > 0) {
      const Vec3<T> force = capped_spring(tangential, c.normal, c.overlap > 0, slip_of(c),
                                          broadcast<T>(spring_stiffness), dashpot, friction.sliding * push, time_step);
      result.force += force;
      const Vec3<T> per_lever = cross(c.normal, force);
      result.moment = c.own_lever * per_lever;
      result.moment_on_partner = c.other_lever * per_lever;
    }
    if (!may_roll || friction.rolling <= 0) return result;
    const Vec3<T> spin = c.own_spin - c.other_spin;
    if (rolling_law == RollingLaw::Viscous) {  // after Brilliantov & Poeschel (1998)
      const T of_radius = by_lane(c.reduced_radius, [](double radius) { return std::pow(radius / 2, -0.2) * radius; });
      result.add_couple(friction.rolling * viscous_rolling * of_radius * push *
                        (spin - dot(spin, c.normal) * c.normal));
    } else {
      const Vec3<T> force = capped_spring(rolling, c.normal, c.overlap > 0, c.rolling_radius * cross(c.normal, spin),
                                          broadcast<T>(spring_stiffness), dashpot, friction.rolling * push, time_step);
      result.add_couple(c.rolling_radius * cross(force, c.normal));
    }
    return result;
  }

  SLUICE_INLINE double elastic_energy(double overlap, const Spring& tangential, const Spring& rolling) const {
    return stiffness * overlap * overlap * (is_linear ? 0.5 : 0.4 * std::sqrt(overlap)) +
           spring_stiffness / 2 * (dot(tangential.xyz(), tangential.xyz()) + dot(rolling.xyz(), rolling.xyz()));
  }

  /// The stiffness with which an overlap of a tenth of the radius holds this energy.
  SLUICE_INLINE double stiffness_to_store(double energy, double radius) const {
    const double overlap = radius / 10;
    return energy / (overlap * overlap * (is_linear ? 0.5 : 0.4 * std::sqrt(overlap)));
  }

  /// The same for what a contact holds now, and what is yet to be stopped.
  SLUICE_INLINE double stiffness_to_stop(double mass, double speed, double overlap, double radius) const {
    return stiffness_to_store(mass * speed * speed / 2 + elastic_energy(at_least(overlap, 0.0), {}, {}), radius);
  }
};

}  // namespace sluice::dem
