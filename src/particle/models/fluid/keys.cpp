#include "particle/models/fluid/keys.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/models/fluid/flip/keys.hpp"
#include "particle/models/fluid/flip/model.hpp"
#include "particle/models/fluid/model.hpp"
#include "particle/models/fluid/setup/defaults.hpp"
#include "particle/models/fluid/setup/features.hpp"
#include "particle/models/fluid/setup/implied_keys.hpp"
#include "particle/models/fluid/setup/viscous_defaults.hpp"
#include "particle/models/peridynamics/model.hpp"

namespace sluice::sph {
namespace {

/// A file that counts its steps and states its fluids, as 4C's do, means the step of 0.01 if that is anywhere near the
/// stable one. Shorter steps would end the run before the time that it is about.
bool counts_on_usual_step(const Input& input) {
  const DynamicSettings& dynamic = input.dynamic;
  if (!input.sph || input.has_other_sets || !dynamic.origin.has("NUMSTEP") || dynamic.origin.has("ADAPTIVE_TIMESTEP"))
    return false;
  if (dynamic.declares(Phase::pd)) return false;
  constexpr double most_spacings = 4;  // that sound travels in a step
  return std::ranges::all_of(input.materials, [&](const MaterialEntry& entry) {
    const auto* fluid = entry.as<FluidMaterial>();
    return fluid == nullptr || (fluid->origin.has("BULK_MODULUS") &&
                                fluid->sound_speed() * dynamic.time_step <= most_spacings * input.sph->spacing);
  });
}

/// The single sweep predicts the density from the step before. That feeds every mode of a solid with w dt > 0.47,
/// which no step of a useful length avoids, and beside the cost of the wall it saves little.
void avoid_single_sweep(DynamicSettings& dynamic) {
  if (dynamic.integrator != IntegratorType::SingleSweepVerlet) return;
  dynamic.integrator = IntegratorType::VelocityVerlet;
  const Place place = dynamic.origin.of("DYNAMICTYPE");
  log::info(place.describe(
      "beside a solid or grains, SingleSweepVerlet finds the density in a sweep of its own, as VelocityVerlet does"));
}

void check_hydrostatic_start(const Input& input, const ShapeSettings& shape) {
  if (input.sph && input.sph->density_scheme != DensityScheme::Integration) {
    shape.origin.fail(
        "HYDROSTATIC",
        "needs DENSITYEVALUATION: DensityIntegration, since a summed density follows from the positions alone");
  }
  if (input.dynamic.gravity == Vec3d{} || input.dynamic.gravity_ramp > 0)
    shape.origin.fail("HYDROSTATIC", "needs a GRAVITY_ACCELERATION without a ramp");
}

class FluidInput : public MatterInput {
 public:
  FluidInput(StateTable& states, Problem& problem) : problem_(problem), flip_states_(states), pd_states_(states) {
    input_.own_states = States(states);
    input_.mixture.states = species::add_states({problem.document.root(), ""}, states);
  }

  std::string name() const override { return "SPH"; }
  std::vector<Feature> features() const override {
    std::vector<Feature> all = all_features();
    all.push_back(flip::feature(nullptr));
    return all;
  }

  void declare(input::Keys& sections) override {
    sections.group("PARTICLE DYNAMIC/SPH", "The fluid model. [SPH](sph.md) has its equations and its defaults.",
                   [this](input::Keys& keys) {
                     Settings& settings = input_.sph.emplace();
                     // It comes first, so that the section's own checks see the result.
                     if (!problem_.numerics.follows_4c(Switch::fluid_defaults))
                       keys.then([this, &settings] { switch_on_what_is_implied(settings, problem_.choices); });
                     sph::declare(keys, settings, input_.mixture.states);
                   });
    sections.section("PARTICLE DYNAMIC/OPEN BOUNDARIES", input_.open_boundaries,
                     "Inlets and outlets; see [Open boundaries](open-boundaries.md).");
    sections.section("PARTICLE DYNAMIC/PD", pd_, "Bodies that can break; see [Peridynamics](peridynamics.md).");
    sections.list("SPECIES", input_.mixture.species,
                  "A list of what particles carry; see [Species and reactions](species.md).");
    sections.list("REACTIONS", input_.mixture.reactions, "A list of reactions among them.");
    sections.section("PARTICLE DYNAMIC/REACTIONS", input_.mixture.solver, "How reactions are integrated.");
  }

  void declare_material(input::Keys& kinds, MaterialEntry& entry) override {
    entry.declare_kind<FluidMaterial>(kinds, "MAT_ParticleSPHFluid",
                                      "For `phase1` to `phase8`, `dirichletphase` and `neumannphase`.");
    entry.declare_kind<Material>(kinds, "MAT_ParticleSPHBoundary", "For `boundaryphase` and `rigidphase`.");
    entry.declare_kind<BrittleMaterial>(kinds, "MAT_ParticlePD", "For `pdphase`.");
  }

  bool is_asked_for() const override {
    const auto is_brittle = [&](const MaterialEntry& entry) { return role_of(entry) == Role::Brittle; };
    return input_.sph || pd_.spacing > 0 || std::ranges::any_of(problem_.materials, is_brittle);
  }

  Role role_of(const MaterialEntry& entry) const override {
    return entry.as<FluidMaterial>() != nullptr     ? Role::Mobile
           : entry.as<Material>() != nullptr        ? Role::Solid
           : entry.as<BrittleMaterial>() != nullptr ? Role::Brittle
                                                    : Role::None;
  }

  void stay_idle(Mistakes& mistakes) const override {
    for (const char* section : {"SPECIES", "REACTIONS"}) {
      if (problem_.sections.has(section)) mistakes.add({problem_.sections.of(section), "needs INTERACTION: SPH"});
    }
    if (!mistakes.empty()) return;
    const char* reason = "has no effect without INTERACTION: SPH";
    if (input_.sph) log::warning(input_.sph->origin.section.describe(reason));
    if (!input_.open_boundaries.boundaries.empty())
      log::warning(input_.open_boundaries.boundaries.front().place.describe(reason));
    warn_of_idle_sections();
  }

  ParticleInput& take(ParticleInput share) override {
    static_cast<ParticleInput&>(input_) = std::move(share);
    const Place& place = input_.dynamic.origin.section;
    if (!problem_.sections.has("PARTICLE DYNAMIC/PD")) pd_.origin.section = {place.file, 0, "PARTICLE DYNAMIC/PD"};
    // Bodies without a fluid need nothing of SPH but the spacing.
    if (!input_.sph && has_peridynamics() && pd_.spacing > 0) {
      input_.sph.emplace().spacing = pd_.spacing;
      input_.sph->origin.section = {place.file, 0, "PARTICLE DYNAMIC/SPH"};
    }
    return input_;
  }

  /// A wall's density only weighs it beside the fluid. It lets no heat through, unless its temperature is given.
  std::any material_of_walls(const MaterialEntry& mobile, const ParticleInput& input) const override {
    const Material& fluid = *material_in(mobile);
    Material wall;
    wall.density = fluid.density;
    wall.temperature = fluid.temperature;
    wall.heat_capacity = fluid.heat_capacity;
    if (input.conditions.prescribes_temperature(Phase::boundary)) wall.conductivity = fluid.conductivity;
    wall.origin = fluid.origin;
    return wall;
  }

  bool gives_depth() const override { return input_.sph && input_.sph->origin.has("REDUCED_DIMENSION_SCALE_FACTOR"); }

  double particle_size() const override { return input_.sph ? input_.sph->spacing : 0; }

  void choose_features() override {
    if (has_peridynamics() && !input_.sph && problem_.sections.is_sound({"PARTICLE DYNAMIC/PD"}))
      pd_.origin.fail("PERIDYNAMIC_GRID_SPACING", "is missing; it is the distance between the particles of the bodies");
    choose_kind_of_flow(input_, problem_.choices);
    if (has_dry_bodies() && input_.sph) follow_dimension_of_dry_bodies();
    DynamicSettings& dynamic = input_.dynamic;
    if (input_.numerics.follows_4c(Switch::run_defaults) || dynamic.origin.has("TIMESTEP") ||
        !counts_on_usual_step(input_))
      return;
    problem_.choices.note(dynamic.origin.section.key, "TIMESTEP", text(dynamic.time_step));
    dynamic.origin.given["TIMESTEP"] = dynamic.origin.section;
  }

  /// Otherwise rigidphase is a solid for heat or species.
  bool expects_free_bodies() const override {
    if (!input_.sph) return true;
    if (input_.sph->uses_pcisph() || input_.sph->dimension == 1) return false;
    return input_.dynamic.adoption_radius > 0 ||
           (!input_.has_temperature() && input_.mixture.species.empty() && !input_.sph->phase_change.is_on());
  }

  void choose_defaults(Mistakes& mistakes) override {
    if (is_complete()) mistakes.attempt([&] { compile_viscosities(input_); });
    if (problem_.restart) input_.flow = read_flow(Restart(*problem_.restart));
    if (input_.sph && has_peridynamics())
      pd::choose_defaults(pd_, input_, input_.sph->spacing, input_.sph->dimension, problem_.choices);
    if ((input_.is_coupled || input_.is_slurry || has_peridynamics()) &&
        !input_.numerics.follows_4c(Switch::unstable_step))
      avoid_single_sweep(input_.dynamic);
    if (input_.sph && mistakes.empty() && !input_.numerics.follows_4c(Switch::fluid_defaults)) {
      mistakes.attempt([&] { check_flat_shapes(input_); });
      if (!mistakes.empty()) problem_.sections.failed.insert("PARTICLE GEOMETRY");
    }
    if (uses_flip()) return flip::choose_defaults(input_, problem_.choices);
    input::Choices of_no_fluid;
    sph::choose_defaults(input_, problem_.functions, has_dry_bodies() ? of_no_fluid : problem_.choices, mistakes);
    if (has_dry_bodies()) input_.dynamic.precision = Precision::Double;
  }

  bool is_complete() const override {
    return problem_.sections.is_sound(
        {"PARTICLE DYNAMIC/SPH", "PARTICLE DYNAMIC/PD", "PARTICLE WALLS", "SPECIES", "REACTIONS", "MATERIALS"});
  }

  std::vector<std::pair<int, Place>> scalar_functions() const override {
    std::vector<std::pair<int, Place>> uses;
    const auto add = [&](int number, const Place& place) {
      if (number > 0) uses.emplace_back(number, place);
    };
    for (const Phase phase : input_.dynamic.phases())
      add(input_.conditions.temperature[phase].value_or(0),
          input_.conditions.origin.of("TEMPERATURE_BOUNDARY_CONDITION"));
    for (const OpenBoundary& boundary : input_.open_boundaries.boundaries)
      add(boundary.function, boundary.function_place);
    for (const ShapeSettings& shape : input_.shapes) add(shape.function, shape.origin.of("FUNCT"));
    if (!input_.sph) return uses;
    const ThermalSettings& thermal = input_.sph->thermal;
    for (const OpenBoundary& boundary : input_.sph->open_boundaries) add(boundary.function, boundary.function_place);
    if (thermal.source != HeatSource::None) add(thermal.source_function, input_.sph->origin.of("HEATSOURCE_FUNCT"));
    if (thermal.has_interface) add(thermal.tension_ramp, input_.sph->origin.of("SURFACETENSION_RAMP_FUNCT"));
    return uses;
  }

  void check(Mistakes& mistakes) const override {
    if (uses_flip() && has_peridynamics())
      check_combination({flip::feature(&input_), pd::feature(pd_.origin.section)}, mistakes);
    if (uses_flip()) return flip::check_keys(input_, mistakes);
    if (mistakes.empty() && input_.sph && input_.sph->thermal.has_interface && input_.sph->thermal.tension_ramp > 0) {
      const Place place = input_.sph->origin.of("SURFACETENSION_RAMP_FUNCT");
      if (problem_.functions.get(input_.sph->thermal.tension_ramp, 1, place).depends_on_space())
        mistakes.add({place, "expected a function of time alone"});
    }
    if (!problem_.sections.is_sound({"PARTICLE GEOMETRY", "PARTICLE DYNAMIC/SPH"}) ||
        !input_.dynamic.origin.is_sound({"GRAVITY_ACCELERATION"}))
      return;
    for (const ShapeSettings& shape : input_.shapes) {
      if (shape.is_hydrostatic) mistakes.attempt([&] { check_hydrostatic_start(input_, shape); });
    }
  }

  std::optional<LatticeDefaults> rough_lattice() const override {
    if (!input_.sph || !problem_.sections.is_sound({"PARTICLE DYNAMIC/SPH"})) return std::nullopt;
    return LatticeDefaults{
        .spacing = input_.sph->spacing, .reach = input_.sph->spacing, .dimension = input_.sph->dimension};
  }

  void warn_of_idle_keys() const override {
    warn_of_idle_sections();
    if (uses_flip()) flip::warn_of_idle_keys(input_);
    if (input_.sph.value().writes_wall_contacts && !input_.has_mesh_walls())
      input_.sph->origin.warn("WRITE_PARTICLE_WALL_INTERACTION", "has no effect without a mesh wall");
  }

  std::unique_ptr<Matter> make(std::uint32_t /*seed*/, const Restart* restart) const override {
    if (uses_flip()) return flip::make_model(input_, flip_states_, restart);
    return make_model(input_, restart);
  }

  std::unique_ptr<Model> make_companion(const Restart* restart) const override {
    if (!has_peridynamics() || uses_flip()) return nullptr;
    // The matter has been made, so the materials are of their kinds.
    const auto material_of = [](const MaterialEntry& entry) {
      const BrittleMaterial& own = *entry.as<BrittleMaterial>();
      return pd::Material{own.density, own.elasticity};
    };
    pd::check(pd_, input_, input_.sph->spacing, input_.sph->dimension);
    return pd::make_model({.particles = input_,
                           .settings = pd_,
                           .states = pd_states_,
                           .material_of = material_of,
                           .directions_of_cell = input_.sph->dimension,
                           .support = material_in(input_.material(Phase::pd))->support(input_.sph->spacing)},
                          restart);
  }

 private:
  bool uses_flip() const { return input_.sph && input_.sph->uses_flip(); }

  bool has_peridynamics() const { return input_.dynamic.declares(Phase::pd); }

  bool has_dry_bodies() const { return has_peridynamics() && std::ranges::none_of(input_.dynamic.phases(), is_mobile); }

  /// 4C takes the mass of a particle from the dimension of the kernel, also where no fluid needs a kernel.
  void follow_dimension_of_dry_bodies() {
    Settings& settings = input_.sph.value();
    if (input_.numerics.follows_4c(Switch::bond_stiffness) || !settings.origin.has("KERNEL_SPACE_DIM") ||
        !pd_.origin.has("PD_DIMENSION"))
      return;
    if (std::exchange(settings.dimension, pd_.directions()) != pd_.directions())
      settings.origin.warn("KERNEL_SPACE_DIM", "has no effect without a fluid; the masses go by PD_DIMENSION");
  }

  void warn_of_idle_sections() const {
    if (!has_peridynamics() && !pd_.origin.given.empty())
      log::warning(pd_.origin.section.describe("has no effect without particles of a MAT_ParticlePD"));
    if (input_.mixture.reactions.empty() && !input_.mixture.solver.origin.given.empty())
      log::warning(input_.mixture.solver.origin.section.describe("has no effect without REACTIONS"));
  }

  Problem& problem_;
  flip::States flip_states_;
  pd::States pd_states_;
  pd::Settings pd_;
  Input input_;
};

}  // namespace

std::unique_ptr<MatterInput> make_input(StateTable& states, Problem& problem) {
  return std::make_unique<FluidInput>(states, problem);
}

}  // namespace sluice::sph
