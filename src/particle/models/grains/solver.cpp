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
  if (parameters_.has_clumps()) clumps_.emplace(parameters_, *work_);
  if (surroundings.walls == nullptr) return;
  std::vector<Quad<double>> wall_heats;
  for (const MaterialEntry& entry : input_.materials) {
    const auto* wall = entry.as<wall::MaterialSettings>();
    wall_heats.push_back(wall != nullptr && wall->temperature
                             ? Quad<double>{*wall->temperature, 1 / wall->conductivity.value_or(HUGE_VAL), 0, 0}
                             : Quad<double>{0, HUGE_VAL, 0, 0});
  }
  upload(work_->wall_heats, wall_heats);
  if (input_.heats_mesh && parameters_.conducts()) {
    const Material& first = parameters_.material(parameters_.phases().front());
    work_->mesh_heat.emplace(std::vector<double>(surroundings.walls->mesh().nodes.size()),
                             properties_.typical_mass * first.heat_capacity);
    work_->resistivity_of_mesh = 1 / input_.conductivity_of_mesh.value();
  }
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
  sweeps.record(stage.time_step, clumps_ ? clumps_->table() : ClumpTable());
  sweeps.share_records();
  for (const Phase phase : parameters_.phases()) sweeps.sum_contacts(phase, stage);
  if (work_->touching) {
    sweeps.add_wall_contacts(stage);
    sweeps.watch_fast_walls(stage);
  }
  if (parameters_.settings().adheres()) {
    for (const Phase phase : parameters_.phases()) sweeps.add_adhesion(phase, stage);
    if (work_->adhering) sweeps.add_wall_adhesion(stage);
  }
  if (parameters_.conducts()) sweeps.conduct_heat(stage.time_step);
  if (clumps_) clumps_->close_step(particles, stage);
}

void GrainModel::kick_and_drift(ParticleContainer& particles, double kick, double time_step) {
  if (!clumps_) return;
  clumps_->kick_and_drift(particles, kick, time_step);
  if (turnover_ && turnover_->is_due()) clumps_->pack(particles);  // sinks go by the centres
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
  if (clumps_) clumps_->pack(particles);
}

void GrainModel::follow_lists(ParticleContainer& particles, double margin) {
  const Sweeps sweeps{parameters_, particles, *work_};
  sweeps.list_pairs(margin);
  if (particles.stores(State::contact_record_count)) sweeps.unpack_history();
  if (clumps_) clumps_->unpack(particles);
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

void GrainModel::add_kinetic_energy(ParticleContainer& particles, DualArray<double>& energies) {
  if (clumps_) clumps_->add_kinetic_energy(particles, energies);
}

void GrainModel::add_contact_stress(ParticleContainer& particles, DualArray<double>& sums) {
  Sweeps{parameters_, particles, *work_}.add_contact_stress(sums);
  if (clumps_) clumps_->add_contact_stress(particles, sums);
}

}  // namespace sluice::dem
