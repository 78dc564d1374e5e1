#include "coupling/coupling_module.hpp"

#include "core/log.hpp"
#include "core/simulation/assembly.hpp"
#include "core/text.hpp"
#include "coupling/defaults.hpp"
#include "coupling/scheme.hpp"
#include "particle/io/particle_module.hpp"
#include "solid/solid_field.hpp"
#include "solid/solid_module.hpp"

namespace sluice::coupling {
namespace {

const char* const type_name = "Particle_Structure_Interaction";

/// The solid is a wall to the particles, and they are a load on it.
class WallExchange : public Exchange {
 public:
  WallExchange(const Settings& settings, const Schedule& schedule, ParticleField& particles, solid::SolidField& solid,
               const Restart* restart)
      : settings_(settings),
        schedule_(schedule),
        particles_(particles),
        solid_(solid),
        scheme_(settings, particles.beside_liquid(), particles.liquid(), solid.solver(), restart) {
    solid.leave_steps_to_exchange();
  }

  bool drives(const Field& field) const override { return &field == &particles_ || &field == &solid_; }

  void introduce(const Clock& /*clock*/) override {
    if (settings_.method == Method::Explicit)
      log::info(text("substeps:  ", scheme_.substeps(), " of the solid in each"));
    solid_.check_step(particles_.beside_liquid().steps().usual_step() / scheme_.substeps(),
                      settings_.origin.of(settings_.substeps ? "SUBSTEPS" : "TIMESTEP"));
  }

  void start() override { scheme_.start(); }

  void transfer(const Step& step) override {
    scheme_.advance(step, schedule_.final_step(step.number, step.end().time, step.size) == step.number);
  }

  void write_restart(Hdf5File& part) override { scheme_.write_restart(part); }

  void conclude(Report& report) override {
    if (!settings_.iterates()) return;
    report.iterations.emplace_back("coupling", scheme_.iteration_count());
    log::info(text("coupling:  ", scheme_.iteration_count(), " iterations"));
  }

 private:
  const Settings& settings_;
  const Schedule& schedule_;
  ParticleField& particles_;
  solid::SolidField& solid_;
  Scheme scheme_;
};

class CouplingModule : public Module {
 public:
  explicit CouplingModule(Problem& problem) : problem_(problem) {}

  std::vector<ProblemType> problem_types() const override {
    return {{type_name, {ParticleModule::field_name, solid::SolidModule::field_name}}};
  }

  void declare(input::Keys& sections) override {
    if (is_active() || problem_.settings.type.name.empty()) {
      sections.section("PASI DYNAMIC", settings_, "The [coupling](coupling.md) of particles and a solid.");
    } else {
      problem_.refuse_sections(sections, {"PASI DYNAMIC", "PASI DYNAMIC/*"},
                               text("would have no effect; take PROBLEMTYPE: ", type_name, ", or remove it"));
    }
  }

  void choose_features(Mistakes& mistakes) override {
    if (!is_active() || !mistakes.empty()) return;
    auto& particles = problem_.module<ParticleModule>();
    solid::Input& solid = problem_.module<solid::SolidModule>().input();
    ParticleInput& first = particles.sets().front().input;
    if (!problem_.numerics.follows_4c(Switch::coupling_defaults))
      wet_whole_surface(particles.sets(), problem_.mesh, problem_.choices);
    mistakes.attempt([&] { coupling::choose_defaults(settings_, first, solid, problem_.choices); });
    mistakes.attempt([&] { choose_plane_strain(particles.sets().front(), solid, problem_.choices); });
    particles.share_schedule();
    for (const wall::ShapeSettings& shape : first.walls.shapes) {
      const bool is_named_only = solid.contact.origin.has("SURFACES") && !solid.contact.is_everywhere;
      if (!is_named_only && !problem_.numerics.follows_4c(Switch::coupling_defaults))
        solid.contact.walls.push_back({shape, {}, true});
    }
    for (const SetInput& set : particles.sets()) {
      set.input.is_coupled = true;
      set.input.repeats_steps = settings_.iterates();
      set.input.dynamic.moves_walls = first.dynamic.moves_walls;
      set.input.dynamic.loads_walls = first.dynamic.loads_walls;
    }
    if (mistakes.empty()) check_fields(settings_, first, solid, mistakes);
  }

  void add_to(Assembly& assembly, const Restart* restart) const override {
    if (!is_active()) return;
    // Other exchanges pass on what this step has brought about.
    assembly.exchanges.insert(
        assembly.exchanges.begin(),
        std::make_unique<WallExchange>(settings_, problem_.schedule, *assembly.find<ParticleField>(),
                                       *assembly.find<solid::SolidField>(), restart));
  }

 private:
  bool is_active() const {
    const ProblemType& type = problem_.settings.type;
    return type.has(ParticleModule::field_name) && type.has(solid::SolidModule::field_name);
  }

  Problem& problem_;
  Settings settings_;
};

}  // namespace

std::unique_ptr<Module> make_module(Problem& problem) { return std::make_unique<CouplingModule>(problem); }

}  // namespace sluice::coupling
