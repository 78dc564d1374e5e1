// The contact of Hertz and Mindlin, with the cohesion of Johnson, Kendall & Roberts (1971). T is double or a pack of
// it.
#pragma once

#include "particle/models/grains/contact_law.hpp"

namespace sluice::dem {

/// The constants of two materials. In a table they are two Quads, in this order.
template <class T>
struct MaterialPair {
  T young, shear;                     ///< E* and G*
  T normal_damping, sliding_damping;  ///< the dashpots over the roots of the circle's radius and the reduced mass
  T friction, rolling_friction, twisting_friction;
  T cohesion;  ///< sqrt(2 pi w / E*), with the work of adhesion w
};

/// The circle in which two spheres touch, and the force with which it repels.
template <class T>
struct ContactCircle {
  T radius, force;
  Mask<T> exists;
  T pull_off{};  ///< the largest pull that it bears
};

template <class T>
SLUICE_INLINE ContactCircle<T> circle_of_hertz(T overlap, T radius, T young) {
  const T a = root(at_least(overlap, 0.0) * radius);
  return {a, 4.0 / 3 * young * a * overlap, overlap > 0};
}

/// The overlap, below zero, at which a cohesive contact tears.
template <class T>
SLUICE_INLINE T overlap_at_rupture(T radius, T cohesion) {
  return -0.75 * cohesion * by_lane(cohesion * radius / 4, [](double x) { return std::cbrt(x); });
}

/// With x for the root of the circle's radius, the overlap is x^4 / R - c x. That is convex, so Newton's method
/// descends to the stable root from above. Spheres that have touched hold on across a gap.
template <class T>
SLUICE_INLINE ContactCircle<T> circle_with_cohesion(T overlap, T radius, T young, T cohesion, Mask<T> has_touched) {
  constexpr int iterations = 10;
  const T rupture = overlap_at_rupture(radius, cohesion), sought = overlap > rupture ? overlap : rupture;
  T x = by_lane(cohesion * radius, [](double value) { return std::cbrt(value); }) +
        root(root(at_least(overlap, 0.0) * radius));
  for (int k = 0; k < iterations; ++k) {
    const T cube = x * x * x;
    x -= (x * (cube - cohesion * radius) - sought * radius) / at_least(4 * cube - cohesion * radius, 1e-300);
  }
  const T cube = x * x * x;
  return {x * x, young * cube * (4.0 / 3 * cube / radius - 2 * cohesion), overlap > only_where(has_touched, rupture),
          0.75 * young * cohesion * cohesion * radius};
}

/// The tangential spring holds 1 in `w` while the contact lasts, and the rolling one holds the twist there.
struct MindlinLaw {
  const Quad<double>* table = nullptr;  ///< null under another law
  int material_count = 0;
  double reach = 0;            ///< the widest gap that a contact spans
  bool has_one_grain = false;  ///< then all grains meet as `of_grains`, which saves looking it up
  MaterialPair<double> of_grains{};

  template <class T>
  SLUICE_INLINE MaterialPair<T> only_pair() const {
    const MaterialPair<double>& p = of_grains;
    return {broadcast<T>(p.young),
            broadcast<T>(p.shear),
            broadcast<T>(p.normal_damping),
            broadcast<T>(p.sliding_damping),
            broadcast<T>(p.friction),
            broadcast<T>(p.rolling_friction),
            broadcast<T>(p.twisting_friction),
            broadcast<T>(p.cohesion)};
  }

  /// Of the materials `own` and `other` in each lane.
  template <class T>
  SLUICE_INLINE MaterialPair<T> pair_of(T own, T other) const {
    const T place = 2 * (own * material_count + other);
    const auto index = [&](int lane) { return static_cast<int>(lane_of(place, lane)); };
    const Quad<T> a = gather<T>(table, index), b = gather<T>(table + 1, index);
    return {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
  }

  /// What i receives. `common` has what all laws share: the cut-off, and the corrections for the step.
  template <bool may_roll, bool may_cohere, class T>
  static SLUICE_INLINE Load<T> load(const ContactLaw& common, const ContactPoint<T>& c, const MaterialPair<T>& pair,
                                    Quad<T>& tangential, Quad<T>& rolling, double time_step) {
    const Mask<T> has_touched = tangential.w > 0;
    const ContactCircle<T> circle =
        may_cohere ? circle_with_cohesion(c.overlap, c.reduced_radius, pair.young, pair.cohesion, has_touched)
                   : circle_of_hertz(c.overlap, c.reduced_radius, pair.young);
    const T root_of_mass = root(c.reduced_mass), root_of_radius = root(circle.radius);
    const T approach = dot(c.velocity, c.normal);
    const T damped = circle.force + common.dashpot_of(pair.normal_damping * root_of_radius, root_of_mass) *
                                        (has_touched ? approach : common.damped_speed(c));
    const T least = -circle.pull_off - common.largest_pull;
    const T push = only_where(circle.exists, damped > least ? damped : least);
    // Cohesion presses the surfaces together as twice the pull-off force would (Thornton 1991).
    const T load = only_where(circle.exists, at_least(push + 2 * circle.pull_off, 0.0));

    const T stiffness = 8 * pair.shear * circle.radius, dashpot = pair.sliding_damping * root_of_radius * root_of_mass;
    const Vec3<T> friction = common.capped_spring(tangential, c.normal, circle.exists, slip_of(c), stiffness, dashpot,
                                                  pair.friction * load, time_step);
    tangential.w = only_where(circle.exists, broadcast<T>(1));
    const Vec3<T> per_lever = cross(c.normal, friction);
    Load<T> result{friction - push * c.normal, c.own_lever * per_lever, c.other_lever * per_lever};
    if constexpr (may_roll) {
      const Vec3<T> spin = c.own_spin - c.other_spin;
      const T rate = c.rolling_radius * dot(spin, c.normal), limit = pair.twisting_friction * load;
      const T twist = rolling.w + time_step * rate;
      const Vec3<T> force =
          common.capped_spring(rolling, c.normal, circle.exists, c.rolling_radius * cross(c.normal, spin), stiffness,
                               dashpot, pair.rolling_friction * load, time_step);
      rolling.w = within(twist, limit / at_least(stiffness, 1e-300));
      result.add_couple(c.rolling_radius *
                        (cross(force, c.normal) - within(stiffness * twist + dashpot * rate, limit) * c.normal));
    }
    return result;
  }

  /// Cohesion has no share in it.
  static SLUICE_INLINE double elastic_energy(double overlap, double radius, const MaterialPair<double>& pair,
                                             const Spring& tangential, const Spring& rolling) {
    const ContactCircle circle = circle_of_hertz(overlap, radius, pair.young);
    const double stretches =
        dot(tangential.xyz(), tangential.xyz()) + dot(rolling.xyz(), rolling.xyz()) + rolling.w * rolling.w;
    return 0.4 * circle.force * overlap + 4 * pair.shear * circle.radius * stretches;
  }

 private:
  template <class T>
  static SLUICE_INLINE T within(T value, T bound) {
    return value > bound ? bound : value < -bound ? -bound : value;
  }
};

}  // namespace sluice::dem
