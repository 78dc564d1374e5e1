#include "particle/models/fluid/setup/transition_settings.hpp"

#include <algorithm>

#include "core/input/feature_keys.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

/// A boundary as its keys give it.
struct PlaneKeys {
  bool is_on = false;
  int identifier = 0, function = -1;
  Vec3d normal, point;
  input::Origin origin;

  OpenBoundary finished(Phase phase, const input::Origin& places, const std::string& prefix) const {
    if (!std::isnormal(norm(normal))) places.fail(prefix + "OUTWARD_NORMAL", "expected a direction, and not zero");
    if (phase == Phase::dirichlet && function <= 0)
      places.fail(prefix + "FUNCT", "expected the number of a function, for the speed of the inflow");
    OpenBoundary boundary;
    boundary.phase = phase;
    boundary.identifier = identifier;
    boundary.opening.point = point;
    boundary.opening.normal = unit_vector(normal);
    boundary.function = function;
    boundary.place = places.section;
    boundary.function_place = places.of(prefix + "FUNCT");
    boundary.normal_place = places.of(prefix + "OUTWARD_NORMAL");
    return boundary;
  }
};

const char* kind_of(Phase phase) { return phase == Phase::dirichlet ? "Dirichlet" : "Neumann"; }

template <class Keys>
void declare_plane(Keys& keys, PlaneKeys& plane, Phase phase, const std::string& prefix) {
  keys.add(prefix + "FUNCT", plane.function,
           phase == Phase::dirichlet ? "Scalar function: the speed into the fluid."
                                     : "Scalar function: the pressure. Below 1: zero.");
  keys.add(prefix + "OUTWARD_NORMAL", plane.normal, "Points out of the fluid.");
  keys.add(prefix + "PLANE_POINT", plane.point, "A point of the plane.");
}

template <Phase phase>
struct Entry : PlaneKeys {};

template <Phase phase>
void declare(input::Keys& keys, Entry<phase>& entry) {
  keys.add("BOUNDARY", entry.identifier, "The `BOUNDARYID` of its particles.").at_least(0).required();
  keys.group(text(kind_of(phase), "NormalToPlane"), "Its plane.", [&entry](input::Keys& inner) {
    inner.remember(entry.origin);
    declare_plane(inner, entry, phase, "");
    inner.then([&entry] { entry.is_on = true; });
  });
  keys.group(text("No", kind_of(phase), "OpenBoundary"), "In its place, switches the entry off.", [](input::Keys&) {});
}

template <Phase phase>
void declare_list(input::Keys& keys, const char* name, std::vector<OpenBoundary>& boundaries, const char* help) {
  input::Keys::describe_inner<Entry<phase>>(keys.custom(name, "list", help, [&boundaries](const input::Value& list) {
    std::vector<Entry<phase>> entries;
    input::Keys::read_list(entries, list);
    for (const Entry<phase>& entry : entries) {
      if (entry.is_on) boundaries.push_back(entry.finished(phase, entry.origin, ""));
    }
  }));
}

void read_definition(const input::Value& value, PhaseChangeSettings& settings, const std::vector<StateInfo>& species) {
  const std::vector<input::Value> words = value.words();
  if (words.size() == 1 && words[0].is("none")) return;
  if (words.size() != 4 && (words.size() != 6 || !words[4].is("hysteresis")))
    value.fail_expecting("'<phase below> <phase above> <state> <value>', optionally with 'hysteresis <gap>'");
  settings.below = read_phase(words[0]);
  settings.above = read_phase(words[1]);
  if (settings.below == settings.above) value.fail("expected two different phases");
  if (is_open(settings.below) || is_open(settings.above))
    value.fail("only an open boundary can put particles into its phase or take them out");
  std::vector states{info_of(State::temperature), info_of(State::density), info_of(State::pressure)};
  states.insert(states.end(), species.begin(), species.end());
  std::vector<std::string> names;
  for (const StateInfo& info : states) names.emplace_back(info.name);
  settings.state = states[words[2].one_of(names)].state;
  settings.threshold = words[3].real();
  settings.gap = words.size() == 6 ? words[5].real() : 0;
  if (settings.gap < 0) words[5].fail_expecting("a gap from 0");
}

}  // namespace

OpenBoundary boundary_of(const ShapeSettings& opening, std::size_t number, double spacing, double reach) {
  const Placement& placement = opening.placement;
  const Vec3d normal = *opening.outward;
  const bool is_disc = opening.radius > 0;
  // Fluid may press a little into the walls around the opening.
  return {.phase = opening.phase,
          .identifier = open_boundary_of(number),
          .opening = {.point = placement.to_world(is_disc ? opening.centre : opening.box.lower),
                      .normal = normal + placement.rotation.change_of(normal),
                      .placement = placement,
                      .section = with_layer(opening, spacing, reach).box.widened(spacing),
                      .disc_centre = opening.centre,
                      .disc_normal = normal,
                      .disc_radius = is_disc ? opening.radius + spacing : Box::far},
          .function = opening.function,
          .value = opening.given_value,
          .place = opening.origin.section,
          .function_place = opening.origin.of("FUNCT"),
          .normal_place = opening.origin.of("OUTWARD_NORMAL")};
}

void declare(input::Keys& keys, OpenBoundarySettings& settings) {
  declare_list<Phase::dirichlet>(keys, "DIRICHLET_BOUNDARIES", settings.boundaries, "Planes with a given velocity.");
  declare_list<Phase::neumann>(keys, "NEUMANN_BOUNDARIES", settings.boundaries, "Planes with a given pressure.");
}

void declare_older_spelling(input::Keys& keys, std::vector<OpenBoundary>& boundaries, const input::Origin& origin) {
  for (const Phase phase : {Phase::dirichlet, Phase::neumann}) {
    const std::string prefix = phase == Phase::dirichlet ? "DIRICHLET" : "NEUMANN";
    const auto plane = std::make_shared<PlaneKeys>();
    keys.choice(prefix + "BOUNDARYTYPE", plane->is_on,
                {{text("No", kind_of(phase), "OpenBoundary"), false}, {text(kind_of(phase), "NormalToPlane"), true}},
                text("The older spelling of boundary 0 in `", prefix, "_BOUNDARIES`."));
    const input::FeatureKeys own(keys, origin, "a " + prefix + "BOUNDARYTYPE", [plane] { return plane->is_on; });
    declare_plane(own, *plane, phase, prefix + '_');
    keys.then([&boundaries, &origin, plane, phase, prefix] {
      if (plane->is_on) boundaries.push_back(plane->finished(phase, origin, prefix + '_'));
    });
  }
}

void declare_phase_change(input::Keys& keys, PhaseChangeSettings& settings, const input::Origin& origin,
                          const std::vector<StateInfo>& species) {
  using Way = PhaseChangeSettings::Way;
  keys.choice("PHASECHANGETYPE", settings.way,
              {{"NoPhaseChange", Way::None},
               {"OneWayScalarBelowToAbovePhaseChange", Way::Up},
               {"OneWayScalarAboveToBelowPhaseChange", Way::Down},
               {"TwoWayScalarPhaseChange", Way::Both}},
              "In which directions particles [change their phase](heat.md#phase-change).");
  keys.custom("PHASECHANGEDEFINITION", "string",
              "The phase below, the phase above, `temperature`, `density`, `pressure` or a species, and the "
              "threshold; optionally `hysteresis` and a gap.",
              [&settings, species](const input::Value& value) { read_definition(value, settings, species); });
  const input::FeatureKeys own(keys, origin, "a PHASECHANGEDEFINITION", [&settings] { return settings.is_on(); });
  own.add("PHASECHANGE_INTERVAL", settings.interval,
          "Time between two tests of the threshold; 0 tests every step. Default: [a few steps](heat.md#phase-change).")
      .at_least(0);
  keys.then([&settings, &origin] {
    if (settings.is_on() && !settings.state)
      origin.fail("PHASECHANGEDEFINITION", "a PHASECHANGETYPE needs one, such as 'rigidphase phase1 temperature 1700'");
    if (!settings.is_on() && settings.state)
      origin.warn("PHASECHANGEDEFINITION", "has no effect without a PHASECHANGETYPE");
  });
}

}  // namespace sluice
