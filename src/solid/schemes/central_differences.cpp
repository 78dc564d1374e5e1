#include "solid/schemes/central_differences.hpp"

#include <algorithm>

#include "core/timers.hpp"

namespace sluice::solid {

Failure CentralDifferences::step(int /*number*/, double start, double size) {
  Motion& now = structure_.now;
  Supports& supports = structure_.supports;
  const Model& model = structure_.model;
  const bool follows_supports = !model.input.numerics.follows_4c(Switch::prescribed_displacement);
  timed("solid::kick_and_drift", [&] {
    structure_.step_size = size;
    structure_.elements.begin_step();
    if (std::ranges::count(model.loads, NeumannCondition::Type::LaggingPressure, &LoadPatches::type) > 0)
      set_sum(before_, {{1, now.displacement}});
    set_sum(now.velocity, {{1, now.velocity}, {size / 2, now.acceleration}});
    set_sum(now.displacement, {{1, now.displacement}, {size, now.velocity}});
    if (!follows_supports) return;
    supports.move_to(start + size);
    supports.impose(now.displacement, 0);
  });
  structure_.find_imbalance(start + size, before_);
  structure_.accelerate(follows_supports);
  const TimedRegion timer("solid::kick_and_drift");
  set_sum(now.velocity, {{1, now.velocity}, {size / 2, now.acceleration}});
  if (follows_supports) supports.impose(now.velocity, 1);
  return std::nullopt;
}

void CentralDifferences::find_residual(Vectors& residual) {
  set_sum(residual, {{1, structure_.imbalance}, {structure_.applied.is_touched() ? -1.0 : 0.0, structure_.applied}});
  structure_.mass->add_product(1, structure_.now.acceleration, residual);
}

}  // namespace sluice::solid
