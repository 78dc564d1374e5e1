#include "solid/heat/heat_module.hpp"

#include "core/mesh/division.hpp"
#include "core/simulation/assembly.hpp"
#include "core/text.hpp"
#include "solid/heat/thermal_stress.hpp"
#include "solid/setup/defaults.hpp"
#include "solid/solid_module.hpp"

namespace sluice::solid::heat {
namespace {

const char* const help_of_entries = "Quantities of the [heat in a solid](solid-heat.md#output).";

/// The two fields have one clock. TSI DYNAMIC goes before their own sections, as in 4C, and those must agree.
template <class Value>
void share_key(const char* key, const Value& of_coupling, const Value& of_heat, Value& of_solid,
               const Settings& settings, input::Origin& origin) {
  const bool is_of_coupling = settings.of_coupling.origin.has(key);
  const input::Origin& source = is_of_coupling ? settings.of_coupling.origin : settings.dynamic.origin;
  if (!source.has(key)) return;
  if (!is_of_coupling && origin.has(key) && of_solid != of_heat)
    source.fail(key, "differs from that of STRUCTURAL DYNAMIC, and the two take the same steps");
  of_solid = is_of_coupling ? of_coupling : of_heat;
  origin.given[key] = source.of(key);
}

}  // namespace

bool HeatModule::has_solid() const { return problem_.settings.type.has(SolidModule::field_name); }

std::vector<ProblemType> HeatModule::problem_types() const {
  return {{"Thermo", {field_name}}, {"Thermo_Structure_Interaction", {SolidModule::field_name, field_name}}};
}

std::optional<std::string> HeatModule::field_in_file() const {
  if (!problem_.has_section({"THERMAL DYNAMIC*", "THERMO *", "TSI DYNAMIC", "DESIGN THERMO *", "DESIGN POINT THERMO *",
                             "DESIGN LINE THERMO *", "DESIGN SURF THERMO *", "DESIGN VOL THERMO *"}))
    return std::nullopt;
  return field_name;
}

void HeatModule::declare(input::Keys& sections) {
  const ProblemType& type = problem_.settings.type;
  if (type.may_have(field_name)) return heat::declare(sections, settings_, !type.may_have(SolidModule::field_name));
  problem_.refuse_sections(
      sections, {"THERMAL DYNAMIC", "THERMAL DYNAMIC/*", "TSI DYNAMIC", "TSI DYNAMIC/*"},
      "would have no effect with this PROBLEMTYPE; take Thermo_Structure_Interaction for a solid with heat");
}

void HeatModule::declare_material(input::Keys& kinds, MaterialEntry& /*entry*/) {
  kinds.group("MAT_Fourier", "How a solid [conducts and stores heat](solid-heat.md).", [this](input::Keys& keys) {
    entries_.push_back(problem_.materials.size() - 1);
    heat::declare(keys, settings_.conductors.emplace_back());
  });
}

void HeatModule::declare_probe(input::Keys& kinds) {
  kinds.group("THERMAL", help_of_entries,
              [this](input::Keys& keys) { solid::declare(keys, settings_.probes.emplace_back(), vocabulary()); });
}

void HeatModule::declare_check(input::Keys& kinds, std::size_t entry) {
  kinds.group("THERMAL", help_of_entries, [this, entry](input::Keys& keys) {
    settings_.checks.emplace_back().entry = entry;
    solid::declare(keys, settings_.checks.back(), vocabulary());
  });
}

std::vector<const Function*> HeatModule::functions_in_use() const {
  std::vector<const Function*> used;
  const auto note = [&](const Scaled& scaled, const Place& place) {
    if (scaled.function > 0) used.push_back(&problem_.functions.get(scaled.function, 1, place));
  };
  for (int dimension = 0; dimension < 4; ++dimension) {
    for (const auto* list : {&settings_.held[dimension], &settings_.inflows[dimension]}) {
      for (const ScalarCondition& own : *list) note(own.scaled, own.origin.of("FUNCT"));
    }
  }
  for (const auto* list : {&settings_.convection, &settings_.radiation}) {
    for (const SurroundingsCondition& own : *list) {
      note(own.coefficient, own.origin.of("funct"));
      note(own.temperature, own.origin.of("surtempfunct"));
    }
  }
  return used;
}

void HeatModule::choose_scheme() {
  const input::Origin& origin = settings_.dynamic.origin;
  if (!settings_.radiation.empty() && !origin.has("ABSOLUTE_ZERO"))
    origin.fail("ABSOLUTE_ZERO", "is missing, and radiation needs it: 0 for kelvins, or -273.15 for degrees Celsius");
  if (problem_.numerics.follows_4c(Switch::solid_defaults) || problem_.has_section({"THERMAL DYNAMIC/ONESTEPTHETA"}))
    problem_.choices.choose(origin, "DYNAMICTYPE", settings_.dynamic.scheme, SchemeType::OneStepTheta, "OneStepTheta");
  // Only this scheme takes up just the heat that particles give in a step.
  if (has_particles() &&
      problem_.choices.choose(origin, "DYNAMICTYPE", settings_.dynamic.scheme, SchemeType::OneStepTheta,
                              "OneStepTheta") &&
      !problem_.has_section({"THERMAL DYNAMIC/ONESTEPTHETA"}))
    settings_.theta = 1;
  const auto is_quadratic = [](const ListedBlock& block) { return block.kind.cell->is_quadratic(); };
  if (!problem_.numerics.follows_4c(Switch::solid_defaults) && !settings_.dynamic.is_static())
    problem_.choices.choose(origin, "LUMPCAPA", settings_.lumps_capacity,
                            std::ranges::none_of(problem_.mesh.blocks, is_quadratic));
}

void HeatModule::choose_start() {
  using Start = Settings::Start;
  const input::Origin& origin = settings_.dynamic.origin;
  const bool has_conditions = std::ranges::any_of(settings_.at_start, [](const auto& list) { return !list.empty(); });
  if (settings_.first_function > 0)
    problem_.choices.choose(origin, "INITIALFIELD", settings_.start, Start::ByFunction, "field_by_function");
  if ((settings_.start == Start::ByFunction) != (settings_.first_function > 0))
    origin.fail("INITIALFIELD", "field_by_function and INITFUNCNO need each other");
  if (origin.has("INITIALFIELD") && has_conditions != (settings_.start == Start::ByCondition))
    origin.fail("INITIALFIELD", "field_by_condition and a section of INITIAL FIELD CONDITIONS need each other");
  if (origin.has("INITIAL_TEMPERATURE") && settings_.start == Start::ByFunction)
    origin.fail("INITIAL_TEMPERATURE", "does not go with INITFUNCNO");
  if (!has_solid()) return;

  std::vector<Material>& materials = problem_.module<SolidModule>().input().materials;
  const bool is_uniform = settings_.start != Start::ByFunction && !has_conditions;
  const auto first = std::ranges::find_if(materials, [](const Material& own) { return own.origin.has("INITTEMP"); });
  if (first != materials.end() && !origin.has("INITIALFIELD") && !problem_.numerics.follows_4c(Switch::solid_defaults))
    problem_.choices.choose(origin, "INITIAL_TEMPERATURE", settings_.first_temperature, first->expansion.reference);
  for (Material& own : materials) {
    if (own.thermal_keys.empty() || own.origin.has("INITTEMP")) continue;
    if (!is_uniform || own.expansion.term_count > 1)
      own.origin.fail("INITTEMP",
                      "is missing, and the rest of the file does not tell at which temperature there is no stress");
    problem_.choices.choose(own.origin, "INITTEMP", own.expansion.reference, settings_.first_temperature);
  }
}

void HeatModule::join_solid() {
  Input& solid = problem_.module<SolidModule>().input();
  solid.is_heated = true;
  solid.is_heat_steady = settings_.dynamic.is_static();
  solid.functions_of_heat = functions_in_use();
  if (!solid.contact.ties.empty())
    throw InputError(solid.contact.ties.front().origin.section,
                     "heat does not pass through a tie; let the two sides share their nodes");
  DynamicSettings& own = solid.dynamic;
  const DynamicSettings &coupled = settings_.of_coupling, &thermal = settings_.dynamic;
  share_key("TIMESTEP", coupled.time_step, thermal.time_step, own.time_step, settings_, own.origin);
  share_key("NUMSTEP", coupled.last_step, thermal.last_step, own.last_step, settings_, own.origin);
  share_key("TIMEINIT", coupled.start_time, thermal.start_time, own.start_time, settings_, own.origin);
  share_key("MAXTIME", coupled.end_time, thermal.end_time, own.end_time, settings_, own.origin);
  share_key("RESTARTEVERY", coupled.restarts.every, thermal.restarts.every, own.restarts.every, settings_, own.origin);
  settings_.dynamic.start_time = own.start_time;
}

void HeatModule::choose_features(Mistakes& mistakes) {
  if (!is_active()) {
    for (const ProbeSettings& probe : settings_.probes)
      mistakes.add({probe.origin.section, "the problem has no heat in a mesh"});
    for (const CheckSettings& check : settings_.checks)
      mistakes.add({check.origin.section, "the problem has no heat in a mesh"});
    return;
  }
  if (!mistakes.empty()) return;
  settings_.numerics = problem_.numerics;
  if (settings_.dynamic.origin.section.key.empty()) settings_.dynamic.origin.section.key = "THERMAL DYNAMIC";
  for (std::size_t k = 0; k < entries_.size(); ++k)
    settings_.conductors[k].number = problem_.materials[entries_[k]].number;
  mistakes.attempt([&] {
    if (!has_solid()) check_elements(problem_.mesh);
    for (const ListedBlock& block : problem_.mesh.blocks) {
      if (!has_solid() && !same_word(block.kind.type, "THERMO"))
        throw InputError(block.kind.place,
                         text("the element type ", quote(block.kind.type), " needs a solid; heat alone takes THERMO"));
      settings_.conductor_of(block.kind);
    }
    choose_scheme();
    choose_start();
    if (has_solid()) join_solid();
  });
}

void HeatModule::follow_particles() {
  const Schedule& schedule = problem_.schedule;
  settings_.follows_particles = true;
  if (!problem_.vtk_origin.has("INTERVAL_STEPS") && !problem_.vtk.structure_interval) {
    if (std::isfinite(schedule.end_time)) problem_.vtk.structure_interval = schedule.end_time / 20;
    settings_.writes_last_step = true;
  }
}

void HeatModule::choose_defaults(Mistakes& mistakes) {
  if (!is_active() || !mistakes.empty()) return;
  if (has_particles()) return has_solid() ? void() : follow_particles();
  if (!has_solid()) {
    DynamicSettings& dynamic = settings_.dynamic;
    mistakes.attempt([&] {
      if (problem_.numerics.follows_4c(Switch::solid_defaults)) return;
      const std::vector<const Function*> used = functions_in_use();
      choose_steps(dynamic, problem_.mesh, used, dynamic.is_static(),
                   dynamic.is_static() && std::ranges::none_of(used, &Function::depends_on_time), problem_.choices);
    });
    problem_.schedule = dynamic.schedule();
    if (!problem_.vtk_origin.has("INTERVAL_STEPS") && !problem_.vtk.structure_interval)
      settings_.writes_last_step =
          choose_frames(dynamic.step_count(), problem_.vtk_origin, problem_.vtk, problem_.choices);
  }
  const DynamicSettings& clock = has_solid() ? problem_.module<SolidModule>().input().dynamic : settings_.dynamic;
  choose_rows(clock.step_count(), settings_.probes, problem_.choices);
}

void HeatModule::add_to(Assembly& assembly, const Restart* restart) const {
  if (!is_active()) return;
  ListedMesh& mesh = problem_.module<SolidModule>().mesh();
  if (!has_solid()) divide(mesh);
  auto field = std::make_unique<HeatField>(mesh, settings_, problem_.functions, !has_solid(), restart);
  forget_other_shares(mesh);
  assembly.start_time = field->time();
  if (has_solid())
    assembly.exchanges.push_back(
        std::make_unique<ThermalStress>(*assembly.find<SolidField>(), *field, has_particles()));
  assembly.fields.push_back(std::move(field));
}

std::vector<const SeriesSettings*> HeatModule::probe_settings() const {
  std::vector<const SeriesSettings*> all;
  for (const ProbeSettings& probe : settings_.probes) all.push_back(&probe);
  return all;
}

bool HeatModule::draws(const PictureSettings& picture) const {
  if (!is_active() || has_solid()) return false;
  if (picture.field) picture.field->one_of({"temperature"});
  return true;
}

}  // namespace sluice::solid::heat
