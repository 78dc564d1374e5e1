// Super-time-stepping by Runge-Kutta-Legendre of the first order (Meyer, Balsara & Aslam 2014). With s stages, a step
// of dv/dt = L v + a is stable while it is at most (s^2 + s)/2 explicit steps long. Unlike an implicit step it needs no
// tolerance and no sum over all particles.
#pragma once

#include <cmath>
#include <vector>

namespace sluice::rheology {

/// More would cost as much as a shorter step, beside the other sweeps, and their rounding grows.
inline constexpr int most_stages = 100;

constexpr double explicit_steps_in(int stages) { return stages * (stages + 1) / 2.0; }

inline int stages_for(double explicit_steps) {
  return static_cast<int>(std::max(1.0, std::ceil(std::sqrt(2 * explicit_steps + 0.25) - 0.5 - 1e-9)));
}

/// d_j = of_last d_(j-1) + of_earlier d_(j-2) + of_rate dt (L d_(j-1) + f), for the change d of the velocity.
struct Stage {
  double of_last, of_earlier, of_rate;
  double weight;  ///< of d_j in the mean m with which d_s = dt (L m + f)
};

/// All but the last, for which the mean stands.
inline std::vector<Stage> plan_stages(int count) {
  std::vector<Stage> stages;
  for (int j = 1; j <= count; ++j)
    stages.push_back({(2.0 * j - 1) / j, (1.0 - j) / j, (2.0 * j - 1) / j / explicit_steps_in(count), 0});
  // How much of each stage reaches the last follows from the recurrence, backwards.
  double reach = 1, of_later = 0;
  for (int j = count - 1; j > 0; --j) {
    stages[j - 1].weight = reach * stages[j].of_rate;
    const double earlier = stages[j].of_last * reach + of_later;
    of_later = stages[j].of_earlier * reach;
    reach = earlier;
  }
  stages.pop_back();
  return stages;
}

}  // namespace sluice::rheology
