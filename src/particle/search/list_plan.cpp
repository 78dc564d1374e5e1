#include "particle/search/list_plan.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/pack.hpp"
#include "particle/views.hpp"

namespace sluice {

// On a GPU, a build for a small case costs as much as many of its steps.
double thickest_skin(double particle_count) {
  return (on_gpu && particle_count < 1e5 ? 2.5 : 1) * ListPlan::usual_skin;
}

ListPlan plan_lists(const ParticleContainer& particles, double time_step, double reach) {
  constexpr double quanta_per_reach = 1 << 24;
  const double quanta_per_speed = time_step / reach * quanta_per_reach;
  const auto velocity = read<State::velocity>(particles);
  std::array<int, 6> farthest = find_largest<6>(
      "search::plan::velocities", {0, particles.size()}, KOKKOS_LAMBDA(int i, int* forth_and_back) {
        for (int axis = 0; axis < 3; ++axis) {
          const double step = quanta_per_speed * velocity(i, axis);
          const int quanta = static_cast<int>(at_most(at_least(step, -quanta_per_reach), quanta_per_reach));
          forth_and_back[axis] = at_least(forth_and_back[axis], quanta);
          forth_and_back[3 + axis] = at_least(forth_and_back[3 + axis], -quanta);
        }
      });
  mpi::combine(std::span<int>(farthest), mpi::Combine::Max);

  ListPlan plan;
  Vec3d spread;  // around the drift, in reaches per step; the range includes zero for the sake of walls
  for (int axis = 0; axis < 3; ++axis) {
    const double forth = std::max(farthest[axis], 0), back = std::max(farthest[3 + axis], 0);
    plan.drift_per_step[axis] = reach * (forth - back) / (2 * quanta_per_reach);
    spread[axis] = (forth + back) / (2 * quanta_per_reach);
  }
  // A skin s makes the sweeps of a step longer by 3 s, and calls for a build every s / (2 spread) steps.
  // On a GPU a build also has a fixed cost, of about one step of this many particles.
  const double fixed_cost = on_gpu ? 4e5 : 0;
  const double steps_per_build_time =
      3.5 + fixed_cost / (1 + mpi::combined<double>(particles.size(), mpi::Combine::Sum));
  const double cheapest = std::sqrt(2 * steps_per_build_time / 3 * std::sqrt(dot(spread, spread)));
  constexpr double thinnest_skin = 0.02;
  plan.skin = std::max(cheapest, thinnest_skin);
  return plan;
}

}  // namespace sluice
