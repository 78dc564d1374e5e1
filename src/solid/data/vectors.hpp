#pragma once

// Operations on a vector at each node, on the device. Motions hold at the ghosts too, and forces only at a rank's own
// nodes.

#include <array>
#include <initializer_list>

#include "core/memory/upload.hpp"
#include "core/vec3.hpp"
#include "solid/setup/settings.hpp"

namespace sluice::solid {

using Vectors = DualArray<Vec3d>;

struct Motion {
  Vectors displacement, velocity, acceleration;

  static constexpr auto members() {
    return std::array{&Motion::displacement, &Motion::velocity, &Motion::acceleration};
  }

  explicit Motion(int count)
      : displacement("solid::displacement", count),
        velocity("solid::velocity", count),
        acceleration("solid::acceleration", count) {}
};

struct Term {
  double factor;
  const Vectors& vectors;
};

/// Of at most five terms, which may include the target. One with the factor 0 is not read.
void set_sum(Vectors& target, std::initializer_list<Term> terms);

/// Node by node, for as many as there are factors.
void divide(Vectors& vectors, const DualArray<double>& factors);

// These are collective, over the first nodes. All but the sum norm have the same bits on any threads and ranks.
Vec3d total_of(const Vectors& vectors, int count);
Vec3d moment_of(const Vectors& vectors, const Vectors& positions, int count);  ///< about the origin
double inner_product(const Vectors& a, const Vectors& b, int count);
double norm_of(const Vectors& vectors, int count, NormKind kind = NormKind::Euclidean);

struct Summary {
  double sum, least, most;
  double squares;  ///< the sum of those of the differences from a centre
};

/// Collective. Of one of the doubles that each item is made of, at some nodes.
Summary summarise(const DualBuffer& values, int component, const DualArray<int>& nodes, double centre = 0);

}  // namespace sluice::solid
