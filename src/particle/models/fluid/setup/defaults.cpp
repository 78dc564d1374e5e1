#include "particle/models/fluid/setup/defaults.hpp"

#include <algorithm>

#include "particle/models/fluid/setup/buoyancy.hpp"
#include "particle/models/fluid/setup/flow_survey.hpp"
#include "particle/models/fluid/setup/hydrostatic_start.hpp"
#include "particle/models/fluid/setup/rest_pressure.hpp"
#include "particle/models/fluid/setup/tuning.hpp"
#include "particle/models/fluid/setup/viscous_defaults.hpp"

namespace sluice::sph {
namespace {

int directions_of(const Box& box) { return int{box.size().x > 0} + int{box.size().y > 0} + int{box.size().z > 0}; }

/// Zero if the particles do not tell.
int dimension_of_particles(const Input& input) {
  int of_boxes = 0;
  Box of_points;
  std::size_t point_count = input.lines.particles.size();
  for (const ParticleSeed& seed : input.lines.particles) of_points.include(seed.position);
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.is_box() && !shape.is_opening()) of_boxes = std::max(of_boxes, directions_of(shape.box));
    for (const Vec3d& point : shape.points) of_points.include(shape.placement.to_world(point));
    point_count += shape.points.size();
  }
  constexpr std::size_t more_than_by_chance = 10;
  return std::max(of_boxes, point_count >= more_than_by_chance ? directions_of(of_points) : 0);
}

/// The keys that 4C has no default for.
void require_as_4c(const Material& material, bool is_fluid, Mistakes& mistakes) {
  const auto require = [&](bool is_given, const std::string& key) {
    if (!is_given && material.origin.is_sound())
      mistakes.add({material.origin.section, text("'", key, "' is missing, and 4C's numerics have no default for it")});
  };
  require(material.radius || material.radius_in_spacings, "INITRADIUS");
  for (const char* key :
       {"BULK_MODULUS", "EXPONENT", "REFDENSFAC", "BACKGROUNDPRESSURE", "BULK_VISCOSITY", "ARTIFICIAL_VISCOSITY"})
    require(!is_fluid || material.origin.has(key), key);
}

class FluidDefaults {
 public:
  FluidDefaults(Input& input, input::Choices& choices);

  void choose_kernel();
  void choose_reference_temperatures();
  bool needs_survey() const;
  void scale_still_fluid(Flow& flow) const;
  void choose_walls(bool has_free_surface);
  void choose_density(bool has_free_surface);
  void choose_momentum();
  void choose_materials();
  void choose_integrator();
  void check_4c_keys(Mistakes& mistakes) const;

 private:
  template <class T>
  void choose(const char* key, T& target, const std::type_identity_t<T>& value, const char* spelling) {
    choices_.choose(settings_.origin, key, target, value, spelling);
  }
  bool has_viscous_fluid() const;
  bool has_weak_layering() const;
  bool may_tear_light_fluid() const;
  bool are_alike() const { return density_contrast(input_) == 0; }
  bool leaves_out(const char* key) const {
    return std::ranges::any_of(fluids_, [&](const FluidMaterial* fluid) { return !fluid->origin.has(key); });
  }

  Input& input_;
  DynamicSettings& dynamic_;
  Settings& settings_;
  input::Choices& choices_;
  std::vector<FluidMaterial*> fluids_;
  std::vector<Material*> solids_, all_;
  const Material* body_ = nullptr;  ///< the lightest
};

FluidDefaults::FluidDefaults(Input& input, input::Choices& choices)
    : input_(input), dynamic_(input.dynamic), settings_(*input.sph), choices_(choices) {
  for (MaterialEntry& entry : input.materials) {
    if (!input.uses_material(entry.number)) continue;
    if (auto* fluid = entry.as<FluidMaterial>()) all_.push_back(fluids_.emplace_back(fluid));
    if (auto* brittle = entry.as<BrittleMaterial>()) all_.push_back(solids_.emplace_back(brittle));
    auto* solid = entry.as<Material>();
    if (solid == nullptr) continue;
    all_.push_back(solids_.emplace_back(solid));
    const auto is_of_it = [&](const ShapeSettings& shape) {
      return shape.phase == Phase::rigid && shape.material == entry.number;
    };
    const bool is_of_body =
        dynamic_.phase_materials[Phase::rigid] == entry.number || std::ranges::any_of(input.shapes, is_of_it);
    if (dynamic_.moves_bodies && dynamic_.declares(Phase::rigid) && is_of_body &&
        (body_ == nullptr || solid->density < body_->density))
      body_ = solid;
  }
}

void FluidDefaults::check_4c_keys(Mistakes& mistakes) const {
  for (const FluidMaterial* fluid : fluids_) require_as_4c(*fluid, true, mistakes);
  for (const Material* solid : solids_) require_as_4c(*solid, false, mistakes);
}

/// Whether two fluids differ in density, but so little that their buoyancy is small beside their weight.
bool FluidDefaults::has_weak_layering() const {
  return std::ranges::any_of(fluids_, [&](const FluidMaterial* light) {
    return std::ranges::any_of(fluids_, [&](const FluidMaterial* heavy) {
      return heavy->density > light->density && heavy->density < 3 * light->density;
    });
  });
}

void FluidDefaults::choose_kernel() {
  const double spacing = settings_.spacing;
  double widest = 0, narrowest = HUGE_VAL;
  for (const Material* material : all_) widest = std::max(widest, material->support(spacing));
  for (Material* material : all_) {
    if (material->support(spacing) == 0) {
      if (widest > 0) material->radius = widest;
      if (widest == 0) material->radius_in_spacings = 3;
      choices_.note(material->origin.section.key, "INITRADIUS_IN_SPACINGS", text(material->support(spacing) / spacing));
    }
    narrowest = std::min(narrowest, material->support(spacing));
  }
  const bool has_bubbles = settings_.thermal.has_interface && dynamic_.declares(Phase::phase2);
  if ((has_bubbles || has_weak_layering()) && dynamic_.gravity != Vec3d{} && narrowest >= 2.9 * spacing) {
    // Under the pressure of gravity Wendland's kernel locks the lattice. Bubbles then rise too slowly, and layers swing
    // too quickly.
    choose("KERNEL", settings_.kernel, KernelType::QuinticSpline, "QuinticSpline");
  } else if (narrowest >= 2.4 * spacing) {
    // With fewer neighbours, Wendland's kernel overestimates the density by percents.
    choose("KERNEL", settings_.kernel, KernelType::WendlandC2, "WendlandC2");
  }
}

void FluidDefaults::choose_reference_temperatures() {
  const PhaseChangeSettings& change = settings_.phase_change;
  if (!change.is_on() || change.state != State::temperature || !dynamic_.declares(change.above)) return;
  for (MaterialEntry& entry : input_.materials) {
    auto* melt = entry.as<FluidMaterial>();
    if (melt != nullptr && melt->expansion != 0 && dynamic_.phase_materials[change.above] == entry.number)
      choices_.choose(melt->origin, "REFERENCE_TEMPERATURE", melt->reference_temperature, change.threshold,
                      text(change.threshold));
  }
}

/// It visits every particle, so a file that says all is spared that.
bool FluidDefaults::needs_survey() const {
  const auto is_viscous = [](const FluidMaterial* fluid) { return fluid->shear_viscosity > 0; };
  const input::Origin& origin = settings_.origin;
  return first_with_varying_viscosity(input_) != nullptr || settings_.subtracts_hydrostatic || input_.is_slurry ||
         settings_.has_boundary_suction || leaves_out("BULK_MODULUS") || leaves_out("ARTIFICIAL_VISCOSITY") ||
         !dynamic_.origin.has("PRECISION") || (body_ != nullptr && !origin.has("RIGIDPARTICLECONTACTSTIFF")) ||
         (std::ranges::any_of(fluids_, is_viscous) && !origin.has("MOMENTUMFORMULATION"));
}

/// Nothing drives it, as when it only conducts heat. It still needs a speed of sound, which should not cost steps.
void FluidDefaults::scale_still_fluid(Flow& flow) const {
  const bool needs_speed = leaves_out("BULK_MODULUS") || (fluids_.empty() && body_ != nullptr);
  if (flow.head > 0 || !needs_speed) return;
  if ((input_.is_coupled || !input_.steered_parts().empty()) && !fluids_.empty())
    fluids_.front()->origin.fail("BULK_MODULUS",
                                 text("is needed, since only ", input_.is_coupled ? "the solid" : "a steered part",
                                      " drives this fluid; give 200 times "
                                      "the density times the square of the highest speed that you expect"));
  constexpr double steps = 500;
  const double step = dynamic_.origin.has("TIMESTEP")
                          ? dynamic_.time_step
                          : (std::isnormal(dynamic_.end_time) ? dynamic_.end_time : 1) / steps;
  flow.head = 0.1 * settings_.spacing / (step * sound_per_speed);
}

/// Whether the physical viscosity of any fluid matters beside the artificial one.
bool FluidDefaults::has_viscous_fluid() const {
  const double densest = highest_density(fluids_);
  return input_.flow && std::ranges::any_of(fluids_, [&](const FluidMaterial* fluid) {
           return fluid->shear_viscosity > 0.1 * densest * needed_viscosity(settings_, *fluid, *input_.flow);
         });
}

void FluidDefaults::choose_walls(bool has_free_surface) {
  if (!solids_.empty() && !fluids_.empty())
    choose("BOUNDARYPARTICLEFORMULATION", settings_.extrapolates_to_boundary, true, "AdamiBoundaryFormulation");
  if (input_.has_mesh_walls() && (!fluids_.empty() || input_.has_temperature()))
    choose("WALLFORMULATION", settings_.has_virtual_walls, true, "VirtualParticleWallFormulation");
  // A gas has no pressure of zero to let go at, and under a hollow meniscus it is below zero.
  const bool has_meniscus = settings_.thermal.has_interface && !dynamic_.declares(Phase::phase2);
  // The first melt in a closed vessel is a narrow slot, which tension would tear.
  const bool fills_with_melt = settings_.phase_change.is_on() && thermal_expansion(input_) > 0;
  if ((has_free_surface || fills_with_melt) && !settings_.is_ideal_gas && !has_meniscus &&
      (!solids_.empty() || input_.has_mesh_walls()))
    choose("BOUNDARYPARTICLESUCTION", settings_.has_boundary_suction, false, "false");
  if (body_ != nullptr)
    choose("RIGIDPARTICLECONTACTTYPE", settings_.has_body_contact, true, "ElasticRigidParticleContact");
}

void FluidDefaults::choose_density(bool has_free_surface) {
  const bool has_transport = settings_.transport != Transport::None;
  const bool needs_integration = dynamic_.integrator == IntegratorType::SingleSweepVerlet ||
                                 settings_.shifts_particles || settings_.uses_pcisph() ||
                                 std::ranges::any_of(input_.shapes, &ShapeSettings::is_hydrostatic);
  if (has_free_surface || needs_integration || !(has_transport || settings_.thermal.has_interface)) {
    if (settings_.density_scheme == DensityScheme::Summation)
      choose("DENSITYEVALUATION", settings_.density_scheme, DensityScheme::Integration, "DensityIntegration");
  }
  if (settings_.density_scheme != DensityScheme::Integration) return;
  if (!settings_.is_ideal_gas) choices_.choose(settings_.origin, "DENSITY_DIFFUSION", settings_.density_diffusion, 0.1);
  const auto is_prescribed = [&](Phase phase) { return is_bulk(phase) && input_.prescribes_motion(phase); };
  // With a free surface, water is kept in order by its artificial viscosity and by the surface itself.
  // Between unlike fluids, shifting works against their whole weight, and only a viscous flow is worth that.
  const bool suits_closed_flow =
      settings_.has_boundary_suction && (are_alike() || settings_.subtracts_hydrostatic || has_viscous_fluid());
  const bool needs_shifting = has_free_surface ? has_viscous_fluid() && !settings_.uses_pcisph() : suits_closed_flow;
  // In a bed the particles lie so far apart that they would never come to rest without it.
  if ((needs_shifting || input_.is_slurry) && !has_transport && std::ranges::none_of(all_phases, is_prescribed))
    choose("PARTICLE_SHIFTING", settings_.shifts_particles, true, "true");
}

/// Adami's viscous force is not along the line between two particles, so it brakes a drop that only spins.
/// Monaghan's is 9 % too weak between rows that slide along each other, which is what periodic sides lead to.
void FluidDefaults::choose_momentum() {
  const auto has_bulk = [](const FluidMaterial* fluid) { return fluid->bulk_viscosity > 0; };
  const bool runs_in_rows = input_.domain.periodic != Vec3<int>{} && (!solids_.empty() || input_.has_mesh_walls());
  const bool needs_monaghan =
      input_.flow && !runs_in_rows && input_.flow->has_free_surface && are_alike() && has_viscous_fluid();
  // Only Monaghan's pressure holds between particles of unlike volume, as grains make them.
  if (input_.is_slurry || (needs_monaghan && std::ranges::none_of(fluids_, has_bulk)))
    choose("MOMENTUMFORMULATION", settings_.momentum_form, MomentumForm::Monaghan, "MonaghanMomentumFormulation");
  if (settings_.momentum_form != MomentumForm::Monaghan) return;
  for (FluidMaterial* fluid : fluids_)
    choices_.choose(fluid->origin, "BULK_VISCOSITY", fluid->bulk_viscosity, 5 * fluid->shear_viscosity / 3);
}

/// In a closed vessel, the sound of a heavy fluid that starts without its pressure puts the light one under tension.
bool FluidDefaults::may_tear_light_fluid() const {
  if (!input_.flow || input_.flow->has_free_surface || input_.dynamic.declares(Phase::neumann)) return false;
  return density_contrast(input_) > 0.5 && leaves_out("BULK_MODULUS") &&
         std::ranges::none_of(input_.shapes, &ShapeSettings::is_hydrostatic);
}

void FluidDefaults::choose_materials() {
  const bool is_summed = settings_.density_scheme == DensityScheme::Summation;
  for (FluidMaterial* fluid : fluids_) {
    if (settings_.is_ideal_gas && !fluid->origin.has("BULK_MODULUS"))
      fluid->origin.fail("BULK_MODULUS", "is needed for an ideal gas, whose pressure it sets");
    if (!settings_.is_ideal_gas) choices_.choose(fluid->origin, "EXPONENT", fluid->exponent, is_summed ? 1 : 7);
  }
  if (!settings_.is_ideal_gas && !fluids_.empty()) {
    require_pressure_of_cushion(fluids_);
    FluidMaterial& leader = leader_of(fluids_);
    // A summed density keeps particles in order only under pressure.
    const bool needs_pressure = is_summed && settings_.has_boundary_suction && settings_.transport == Transport::None;
    const double pressure_per_modulus = needs_pressure ? 0.01 : !is_summed && may_tear_light_fluid() ? 0.005 : 0;
    choices_.choose(leader.origin, "REFDENSFAC", leader.density_factor, 1 - leader.exponent * pressure_per_modulus);
  }
  if (input_.flow && input_.flow->idle_pressure != 0 && leaves_out("BULK_MODULUS")) {
    const auto outlet = std::ranges::find(input_.shapes, Phase::neumann, &ShapeSettings::phase);
    throw InputError(outlet != input_.shapes.end() ? outlet->origin.section : settings_.origin.section,
                     text("all outlets share a pressure of ", input_.flow->idle_pressure,
                          ", which moves no liquid, but whose errors would swamp the flow; take it "
                          "off, so that the lowest outlet has 0"));
  }
  if (input_.flow) {
    tune(settings_, fluids_, body_, *input_.flow, choices_);
  } else if (!settings_.is_ideal_gas) {
    share_rest_pressure(fluids_, 1, choices_);
  }
  check_rest_pressure(fluids_);
  dynamic_.follows_flow = dynamic_.divides_steps && (leaves_out("BULK_MODULUS") || settings_.uses_pcisph());
}

void FluidDefaults::choose_integrator() {
  // The single sweep damps sound, which is what a gas or a flow in 1D is about. It would excite a solid.
  const bool suits_single_sweep = settings_.density_scheme == DensityScheme::Integration &&
                                  settings_.transport == Transport::None && !settings_.uses_pcisph() &&
                                  !settings_.is_ideal_gas && settings_.dimension > 1 && !input_.is_coupled &&
                                  !input_.is_slurry && !dynamic_.declares(Phase::pd) && dynamic_.step_factor <= 1;
  if (suits_single_sweep)
    choices_.choose(dynamic_.origin, "DYNAMICTYPE", dynamic_.integrator, IntegratorType::SingleSweepVerlet,
                    "SingleSweepVerlet");
  // Float resolves a density to 1e-7, and the flow changes it by the square of its Mach number.
  const auto is_too_stiff = [&](const FluidMaterial* fluid) { return fluid->sound_speed() > 300 * input_.flow->head; };
  if (input_.flow && (input_.flow->head == 0 || std::ranges::none_of(fluids_, is_too_stiff)))
    choices_.choose(dynamic_.origin, "PRECISION", dynamic_.precision, Precision::Mixed, "Mixed");
}

}  // namespace

void choose_kind_of_flow(Input& input, input::Choices& choices) {
  if (!input.sph || input.numerics.follows_4c(Switch::fluid_defaults)) return;
  Settings& settings = *input.sph;
  if (const int dimension = dimension_of_particles(input); dimension > 0)
    choices.choose(settings.origin, "KERNEL_SPACE_DIM", settings.dimension, dimension, text("Kernel", dimension, 'D'));
  const auto conducts = [&](const MaterialEntry& entry) {
    const Material* material = material_in(entry);
    const auto* fluid = entry.as<FluidMaterial>();
    return material != nullptr && (material->conductivity > 0 || (fluid != nullptr && fluid->expansion != 0));
  };
  if (std::ranges::any_of(input.materials, conducts))
    choices.choose(settings.origin, "TEMPERATUREEVALUATION", settings.thermal.has_temperature, true,
                   "TemperatureIntegration");
}

void check_flat_shapes(const Input& input) {
  const auto is_box = [](const ShapeSettings& shape) { return shape.is_box() && !shape.is_opening() && shape.solid; };
  const auto first = std::ranges::find_if(input.shapes, is_box);
  for (const ShapeSettings& shape : input.shapes) {
    if (!is_box(shape)) continue;
    if (!input.sph->origin.has("KERNEL_SPACE_DIM") && directions_of(shape.box) != directions_of(first->box)) {
      shape.origin.fail(
          "UPPER", text("the shape extends in ", directions_of(shape.box), " directions, and ", first->label(), " in ",
                        directions_of(first->box), "; all boxes of a case must be flat alike"));
    }
    for (int axis = 0; axis < 3 && input.sph->dimension == directions_of(shape.box); ++axis) {
      if (shape.box.size()[axis] != 0) continue;
      if (shape.is_open[2L * axis] || shape.is_open[2L * axis + 1])
        shape.origin.warn("OPEN", text("the case is flat in ", "xyz"[axis], ", so it has no such face to open"));
      const bool is_held = input.conditions.constraint != Constraint::None || shape.placement.rotation.turns();
      if (input.dynamic.gravity[axis] != 0 && !is_held)
        input.dynamic.origin.fail("GRAVITY_ACCELERATION",
                                  text("has a component in ", "xyz"[axis],
                                       ", in which the case is flat, and would pull all particles out of it"));
    }
  }
}

void choose_defaults(Input& input, const Functions& functions, input::Choices& choices, Mistakes& mistakes) {
  if (!input.sph) return;
  Settings& settings = *input.sph;
  FluidDefaults defaults(input, choices);
  const bool has_openings = input.dynamic.declares(Phase::dirichlet) || input.dynamic.declares(Phase::neumann);
  if (input.numerics.follows_4c(Switch::fluid_defaults)) {
    defaults.check_4c_keys(mistakes);
  } else {
    defaults.choose_kernel();
    defaults.choose_reference_temperatures();
    // If looking at the particles meets a mistake in the input, the later checks report it.
    std::optional<StartingParticles> start;
    const auto look = [&](const auto& action) {
      if (mistakes.empty()) Mistakes().attempt([&] { action(start ? *start : start.emplace(input, functions)); });
    };
    if (!input.flow && defaults.needs_survey()) {
      input.flow = Flow{.frame = {}, .speed = 1, .head = 1};  // after a mistake, any speed will do
      look([&](const StartingParticles& particles) { input.flow = survey_flow(input, functions, particles); });
    }
    if (input.flow) mistakes.attempt([&] { defaults.scale_still_fluid(*input.flow); });
    const bool has_free_surface = !input.flow || input.flow->has_free_surface;
    if (input.flow) choose_rheology(input, choices);
    choices.choose(settings.origin, "SUBTRACT_HYDROSTATIC_PRESSURE", settings.subtracts_hydrostatic,
                   subtracts_hydrostatic(input, has_free_surface));
    defaults.choose_walls(has_free_surface);
    defaults.choose_density(has_free_surface);
    if (may_start_hydrostatic(input)) {
      look([&](const StartingParticles& particles) {
        if (particles.count()) choose_hydrostatic_start(input, particles.geometry(), choices);
      });
    }
    defaults.choose_momentum();
    mistakes.attempt([&] { defaults.choose_materials(); });
    choose_viscous_stages(input, choices);
    defaults.choose_integrator();
    const PhaseChangeSettings& change = settings.phase_change;
    if (input.dynamic.moves_bodies && change.is_on() && (change.below == Phase::rigid || change.above == Phase::rigid))
      choices.choose(input.dynamic.origin, "RIGID_BODY_PHASECHANGE_RADIUS", input.dynamic.adoption_radius,
                     2 * settings.spacing);
    if (has_openings) choices.choose(settings.origin, "OPEN_BOUNDARY_LAG", settings.open_boundary_lag, 0.3);
  }
  if (settings.origin.has("OPEN_BOUNDARY_LAG") && !has_openings)
    settings.origin.warn("OPEN_BOUNDARY_LAG", "has no effect without an open boundary");
  choices.choose(settings.origin, "BOUNDARYPARTICLEREPULSION", settings.has_boundary_repulsion,
                 settings.density_diffusion > 0);
}

}  // namespace sluice::sph
