#include "coupling/heating/heating_module.hpp"

#include "core/simulation/assembly.hpp"
#include "core/text.hpp"
#include "coupling/heating/exchange.hpp"
#include "maxwell/maxwell_module.hpp"
#include "particle/io/particle_module.hpp"
#include "particle/io/setup/run_defaults.hpp"

namespace sluice::heating {
namespace {

const char* const type_name = "Particle_Maxwell_Interaction";
const char* const section_name = "MAXWELL HEATING";

struct LoadSettings {
  std::optional<int> material, medium;
  std::optional<Phase> phase;
  input::Origin origin;
};

void declare(input::Keys& keys, LoadSettings& load) {
  keys.remember(load.origin);
  keys.add("MAT", load.material, "The material of the particles.");
  keys.custom("PHASE", "phase", "In its place, their phase.",
              [&load](const input::Value& value) { load.phase = read_phase(value); });
  keys.add("MEDIUM", load.medium, "The number of their `MAT_Dielectric`.").required();
  keys.then([&load] {
    if (load.material.has_value() == load.phase.has_value()) load.origin.fail("MAT", "expected either MAT or PHASE");
  });
}

struct Settings {
  std::vector<LoadSettings> loads;
  double allowed_change = usual_change;
  input::Origin origin;
};

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  keys.list("LOADS", settings.loads, "What the particles are to the field. Walls that are not listed let it pass.")
      .required();
  declare_change(keys, settings.allowed_change);
}

std::vector<Phase> phases_of(const LoadSettings& load, const ParticleInput& particles) {
  if (load.phase) {
    particles.dynamic.require_declared(*load.phase, load.origin.of("PHASE"));
    if (is_open(*load.phase)) load.origin.fail("PHASE", "the layers of an open boundary are no part of the flow");
    return {*load.phase};
  }
  std::vector<Phase> phases = particles.dynamic.phases();
  std::erase_if(
      phases, [&](Phase phase) { return is_open(phase) || particles.dynamic.phase_materials[phase] != load.material; });
  for (const ShapeSettings& shape : particles.shapes) {
    if (particles.has_own_material(shape) &&
        (shape.material == load.material || std::ranges::count(phases, shape.phase) > 0))
      load.origin.fail("MAT", text("all of ", name_of(shape.phase),
                                   " is one medium, but it has several materials; name that PHASE"));
  }
  if (phases.empty()) load.origin.fail("MAT", "no fluid, wall or body of SPH or FLIP has this material");
  return phases;
}

class HeatingModule : public Module {
 public:
  explicit HeatingModule(Problem& problem) : problem_(problem) {}

  std::vector<ProblemType> problem_types() const override {
    return {{type_name, {ParticleModule::field_name, maxwell::MaxwellModule::field_name}}};
  }

  void declare(input::Keys& sections) override {
    if (is_active() || problem_.settings.type.name.empty()) {
      sections.section(section_name, settings_, "How that field [heats particles](microwave-heating.md).").is_required =
          is_active();
    } else if (!problem_.settings.type.has(maxwell::MaxwellModule::field_name) ||
               problem_.settings.type.fields.size() == 1) {
      sections.custom(section_name, "", "", [](const input::Value& value) {
        value.fail("needs both an electromagnetic field and something that it heats");
      });
    }
  }

  void choose_features(Mistakes& mistakes) override {
    if (!is_active()) return;
    auto& particles = problem_.module<ParticleModule>();
    ParticleInput& first = particles.sets().front().input;
    mistakes.attempt(
        [&] { choose_schedule(first.dynamic, first.dynamic.origin, problem_.numerics, problem_.choices); });
    particles.share_schedule();
    maxwell::Input& field = problem_.module<maxwell::MaxwellModule>().input();
    if (const double size = particles.sets().front().matter.particle_size(); size > 0) field.detail_of_loads = size;
    check_field(field, "PARTICLE DYNAMIC", mistakes);
    if (mistakes.empty()) mistakes.attempt([&] { find_loads(first, field); });
  }

  void add_to(Assembly& assembly, const Restart* restart) const override {
    if (!is_active()) return;
    maxwell::MaxwellField& field = *assembly.find<maxwell::MaxwellField>();
    assembly.exchanges.push_back(std::make_unique<HeatExchange>(
        make_particle_carrier(*assembly.find<ParticleField>()->sets().front(), field.solver().plan(), phases_,
                              settings_.origin.of("LOADS")),
        field, phases_, settings_.allowed_change, settings_.origin.of("LOADS"), restart));
  }

 private:
  bool is_active() const { return problem_.settings.type.name == type_name; }

  void find_loads(const ParticleInput& particles, maxwell::Input& field) {
    const auto is_listed = [this](Phase phase) { return std::ranges::count(phases_, phase, &LoadPhase::phase) > 0; };
    const double frequency = field.settings.middle_frequency();
    for (const LoadSettings& load : settings_.loads) {
      const maxwell::Medium& medium = field.medium(load.medium, load.origin.of("MEDIUM"));
      if (medium.is_metal) load.origin.fail("MEDIUM", "particles cannot be metal; place that by MAXWELL GEOMETRY");
      check_medium(medium, frequency);
      field.loads.push_back(&medium);
      for (const Phase phase : phases_of(load, particles)) {
        if (is_listed(phase)) throw InputError(load.origin.section, name_of(phase) + " is listed twice");
        phases_.push_back({phase, &medium, name_of(phase)});
      }
    }
    for (const Phase phase : particles.dynamic.phases()) {
      if ((is_bulk(phase) || phase == Phase::rigid) && !is_listed(phase))
        settings_.origin.fail(
            "LOADS", text("gives ", name_of(phase), " no MEDIUM; for a gas, take a MAT_Dielectric without keys"));
    }
    if (phases_.empty()) settings_.origin.fail("LOADS", "is empty");
    for (const maxwell::ShapeSettings& shape : field.shapes) check_medium(field.medium(shape), frequency);
  }

  Problem& problem_;
  Settings settings_;
  std::vector<LoadPhase> phases_;
};

}  // namespace

void declare_change(input::Keys& keys, double& allowed_change) {
  keys.add("CHANGE", allowed_change,
           "The field is solved again when the permittivity or the loss of the loads has changed or moved by this "
           "share.")
      .above(0);
}

void check_field(const maxwell::Input& input, const char* clock, Mistakes& mistakes) {
  const input::Origin& origin = input.settings.origin;
  if (origin.has("BAND")) mistakes.add({origin.of("BAND"), "heating needs a steady wave; give a FREQUENCY"});
  for (const char* key : {"MAXTIME", "NUMSTEP", "RESTARTEVERY"}) {
    if (origin.has(key))
      mistakes.add({origin.of(key), text("belongs into ", clock, ", since the load keeps the clock")});
  }
  for (const maxwell::ProbeSettings& probe : input.probes) {
    if (probe.kind == maxwell::ProbeKind::Field)
      mistakes.add({probe.origin.section, "the field swings far faster than its load steps; take an EM_SPECTRUM"});
  }
}

void check_medium(const maxwell::Medium& medium, double frequency) {
  for (int row = 0; row < medium.row_count(); ++row) {
    if (medium.at(frequency, row).real() < 1)
      throw InputError(medium.origin.section,
                       "heating needs a permittivity from 1 at the FREQUENCY; a conductor is a MAT_Metal");
  }
}

std::unique_ptr<Module> make_module(Problem& problem) { return std::make_unique<HeatingModule>(problem); }

}  // namespace sluice::heating
