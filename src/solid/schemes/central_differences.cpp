#include "solid/schemes/central_differences.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/structure/nodal_steps.hpp"

namespace sluice::solid {

Failure CentralDifferences::step(int /*number*/, double start, double size) {
  const Model& model = structure_.model;
  if (!model.input.divides_steps()) {
    take_step(start + size, size);
    return std::nullopt;
  }
  Stiffening& stiffening = structure_.stiffening;
  for (double left = size; left > 0;) {
    constexpr double rounding_slack = 1e-9;
    const double stable =
        share_of_stable_step() * model.mesh.stable_step(structure_.dynamic, stiffening.highest_frequency);
    const double substep = left / std::max(std::ceil(left / stable - rounding_slack), 1.0);
    left -= substep;
    take_step(start + (size - left), substep);
    if (++stiffening.steps_since_survey < stiffening.survey_interval) continue;
    if (Failure failure = survey()) return failure;
  }
  return std::nullopt;
}

/// A little more drift by the acceleration, as in the scheme of Tchamwa and Wielgosz, gives a mode the damping ratio
/// w dt / 20. That is next to nothing for slow motion, and it keeps the momentum.
double CentralDifferences::damp_fast_modes() {
  damping_ = 0.1;
  return share_of_stable_step();
}

/// The stable step never grows again, since a step that swings to and fro can itself pump energy in.
Failure CentralDifferences::survey() {
  constexpr int shortest_interval = 4, longest_interval = 32;
  constexpr double harmless_growth = 0.05, most_stiffening = 1e3;
  if (Failure fault = structure_.take_fault()) return fault;
  Stiffening& stiffening = structure_.stiffening;
  const double at_rest = structure_.model.mesh.frequencies.highest;
  const double of_elements = structure_.elements.find_highest_frequency(structure_.now.displacement, at_rest);
  if (of_elements > most_stiffening * at_rest)
    return text("an element is so distorted that its stable step is below 1/", most_stiffening, " of that at rest");
  const double frequency = structure_.with_springs(of_elements);
  const double growth = std::max(frequency - stiffening.last_frequency, 0.0);
  const int interval =
      growth < harmless_growth * frequency ? 2 * stiffening.survey_interval : stiffening.survey_interval / 2;
  stiffening = {.highest_frequency = std::max(stiffening.highest_frequency, frequency + growth),  // by the next survey
                .last_frequency = frequency,
                .survey_interval = std::clamp(interval, shortest_interval, longest_interval)};
  return std::nullopt;
}

void CentralDifferences::take_step(double end, double size) {
  const Model& model = structure_.model;
  const bool follows_supports = !model.input.numerics.follows_4c(Switch::prescribed_displacement);
  timed("solid::kick_and_drift", [&] {
    structure_.step_size = size;
    structure_.begin_step(end);
    if (std::ranges::count(model.loads, NeumannCondition::Type::LaggingPressure, &LoadPatches::type) > 0)
      set_sum(before_, {{1, structure_.now.displacement}});
    if (follows_supports) structure_.supports.move_to(end);
    kick_and_drift(structure_, size, damping_, follows_supports);
  });
  structure_.find_force_residual(end, before_);
  structure_.accelerate(follows_supports);
  timed("solid::kick_and_drift", [&] { kick(structure_, size / 2, follows_supports); });
  structure_.work.add_step(structure_, {1});  // the forces of another field stay the same throughout a step
}

void CentralDifferences::find_residual(Vectors& residual) {
  set_sum(residual,
          {{1, structure_.force_residual}, {structure_.applied.is_touched() ? -1.0 : 0.0, structure_.applied}});
  structure_.mass->add_product(1, structure_.now.acceleration, residual);
}

}  // namespace sluice::solid
