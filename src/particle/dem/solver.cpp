#include "particle/dem/solver.hpp"

#include "core/memory/array_operations.hpp"
#include "particle/dem/sweeps.hpp"

namespace sluice::dem {
namespace {

class Solver : public Interaction {
 public:
  Solver(const Model& model, const Surroundings& surroundings)
      : model_(model), work_{surroundings.neighbours, surroundings.housekeeping} {
    if (surroundings.walls == nullptr) return;
    PerPhase<bool> is_driven;
    for (const Phase phase : model.phases()) is_driven[phase] = model.is_driven(phase);
    const Settings& settings = model.settings();
    const bool merges_dents = !model.follows_4c(Switch::contacts_in_dent);
    work_.touching.emplace(*surroundings.walls, wall::ContactSet::Rules{.name = "particle-wall-contact",
                                                                        .includes = is_driven,
                                                                        .remembers = settings.rotates(),
                                                                        .merges_dents = merges_dents});
    if (!settings.adheres()) return;
    work_.adhering.emplace(*surroundings.walls, wall::ContactSet::Rules{.name = "particle-wall-adhesion",
                                                                        .includes = is_driven,
                                                                        .beyond_radius = settings.adhesion_distance,
                                                                        .is_adhesive = true,
                                                                        .remembers = true,
                                                                        .merges_dents = merges_dents});
  }

  void evaluate(ParticleContainer& particles, const ForceStage& stage) override {
    const Sweeps sweeps{model_, particles, work_};
    sweeps.record(stage.time_step);
    sweeps.share_records();
    for (const Phase phase : model_.phases()) sweeps.sum_contacts(phase, stage);
    if (work_.touching) {
      sweeps.add_wall_contacts(stage);
      sweeps.watch_fast_walls(stage);
    }
    if (!model_.settings().adheres()) return;
    for (const Phase phase : model_.phases()) sweeps.add_adhesion(phase, stage);
    if (work_.adhering) sweeps.add_wall_adhesion(stage);
  }

  void pack_history(ParticleContainer& particles) override {
    if (particles.stores(State::contact_record_count)) Sweeps{model_, particles, work_}.pack_history();
  }

  void follow_lists(ParticleContainer& particles, double margin) override {
    const Sweeps sweeps{model_, particles, work_};
    sweeps.list_pairs(margin);
    if (particles.stores(State::contact_record_count)) sweeps.unpack_history();
  }

  std::vector<wall::ContactSet*> wall_contacts() override {
    std::vector<wall::ContactSet*> sets;
    if (work_.touching) sets.push_back(&*work_.touching);
    if (work_.adhering) sets.push_back(&*work_.adhering);
    return sets;
  }

  void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) override {
    add(forces, 1, particles.array(State::force));
  }

  void add_elastic_energy(ParticleContainer& particles, DualArray<double>& energies) override {
    const Sweeps sweeps{model_, particles, work_};
    sweeps.add_elastic_energy_of_pairs(energies);
    if (work_.touching) sweeps.add_elastic_energy_at_walls(energies);
  }

  void release_memory() override {}

 private:
  const Model& model_;
  Workspace work_;
};

}  // namespace

std::unique_ptr<Interaction> make_solver(const Model& model, const Surroundings& surroundings) {
  return std::make_unique<Solver>(model, surroundings);
}

}  // namespace sluice::dem
