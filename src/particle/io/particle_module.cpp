#include "particle/io/particle_module.hpp"

#include <algorithm>

#include "core/simulation/assembly.hpp"
#include "core/text.hpp"
#include "particle/engine/features.hpp"
#include "particle/io/setup/consistency.hpp"
#include "particle/io/setup/default_domain.hpp"
#include "particle/io/setup/default_materials.hpp"
#include "particle/io/setup/run_defaults.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/models/free_flight.hpp"
#include "particle/models/slurry/exchange.hpp"
#include "particle/models/slurry/immersion.hpp"
#include "particle/models/waves/model.hpp"

namespace sluice {

ParticleModule::ParticleModule(Problem& problem, const ModelCatalogue& catalogue)
    : problem_(problem), free_flight_(make_free_flight_input()) {
  for (const auto& make : catalogue.matters) matters_.push_back(make(*states_, problem));
  for (const auto& make : catalogue.others) other_models_.push_back(make(*states_, problem));
  other_models_.push_back(make_wave_absorbers(*states_, problem));
  other_models_.push_back(slurry::make_immersion(*states_, problem));
  other_models_.push_back(rigid::make_input());
}

std::vector<ModelKeys*> ParticleModule::all_keys() const {
  std::vector<ModelKeys*> all;
  for (const std::unique_ptr<MatterInput>& matter : matters_) all.push_back(matter.get());
  for (const std::unique_ptr<ModelInput>& model : other_models_) all.push_back(model.get());
  return all;
}

std::optional<std::string> ParticleModule::field_in_file() const {
  if (!problem_.has_section({"PARTICLE*"})) return std::nullopt;
  if (problem_.has_section({"PARTICLES", "PARTICLE GEOMETRY"}) || problem_.restart) return field_name;
  throw InputError({*problem_.document.root().file, 0, "PARTICLE GEOMETRY"},
                   "is missing, so the sections of particles have nothing to act on; the weight of a solid is a load "
                   "in DESIGN VOL NEUMANN CONDITIONS");
}

void ParticleModule::declare(input::Keys& sections) {
  const ProblemType& type = problem_.settings.type;
  if (!type.may_have(field_name)) {
    problem_.refuse_sections(sections, {"PARTICLES", "DESIGN SURFACE PARTICLE WALL"},
                             "would have no effect; take PROBLEMTYPE: Particle_Structure_Interaction, or remove it");
    sections.harmless({"BINNING STRATEGY", "PARTICLE DYNAMIC", "PARTICLE DYNAMIC/*"});
    return;
  }
  std::vector<std::string> interactions;
  for (const std::unique_ptr<MatterInput>& matter : matters_) interactions.push_back(matter->name());

  sections.section("BINNING STRATEGY", whole_.domain, "The domain of the particles.");
  sections
      .group("PARTICLE DYNAMIC", "Phases, time stepping and body forces. Particles need it.",
             [this, interactions](input::Keys& keys) { sluice::declare(keys, whole_.dynamic, interactions, *states_); })
      .is_required = type.has(field_name);
  sections.section("PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS", whole_.conditions,
                   "Fields and prescribed motion, by phase and function number.");
  for (ModelKeys* model : all_keys()) model->declare(sections);
  sections.list("PARTICLE GEOMETRY", whole_.shapes,
                "A list of shapes to fill with particles; see [Geometry](geometry.md).");
  sections.custom("PARTICLES", "list",
                  "A list of single particles, each a string `TYPE phase POS x y z`, optionally with `RAD r`, "
                  "`RIGIDCOLOR k`, `PDBODYID k`, `BOUNDARYID k` and `DIRICHLET_FUNCT n`.",
                  [this](const input::Value& section) { whole_.lines = read_particle_lines(section); });
  wall::declare(sections, whole_.walls);
}

void ParticleModule::declare_material(input::Keys& kinds, MaterialEntry& entry) {
  for (ModelKeys* model : all_keys()) model->declare_material(kinds, entry);
  entry.declare_kind<wall::MaterialSettings>(kinds, "MAT_ParticleWallDEM", "For mesh walls.");
}

void ParticleModule::make_sets(Mistakes& mistakes) {
  whole_.numerics = problem_.numerics;
  whole_.states = states_;
  whole_.mesh = &problem_.mesh;
  whole_.materials = problem_.materials;
  whole_.probes = requests_.probes;
  whole_.is_drawn = !problem_.pictures.empty();
  whole_.is_only_checked = problem_.is_only_checked;

  for (std::size_t k = 0; k < whole_.shapes.size(); ++k) whole_.shapes[k].part = part_number_of(k);

  tune_wave_makers(whole_, mistakes);
  Matters known;
  for (const std::unique_ptr<MatterInput>& matter : matters_) known.push_back(matter.get());
  Matters used = choose_matters(whole_, known, problem_.choices);
  if (used.empty()) used.push_back(free_flight_.get());
  const bool has_shapes = problem_.sections.is_sound({"PARTICLE GEOMETRY"});
  const bool has_materials = problem_.sections.is_sound({"MATERIALS"}) &&
                             whole_.dynamic.origin.is_sound({"INTERACTION", "PHASE_TO_MATERIAL_ID"});
  const bool may_lack_phases = !has_shapes && !whole_.dynamic.origin.has("PHASE_TO_DYNLOADBALFAC");
  if (may_lack_phases || (!has_materials && whole_.shapes_name_materials()))
    mistakes.throw_if_any();  // all later checks need the phases
  if (has_materials && has_shapes) complete_materials(whole_, used, problem_.choices);
  if (has_materials) assign_phases(whole_, used, known, problem_.choices, mistakes);
  requests_.probes = whole_.probes;

  std::vector<ParticleInput> shares = divide(std::exchange(whole_, {}), used, mistakes);
  for (std::size_t k = 0; k < used.size(); ++k)
    sets_.push_back({*used[k], used[k]->take(std::move(shares[k])), other_models_});
}

void ParticleModule::choose_features(Mistakes& mistakes) {
  const ProblemType& type = problem_.settings.type;
  if (!type.has(field_name)) {
    for (const ProbeSettings& probe : requests_.probes)
      mistakes.add({probe.origin.section, "the problem has no particles"});
    for (const ResultCheck& check : requests_.checks)
      mistakes.add({check.origin.section, "the problem has no particles"});
    return;
  }
  if (!problem_.numerics.follows_4c(Switch::run_defaults))
    problem_.choices.choose(problem_.settings.origin, "RANDSEED", problem_.settings.seed, 0);
  make_sets(mistakes);
  for (const SetInput& set : sets_) sluice::choose_features(set, problem_.choices);
  mark_slurry(sets_);
  if (type.fields.size() > 1) return;
  DynamicSettings& dynamic = sets_.front().input.dynamic;
  mistakes.attempt([&] { choose_schedule(dynamic, dynamic.origin, problem_.numerics, problem_.choices); });
  share_schedule();
}

void ParticleModule::share_schedule() {
  const DynamicSettings& first = sets_.front().input.dynamic;
  problem_.schedule = static_cast<const Schedule&>(first);
  for (const SetInput& set : sets_) {
    static_cast<Schedule&>(set.input.dynamic) = problem_.schedule;
    set.input.dynamic.divides_steps = first.divides_steps;
  }
}

void ParticleModule::choose_defaults(Mistakes& mistakes) {
  if (sets_.empty()) return;
  Mistakes of_domain;
  of_domain.attempt([&] { complete_domain(sets_, problem_); });
  if (!of_domain.empty()) problem_.sections.failed.insert("BINNING STRATEGY");
  mistakes.attempt([&] { of_domain.throw_if_any(); });
  for (const SetInput& set : sets_) set.matter.choose_defaults(mistakes);
  for (ProbeSettings& probe : requests_.probes) {
    if (probe.kind == ProbeKind::Surface) problem_.choose_frames(probe);
  }
}

void ParticleModule::check(Mistakes& mistakes) {
  for (const PictureSettings& picture : problem_.pictures) mistakes.attempt([&] { check_style(picture); });
  if (sets_.empty()) return;
  for (const SetInput& set : sets_) {
    if (std::optional<ParticleContainer> states = check_set(set, problem_, mistakes))
      states_of_sets_.push_back(std::move(*states));
  }
  if (states_of_sets_.size() == sets_.size() && problem_.sections.is_sound()) check_requests(mistakes);
  if (!problem_.sections.has("PARTICLE DYNAMIC") || !sets_.front().input.dynamic.origin.is_sound({"INTERACTION"}))
    return;
  for (const std::unique_ptr<MatterInput>& matter : matters_) {
    if (std::ranges::none_of(sets_, [&](const SetInput& set) { return &set.matter == matter.get(); }))
      matter->stay_idle(mistakes);
  }
}

/// What concerns all sets together.
void ParticleModule::check_requests(Mistakes& mistakes) const {
  const DynamicSettings& dynamic = sets_.front().input.dynamic;
  for (const Quantity& quantity : dynamic.result_fields.value_or(std::vector<Quantity>()))
    mistakes.attempt([&] { require_quantity(quantity, dynamic.origin.of("RESULT_FIELDS")); });
  for (const ResultCheck& check : requests_.checks) {
    if (sets_.size() > 1 && check.subject == ResultCheck::Subject::Particle && !check.phase)
      mistakes.add({check.origin.section, "needs PHASE, since each model of the run numbers its own particles"});
  }
  std::set<std::string> names;
  for (const StateInfo& info : *states_) {
    if (!names.insert(lower_case(std::string(info.name))).second && mistakes.empty())
      mistakes.add({problem_.sections.section, text("two states of the particles are named ", quote(info.name))});
  }
}

void ParticleModule::require_quantity(const Quantity& quantity, const Place& place) const {
  std::vector<Phase> phases;
  for (std::size_t k = 0; k < sets_.size(); ++k) {
    for (const Phase phase : sets_[k].input.dynamic.phases()) {
      if (quantity.is_in(states_of_sets_[k], phase)) return;
      phases.push_back(phase);
    }
  }
  quantity.require_in(states_of_sets_.front(), phases, place);
}

void ParticleModule::check_style(const PictureSettings& picture) const {
  for (const input::Value& word : picture.hidden) {
    const Phase phase = read_phase(word);
    if (sets_.empty()) word.fail("the problem has no particles");
    if (std::ranges::none_of(sets_, [&](const SetInput& set) { return set.input.dynamic.declares(phase); }))
      sets_.front().input.dynamic.require_declared(phase, picture.origin.of("HIDE"));
  }
  const auto has_lattice = [](const SetInput& set) { return set.matter.rough_lattice().has_value(); };
  if (picture.is_smooth && problem_.sections.is_sound() && std::ranges::none_of(sets_, has_lattice))
    picture.origin.fail("SURFACE", "only a fluid has one");
}

bool ParticleModule::draws(const PictureSettings& picture) const {
  if (sets_.empty()) return false;
  const std::optional<Quantity> quantity =
      picture.field ? std::optional(read_quantity(*picture.field, *states_)) : std::nullopt;
  if (quantity && states_of_sets_.size() == sets_.size()) require_quantity(*quantity, picture.origin.of("FIELD"));
  return true;
}

void ParticleModule::add_to(Assembly& assembly, const Restart* restart) const {
  if (sets_.empty()) return;
  auto field = std::make_unique<ParticleField>(problem_, sets_, requests_, restart);
  assembly.start_time = field->time();
  if (ParticleSet* liquid = field->liquid())
    assembly.exchanges.push_back(slurry::make_exchange(*liquid, field->beside_liquid(), restart != nullptr));
  assembly.fields.push_back(std::move(field));
}

std::vector<Feature> ParticleModule::features() const {
  std::vector<Feature> all;
  for (const ModelKeys* model : all_keys()) std::ranges::copy(model->features(), std::back_inserter(all));
  std::ranges::copy(engine_features(ParticleInput()), std::back_inserter(all));
  all.push_back(streaming_feature());
  return all;
}

std::vector<const SeriesSettings*> ParticleModule::probe_settings() const {
  std::vector<const SeriesSettings*> all;
  for (const ProbeSettings& probe : requests_.probes) all.push_back(&probe);
  return all;
}

}  // namespace sluice
