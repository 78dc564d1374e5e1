// The step of the grains: it puts the kernels of sweeps.hpp in order.

#include "core/memory/array_operations.hpp"
#include "core/memory/upload.hpp"
#include "particle/models/grains/model.hpp"

namespace sluice::dem {

void GrainModel::connect(ParticleContainer& /*particles*/, const Surroundings& surroundings) {
  work_ = std::make_unique<Workspace>(*surroundings.neighbours, surroundings.housekeeping);
  const MaterialPairs* pairs = parameters_.material_pairs();
  if (pairs != nullptr) {
    upload(work_->material_pairs, pairs->table());
    upload(work_->materials_of_parts, pairs->places_of_parts());
  }
  if (surroundings.walls == nullptr) return;
  PerPhase<bool> is_driven;
  for (const Phase phase : parameters_.phases()) is_driven[phase] = parameters_.is_driven(phase);
  const Settings& settings = parameters_.settings();
  const bool merges_dents = !parameters_.follows_4c(Switch::contacts_in_dent);
  work_->touching.emplace(*surroundings.walls,
                          wall::ContactSet::Rules{.name = "particle-wall-contact",
                                                  .includes = is_driven,
                                                  .beyond_radius = pairs != nullptr ? parameters_.widest_gap() : 0,
                                                  .remembers = settings.rotates(),
                                                  .merges_dents = merges_dents});
  if (!settings.adheres()) return;
  work_->adhering.emplace(*surroundings.walls, wall::ContactSet::Rules{.name = "particle-wall-adhesion",
                                                                       .includes = is_driven,
                                                                       .beyond_radius = settings.adhesion_distance,
                                                                       .is_adhesive = true,
                                                                       .remembers = true,
                                                                       .merges_dents = merges_dents});
}

void GrainModel::evaluate(ParticleContainer& particles, const ForceStage& stage) {
  const Sweeps sweeps{parameters_, particles, *work_};
  sweeps.record(stage.time_step);
  sweeps.share_records();
  for (const Phase phase : parameters_.phases()) sweeps.sum_contacts(phase, stage);
  if (work_->touching) {
    sweeps.add_wall_contacts(stage);
    sweeps.watch_fast_walls(stage);
  }
  if (!parameters_.settings().adheres()) return;
  for (const Phase phase : parameters_.phases()) sweeps.add_adhesion(phase, stage);
  if (work_->adhering) sweeps.add_wall_adhesion(stage);
}

void GrainModel::watch(const ParticleContainer& particles) {
  const wall::Walls* walls = work_->touching ? &work_->touching->walls() : nullptr;
  if (turnover_ && turnover_->plan(particles, work_->housekeeping.domain(), walls, time_))
    work_->housekeeping.ask_for_lists();
}

void GrainModel::turn_over(ParticleContainer& particles) {
  if (turnover_) turnover_->run(particles);
}

void GrainModel::pack_history(ParticleContainer& particles) {
  if (particles.stores(State::contact_record_count)) Sweeps{parameters_, particles, *work_}.pack_history();
}

void GrainModel::follow_lists(ParticleContainer& particles, double margin) {
  const Sweeps sweeps{parameters_, particles, *work_};
  sweeps.list_pairs(margin);
  if (particles.stores(State::contact_record_count)) sweeps.unpack_history();
}

std::vector<wall::ContactSet*> GrainModel::wall_contacts() {
  std::vector<wall::ContactSet*> sets;
  if (work_->touching) sets.push_back(&*work_->touching);
  if (work_->adhering) sets.push_back(&*work_->adhering);
  return sets;
}

void GrainModel::add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) {
  add(forces, 1, particles.array(State::force));
}

void GrainModel::add_internal_energy(ParticleContainer& particles, DualArray<double>& energies) {
  const Sweeps sweeps{parameters_, particles, *work_};
  sweeps.add_elastic_energy_of_pairs(energies);
  if (work_->touching) sweeps.add_elastic_energy_at_walls(energies);
}

}  // namespace sluice::dem
