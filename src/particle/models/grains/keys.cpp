#include "particle/models/grains/keys.hpp"

#include <algorithm>
#include <set>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/models/grains/checks.hpp"
#include "particle/models/grains/defaults.hpp"
#include "particle/models/grains/model.hpp"

namespace sluice::dem {
namespace {

class GrainInput : public MatterInput {
 public:
  GrainInput(StateTable& states, Problem& problem) : problem_(problem), input_(states) {}

  std::string name() const override { return "DEM"; }
  std::vector<Feature> features() const override { return features_of(nullptr); }

  void declare(input::Keys& sections) override {
    sections.section("PARTICLE DYNAMIC/DEM", input_.dem, "The model of grains. [DEM](dem.md) has its equations.");
    sections.list("CLUMPS", input_.clumps, "A list of [grains of several spheres](clumps.md).");
    sections.list("GRAIN SINKS", input_.sinks,
                  "A list of boxes that [take grains out](sources-and-sinks.md) of the run.");
  }

  void declare_material(input::Keys& kinds, MaterialEntry& entry) override {
    entry.declare_kind<Material>(kinds, "MAT_ParticleDEM", "For every phase of DEM.");
  }

  bool is_asked_for() const override {
    return input_.dem || std::ranges::any_of(problem_.materials,
                                             [&](const MaterialEntry& entry) { return role_of(entry) != Role::None; });
  }

  Role role_of(const MaterialEntry& entry) const override {
    return entry.as<Material>() != nullptr ? Role::Any : Role::None;
  }

  void stay_idle(Mistakes& mistakes) const override {
    if (!input_.sinks.empty()) mistakes.add({input_.sinks.front().origin.section, "needs INTERACTION: DEM"});
    if (!input_.clumps.empty()) mistakes.add({input_.clumps.front().origin.section, "needs INTERACTION: DEM"});
    if (input_.dem && mistakes.empty())
      log::warning(input_.dem->origin.section.describe("has no effect without INTERACTION: DEM"));
  }

  ParticleInput& take(ParticleInput share) override { return static_cast<ParticleInput&>(input_) = std::move(share); }

  double particle_size() const override {
    double radius = 0;
    for (const MaterialEntry& entry : input_.materials) {
      if (const auto* grain = entry.as<Material>()) radius = std::max(radius, grain->radius);
    }
    return 2 * radius;
  }

  void choose_defaults(Mistakes& /*mistakes*/) override {
    dem::choose_defaults(input_, problem_.functions, problem_.choices);
  }

  bool is_complete() const override {
    return problem_.sections.is_sound(
        {"BINNING STRATEGY", "PARTICLE DYNAMIC/DEM", "PARTICLES", "PARTICLE GEOMETRY", "MATERIALS", "CLUMPS"});
  }

  void check(Mistakes& mistakes) const override {
    if (is_complete()) check_heat(input_, mistakes);
    std::set<std::string> names;
    for (const ShapeSettings& shape : input_.shapes) {
      if (shape.source) names.insert(shape.name);
      if (shape.source && input_.prescribes_motion(shape.phase))
        mistakes.add({shape.origin.of("SOURCE"), "its phase must move freely, and has a prescribed motion"});
    }
    for (const SinkSettings& sink : input_.sinks) {
      if (!names.insert(sink.name).second)
        mistakes.add({sink.origin.of("NAME"), "another sink or source has this name"});
    }
    for (const Phase phase : input_.dynamic.phases()) {
      if (is_open(phase))
        mistakes.add({input_.dynamic.origin.of("PHASE_TO_DYNLOADBALFAC"),
                      text("'", name_of(phase), "' is the layer of an open boundary, which DEM does not have")});
    }
  }

  void warn_of_idle_keys() const override {
    const Settings& settings = input_.dem.value();
    if (!input_.has_other_sets) input_.dynamic.warn_of_pair_keys("has no effect in DEM");
    if (settings.writes_energy && !input_.dynamic.results.is_ever_due())
      settings.origin.warn("WRITE_PARTICLE_ENERGY", "has no effect, since no results are written");
    if (settings.writes_wall_contacts && !input_.has_mesh_walls())
      settings.origin.warn("WRITE_PARTICLE_WALL_INTERACTION", "has no effect without a mesh wall");
    if (input_.lines.first_with_radius && settings.radius_source != RadiusSource::Input) {
      log::warning(input_.lines.first_with_radius->describe(
          "RAD has no effect, here or in later lines: it needs INITIAL_RADIUS: RadiusFromParticleInput"));
    }
  }

  std::unique_ptr<Matter> make(std::uint32_t seed, const Restart* restart) const override {
    auto model = std::make_unique<GrainModel>(input_, seed, restart);
    const Settings& settings = input_.dem.value();
    if (input_.repeats_steps && input_.numerics.follows_4c(Switch::repeated_step) &&
        (settings.rotates() || settings.adheres())) {
      log::warning(
          settings.origin.section.describe("as in 4C, the history of contacts advances in every iteration of the "
                                           "coupling; set PROBLEM TYPE:NUMERICS to Corrected to mend that"));
    }
    return model;
  }

 private:
  Problem& problem_;
  Input input_;
};

}  // namespace

std::unique_ptr<MatterInput> make_input(StateTable& states, Problem& problem) {
  return std::make_unique<GrainInput>(states, problem);
}

}  // namespace sluice::dem
