#include "core/text.hpp"
#include "coupling/heating/carrier.hpp"
#include "coupling/heating/warming.hpp"
#include "particle/views.hpp"

namespace sluice::heating {
namespace {

void check_loads(const ParticleSet& set, const maxwell::Plan& plan, const std::vector<LoadPhase>& phases,
                 const Place& place) {
  const MatterProperties& matter = set.models().properties();
  if (!matter.lattice || set.input().has_other_sets)
    throw InputError(place, "needs particles that fill space and have a temperature, which grains do not");
  if (matter.lattice->dimension != plan.layout.dimension) {
    throw InputError(
        place, text("the particles have ", matter.lattice->dimension, " dimensions, and the electromagnetic field has ",
                    plan.layout.dimension, ". Round shapes alone are flat only with a KERNEL_SPACE_DIM"));
  }
  for (const auto& [phase, medium, name] : phases) {
    const bool is_wall = phase == Phase::boundary || set.input().conditions.prescribes_temperature(phase);
    const bool lacks_heat = medium->has_loss() && !is_wall && matter.heat_capacities[phase] == 0;
    if (lacks_heat || (!medium->temperatures.empty() && !set.particles().carries(phase, State::temperature)))
      throw InputError(
          place, text(name, " has no temperature; give its material a THERMALCAPACITY and a THERMALCONDUCTIVITY"));
  }
}

class ParticleCarrier : public Carrier {
 public:
  ParticleCarrier(ParticleSet& set, std::vector<LoadPhase> phases) : set_(set), phases_(std::move(phases)) {}

  double spacing() const override { return set_.models().properties().size; }

  std::vector<LoadPoints> points() override {
    const ParticleContainer& particles = set_.particles();
    std::vector<LoadPoints> all;
    for (const auto& [phase, medium, name] : phases_) {
      all.push_back(
          {read<State::position>(particles).data(),
           particles.range_of(phase),
           particles.range_of(phase).end,
           medium->temperatures.empty() ? QuantityReader() : QuantityReader(particles, phase, {State::temperature}),
           {particles, phase, {State::velocity}}});
    }
    return all;
  }

  std::span<double> powers() override {
    ParticleContainer& particles = set_.particles();
    return {write_scalars(particles, power_state(particles.state_table())).data(),
            static_cast<std::size_t>(particles.size())};
  }

  bool adapts_step() const override { return set_.input().dynamic.is_adaptive; }

 private:
  ParticleSet& set_;
  std::vector<LoadPhase> phases_;
};

}  // namespace

std::unique_ptr<Carrier> make_particle_carrier(ParticleSet& set, const maxwell::Plan& plan,
                                               const std::vector<LoadPhase>& phases, const Place& place) {
  check_loads(set, plan, phases, place);
  return std::make_unique<ParticleCarrier>(set, phases);
}

}  // namespace sluice::heating
