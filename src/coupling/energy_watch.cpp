#include "coupling/energy_watch.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/io/probes/sums.hpp"

namespace sluice::coupling {

bool EnergyWatch::applies_to(ParticleSet& particles, solid::Solver& solid) {
  const ParticleInput& input = particles.input();
  if (!particles.models().interact() || solid.structure().dynamic.is_static() ||
      solid.structure().model.has_inner_sources() || input.numerics.follows_4c(Switch::unstable_step))
    return false;
  const auto is_driven = [&](Phase phase) {
    return input.prescribes_motion(phase) || (is_open(phase) && input.dynamic.declares(phase));
  };
  const auto moves = [](const wall::ShapeSettings& shape) { return shape.motion.has_value(); };
  const Vec3d gravity = input.dynamic.gravity;
  const bool falls_for_ever = dot(convert<double>(input.domain.periodic),
                                  Vec3d{std::abs(gravity.x), std::abs(gravity.y), std::abs(gravity.z)}) > 0;
  return std::ranges::none_of(all_phases, is_driven) && std::ranges::none_of(input.walls.shapes, moves) &&
         input.conditions.initial_velocity[Phase::boundary].value_or(0) <= 0 && input.dynamic.gravity_ramp <= 0 &&
         !falls_for_ever && std::ranges::all_of(particles.models(), &Model::accounts_for_energy);
}

void EnergyWatch::look(bool is_last_step) {
  constexpr int steps_between_looks = 128;
  constexpr double tolerated_share = 0.5;  // an instability soon outgrows any share
  if (count_ >= 0 && particles_.now().step % steps_between_looks != 0 && !is_last_step) return;
  const Scene scene(particles_);
  std::vector<Phase> phases = scene.input.dynamic.phases();
  std::erase(phases, Phase::boundary);
  const auto [count, mass, kinetic, potential, internal] = sum_energies(scene, phases, Box::everything());
  const solid::Energies of_solid = solid_.energies();
  const double store = kinetic + internal + (of_solid.kinetic + of_solid.strain) / depth_;
  const double work = of_solid.own_work / depth_;
  const double balance = store + potential - work;
  if (count != count_) {  // particles that leave take their energy along
    count_ = count;
    first_balance_ = balance;
    first_potential_ = potential;
    first_work_ = work;
    first_store_ = store;
  }
  turnover_ = std::max(
      turnover_, std::abs(first_store_) + std::max(first_potential_ - potential, 0.0) + std::abs(work - first_work_));
  const double gain = balance - first_balance_;
  const double noise = particles_.models().matter().settling_speed();
  if (mass <= 0 || gain <= tolerated_share * turnover_ + mass * noise * noise) return;
  throw Breakdown(text("the coupled run has failed by step ", particles_.now().step, " at t = ", particles_.now().time,
                       ": its energy has grown beyond the work done on it, by ", std::setprecision(3), gain,
                       " where it had ", turnover_,
                       " to go on\nlikely cause: a step that is too long for the coupling, or particles that start too "
                       "close to the wall"));
}

}  // namespace sluice::coupling
