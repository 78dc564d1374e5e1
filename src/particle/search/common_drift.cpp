#include "particle/search/common_drift.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/pack.hpp"
#include "particle/views.hpp"

namespace sluice {

CommonDrift estimate_drift(const ParticleContainer& particles, double time_step, double allowed_displacement) {
  constexpr double resolution = 1 << 20;
  const double quantum = allowed_displacement / resolution, quanta_per_speed = time_step / quantum;
  const auto velocity = read<State::velocity>(particles);
  std::array<int, 6> farthest = find_largest<6>(
      "search::drift::range", {0, particles.size()}, KOKKOS_LAMBDA(int i, int* forth_and_back) {
        for (int axis = 0; axis < 3; ++axis) {
          const int quanta =
              static_cast<int>(at_most(at_least(quanta_per_speed * velocity(i, axis), -resolution), resolution));
          forth_and_back[axis] = at_least(forth_and_back[axis], quanta);
          forth_and_back[3 + axis] = at_least(forth_and_back[3 + axis], -quanta);
        }
      });
  mpi::combine(std::span<int>(farthest), mpi::Combine::Max);
  CommonDrift drift;
  for (int axis = 0; axis < 3; ++axis)
    drift.per_step[axis] = quantum / 2 * (std::max(farthest[axis], 0) - std::max(farthest[3 + axis], 0));
  return drift;
}

}  // namespace sluice
