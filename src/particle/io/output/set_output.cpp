#include "particle/io/output/set_output.hpp"

#include "core/text.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice {
namespace {

std::vector<std::string> tables_of(const ParticleSet& set) {
  std::vector<std::string> names;
  if (set.input().dynamic.moves_bodies) names.emplace_back("-rigid-bodies.csv");
  if (set.models().properties().writes_energy) names.emplace_back("-particle-energy.csv");
  return names;
}

}  // namespace

SetOutput::SetOutput(ParticleSet& set, const OutputPlace& place)
    : set_(set), vtk_(place.prefix, set.input().dynamic, place.vtk, place.earlier) {
  if (set.input().dynamic.moves_bodies) bodies_.emplace(place.prefix, place.vtk, place.earlier);
  if (set.models().properties().writes_energy) energies_.emplace(place.prefix, place.earlier);
}

void SetOutput::write(const Moment& now, OutputStage stage) {
  if (stage == OutputStage::Forces) {
    NeighbourList* lists = set_.neighbours();
    return vtk_.write_ghosts(set_.particles(), lists != nullptr ? &lists->halo() : nullptr, now.step, now.time);
  }
  vtk_.write(set_.particles(), now.step, now.time);
  if (bodies_) bodies_->write(set_.models().find<rigid::BodyModel>()->bodies().with_particles(), now);
  if (energies_) energies_->write(Scene(set_), now);
}

std::vector<std::string> SetOutput::table_names() const { return tables_of(set_); }

void name_outputs(const ParticleSet& set, OutputNames& names) {
  const DynamicSettings& dynamic = set.input().dynamic;
  for (const Phase phase : dynamic.phases()) {
    add_vtk_series(names, text("particle-", name_of(phase), "-owned"));
    add_vtk_series(names, text("failure-", name_of(phase)));
    if (dynamic.write_ghosts) add_vtk_series(names, text("particle-", name_of(phase), "-ghosted"));
  }
  if (set.walls() != nullptr) add_vtk_series(names, "particlewalls");
  if (set.models().properties().writes_wall_contacts) {
    for (const wall::ContactSet* contacts : set.models().wall_contacts()) add_vtk_series(names, contacts->rules().name);
  }
  if (dynamic.moves_bodies) add_vtk_series(names, "rigidbody");
  for (const std::string& table : tables_of(set)) names.emplace(table, "");
}

}  // namespace sluice
