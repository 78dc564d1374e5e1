#include "particle/models/outside_force.hpp"

#include "core/error.hpp"
#include "core/loops.hpp"
#include "core/timers.hpp"
#include "particle/quantity.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice {
namespace detail {

using Forces = View<const double* [3]>;

void push_particles(ParticleContainer& particles, Phase phase, const double* triples, const ForceStage& stage) {
  const IndexRange range = particles.range_of(phase);
  const Forces forces(triples, range.size());
  QuantityReader mass(particles, phase, {State::mass});
  if (mass.constant == 0) mass.constant = 1;
  const LateAcceleration accelerate(particles, stage);
  for_each(
      "outside_force::particles", range,
      KOKKOS_LAMBDA(int i) { accelerate(i, phase, 1 / mass(i) * load(forces, i - range.begin)); });
}

void push_bodies(ParticleContainer& particles, const double* triples) {
  const IndexRange range = particles.range_of(Phase::rigid);
  const Forces forces(triples, range.size());
  const auto force = write<State::force>(particles);
  for_each(
      "outside_force::bodies", range,
      KOKKOS_LAMBDA(int i) { store(force, i, load(force, i) + load(forces, i - range.begin)); });
}

}  // namespace detail

namespace {

const char* const restart_mark = "outside force";

class OutsideForceModel : public Model {
 public:
  OutsideForceModel(const OutsideForce& force, const DynamicSettings& dynamic) : force_(force), dynamic_(dynamic) {}

  Needs needs() const override {
    return {.features = {{"a force from a script", dynamic_.origin.section, {trait::calls_program}}}};
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const TimedRegion timer("outside_force");
    for (const Phase phase : dynamic_.phases()) {
      const bool is_of_bodies = phase == Phase::rigid && dynamic_.moves_bodies;
      const double* forces = is_bulk(phase) || phase == Phase::pd || is_of_bodies ? force_(phase, stage.time) : nullptr;
      if (forces != nullptr && is_of_bodies) detail::push_bodies(particles, forces);
      if (forces != nullptr && !is_of_bodies) detail::push_particles(particles, phase, forces, stage);
    }
  }

  void write_restart(Hdf5File& part) const override {
    if (!part.has(restart_mark)) part.write(restart_mark, std::vector<std::int64_t>{1});
  }

 private:
  const OutsideForce& force_;
  const DynamicSettings& dynamic_;
};

class OutsideForceInput : public ModelInput {
 public:
  explicit OutsideForceInput(OutsideForce force) : force_(std::move(force)) {}

  void declare(input::Keys& /*sections*/) override {}

  std::unique_ptr<Model> make(const ParticleInput& input, const MatterProperties& /*matter*/,
                              const Restart* restart) const override {
    if (!force_ && restart != nullptr && restart->first_part().has(restart_mark))
      throw InputError(
          "a script added a force to the run of this restart; continue it from a script with that force, "
          "or with one that returns None to go on without it");
    if (!force_) return nullptr;
    return std::make_unique<OutsideForceModel>(force_, input.dynamic);
  }

 private:
  OutsideForce force_;
};

}  // namespace

std::unique_ptr<ModelInput> make_outside_force(OutsideForce force) {
  return std::make_unique<OutsideForceInput>(std::move(force));
}

}  // namespace sluice
