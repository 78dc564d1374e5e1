#include "maxwell/maxwell_module.hpp"

#include <climits>

#include "core/simulation/assembly.hpp"
#include "maxwell/maxwell_field.hpp"
#include "maxwell/setup/consistency.hpp"

namespace sluice::maxwell {

std::optional<std::string> MaxwellModule::field_in_file() const {
  if (!problem_.has_section({"MAXWELL *"})) return std::nullopt;
  const bool has_solid = problem_.has_section({"STRUCTURAL DYNAMIC*", "PASI DYNAMIC"}) ||
                         (problem_.has_section({"STRUCTURE *"}) && !problem_.has_section({"PARTICLE*"}));
  if (has_solid && !problem_.has_section({"THERMAL DYNAMIC"})) {
    throw InputError({*problem_.document.root().file, 0, "MAXWELL DYNAMIC"},
                     "combines with a solid only through its heat; give that a section THERMAL DYNAMIC");
  }
  return field_name;
}

void MaxwellModule::declare(input::Keys& sections) {
  const ProblemType& type = problem_.settings.type;
  if (!type.may_have(field_name)) {
    sections.custom("MAXWELL *", "", "", [](const input::Value& value) {
      value.fail("would have no effect with this PROBLEMTYPE; leave that out, or remove the section");
    });
    return;
  }
  sections
      .section("MAXWELL DYNAMIC", input_.settings,
               "The domain and the signal of an [electromagnetic field](maxwell.md).")
      .is_required = is_active();
  sections.list("MAXWELL GEOMETRY", input_.shapes,
                "A list of shapes of dielectrics and metal. A later one hides an earlier one.");
  sections.list("MAXWELL SOURCES", input_.sources, "A list of the sources of that field.");
}

void MaxwellModule::declare_material(input::Keys& kinds, MaterialEntry& entry) {
  entry.declare_kind<Medium>(kinds, "MAT_Dielectric", "A [medium](maxwell.md#media) for electromagnetic waves.");
  kinds.group("MAT_Metal", "A perfect conductor. It has no keys.", [&entry](input::Keys& keys) {
    Medium& medium = entry.properties.emplace<Medium>();
    medium.is_metal = true;
    keys.remember(medium.origin);
  });
}

void MaxwellModule::choose_defaults(Mistakes& mistakes) {
  if (!is_active() ||
      !problem_.sections.is_sound({"MAXWELL DYNAMIC", "MAXWELL GEOMETRY", "MAXWELL SOURCES", "MATERIALS", "PROBES"}))
    return;
  check_input(input_, mistakes);
  if (!mistakes.empty()) return;
  mistakes.attempt([&] { plan_.emplace(input_, problem_.functions, problem_.choices); });
  if (plan_ && is_alone()) return choose_schedule(*plan_);
  for (ProbeSettings& probe : input_.probes) problem_.choose_frames(probe);
}

void MaxwellModule::choose_schedule(const Plan& plan) {
  const Settings& settings = input_.settings;
  const double step = plan.layout.time_step;
  problem_.schedule = {.time_step = step,
                       .end_time = settings.end_time.value_or(HUGE_VAL),
                       .last_step = settings.last_step.value_or(INT_MAX),
                       .results = {},
                       .restarts = {settings.restart_every, {}}};
  const auto steps_in = [step](double time) { return static_cast<int>(std::clamp(time / step, 1.0, 1e9)); };
  const auto choose_frames = [&](SeriesSettings& series) {
    constexpr int frames_until_arrival = 25;
    if (settings.has_limit() || series.has_cadence()) return problem_.choose_frames(series);
    series.cadence.every = steps_in((plan.signal.duration() + plan.transit_time()) / frames_until_arrival);
    problem_.choices.note(series.origin.section.key, "EVERY", text(series.cadence.every));
  };
  for (ProbeSettings& probe : input_.probes) {
    constexpr int samples_in_period = 16;
    if (probe.kind != ProbeKind::Field || probe.has_cadence()) continue;
    if (probe.is_point()) probe.cadence.every = steps_in(1 / (samples_in_period * settings.highest_frequency()));
    if (!probe.is_point()) choose_frames(probe);
  }
  for (PictureSettings& picture : problem_.pictures) choose_frames(picture);
}

void MaxwellModule::check(Mistakes& mistakes) {
  if (!is_active()) {
    for (const ProbeSettings& probe : input_.probes)
      mistakes.add({probe.origin.section, "the problem has no electromagnetic field"});
  }
  if (plan_) check_plan(*plan_, mistakes);
}

bool MaxwellModule::draws(const PictureSettings& picture) const {
  if (!is_active()) return false;
  if (is_alone() && picture.field) picture.field->one_of(drawn_quantities());
  if (is_alone() && picture.origin.has("WALLS")) picture.origin.fail("WALLS", "is for the walls of particles");
  return is_alone() || drawn_quantity(picture);
}

void MaxwellModule::add_to(Assembly& assembly, const Restart* restart) const {
  if (!plan_) return;
  auto field = std::make_unique<MaxwellField>(*plan_, problem_.pictures, restart);
  if (is_alone()) assembly.start_time = field->clock_time();
  assembly.fields.push_back(std::move(field));
}

std::vector<const SeriesSettings*> MaxwellModule::probe_settings() const {
  std::vector<const SeriesSettings*> all;
  for (const ProbeSettings& probe : input_.probes) all.push_back(&probe);
  return all;
}

}  // namespace sluice::maxwell
