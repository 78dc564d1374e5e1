#pragma once

#include "particle/engine/scene.hpp"
#include "particle/views.hpp"

namespace sluice::detail {

/// The particles of one phase, as far as they are in the probe's region.
struct Watched {
  Box region;
  Domain domain;
  ConstVectorView positions, velocities;
  QuantityReader mass, density, radius;
  bool is_sphere;  ///< the spheres of one phase may be of several materials

  Watched(const Scene& scene, const Box& watched_region, Phase phase)
      : region(watched_region),
        domain(scene.domain),
        positions(read<State::position>(scene.particles)),
        velocities(read<State::velocity>(scene.particles)),
        mass(scene.particles, phase, {State::mass}),
        density(scene.particles, phase, {State::density}),
        radius(scene.particles, phase, {State::radius}),
        is_sphere(scene.matter.grains != nullptr && !scene.matter.is_clumped[phase]) {
    density.constant = scene.matter.densities[phase];
  }

  SLUICE_INLINE Vec3d position(int i) const { return domain.wrapped(load(positions, i)); }
  SLUICE_INLINE double density_of(int i) const {
    return is_sphere ? mass(i) / (4 * std::numbers::pi / 3 * radius(i) * radius(i) * radius(i)) : density(i);
  }
  SLUICE_INLINE bool includes(int i) const { return region.contains(position(i)); }
};

template <std::size_t count>
std::array<double, count> summed_over_ranks(const std::vector<std::array<double, count>>& terms) {
  std::array<double, count> sums{};
  for (const auto& term : terms) std::ranges::transform(sums, term, sums.begin(), std::plus{});
  mpi::combine(std::span<double>(sums), mpi::Combine::Sum);
  return sums;
}

}  // namespace sluice::detail
