#include "particle/models/fluid/setup/parameters.hpp"

#include <algorithm>
#include <limits>

#include "core/exact_sum.hpp"
#include "core/text.hpp"
#include "particle/input/openings.hpp"
#include "particle/models/fluid/setup/consistency.hpp"
#include "particle/models/fluid/setup/material_checks.hpp"
#include "particle/models/fluid/setup/rest_pressure.hpp"
#include "particle/models/fluid/setup/tuning.hpp"
#include "particle/search/neighbourhood.hpp"

namespace sluice::sph {
namespace {

const Settings& settings_of(const Input& input) {
  if (!input.sph) input.dynamic.origin.fail("INTERACTION", "SPH needs the section PARTICLE DYNAMIC/SPH");
  return *input.sph;
}

std::vector<OpenBoundary> all_open_boundaries(const Input& input, double reach) {
  std::vector<OpenBoundary> boundaries = input.sph->open_boundaries;
  std::ranges::copy(input.open_boundaries.boundaries, std::back_inserter(boundaries));
  for (std::size_t k = 0; k < input.shapes.size(); ++k) {
    if (input.shapes[k].is_opening() && input.shapes[k].outward)
      boundaries.push_back(boundary_of(input.shapes[k], k, input.sph->spacing, reach));
  }
  std::vector<OpenBoundary> in_order;
  for (const Phase phase : {Phase::dirichlet, Phase::neumann})
    std::ranges::copy_if(boundaries, std::back_inserter(in_order),
                         [&](const OpenBoundary& boundary) { return boundary.phase == phase; });
  return in_order;
}

double second_moment_of(const KernelShape& shape) {
  constexpr int shells = 1000;
  const AnyKernel<double> kernel(shape);
  double moment = 0, whole = 0;
  for (int k = 0; k < shells; ++k) {
    const double r = (k + 0.5) / shells, weight = std::pow(r, shape.dimension - 1) * kernel.value(r);
    moment += weight * r * r;
    whole += weight;
  }
  return moment / whole;
}

}  // namespace

Parameters::Parameters(const Input& input)
    : settings_(settings_of(input)),
      numerics_(input.numerics),
      flow_(input.flow),
      has_single_sweep_(input.dynamic.integrator == IntegratorType::SingleSweepVerlet),
      measures_forces_(input.measures_forces()),
      moves_bodies_(input.dynamic.moves_bodies && input.dynamic.declares(Phase::rigid)),
      is_porous_(input.is_slurry),
      exchanges_heat_with_mesh_(input.has_temperature() && input.has_warm_walls()),
      has_mesh_walls_(input.has_mesh_walls()),
      states_(input.own_states),
      second_moment_(second_moment_of({settings_.kernel, settings_.dimension, 1})),
      phases_(input.dynamic.phases()) {
  Mistakes mistakes;
  for (const Phase phase : phases_) mistakes.attempt([&] { materials_[phase] = material_of(input, phase); });
  mistakes.throw_if_any();
  for (const Phase phase : phases_) {
    (is_bulk(phase) ? fluids_ : is_open(phase) ? open_layers_ : walls_).push_back(phase);
    is_integrated_[phase] = input.conditions.integrates(phase);
    if (is_mobile(phase)) wet_.push_back(phase);
    if (is_mobile(phase) && phase != Phase::dirichlet) driven_.push_back(phase);
    radii_[phase] = materials_[phase].support(settings_.spacing);
    reach_ = std::max(reach_, radii_[phase]);
  }
  if (input.dynamic.declares(Phase::pd) && !driven_.empty()) yielding_phase_ = Phase::pd;
  if (moves_bodies_) yielding_phase_ = Phase::rigid;
  open_boundaries_ = all_open_boundaries(input, reach_);
  length_unit_ = length_unit_for(reach_);
  volume_unit_ = std::pow(length_unit_, settings_.dimension);
  cell_volume_ = std::pow(settings_.spacing, settings_.dimension);
  density_unit_ = power_of_two_near(materials_[phases_.front()].density);
  const auto differ = [&](Phase a, Phase b) { return mass(a) != mass(b) || radii_[a] != radii_[b]; };
  const PhaseChangeSettings& change = settings_.phase_change;
  has_individual_sizes_ = is_porous_ || (change.is_on() && differ(change.below, change.above)) ||
                          std::ranges::any_of(open_layers_, [&](Phase layer) {
                            return input.dynamic.declares(Phase::phase1) && differ(layer, Phase::phase1);
                          });
  species::Mixture::Carrier carrier{.densities = {}, .heat_capacities = {}, .has_temperature = input.has_temperature()};
  for (const Phase phase : phases_) {
    carrier.densities[phase] = materials_[phase].density;
    carrier.heat_capacities[phase] = materials_[phase].heat_capacity;
  }
  mixture_.emplace(input.mixture, input, carrier);
  check_consistency(*this, input);

  // The fluid feels only the volume of a body's particles, and the lightest body limits the step.
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.phase != Phase::rigid && shape.phase != Phase::pd) continue;
    const double density = material_in(input.material(shape))->density;
    has_unlike_bodies_[shape.phase] |= density != carrier.densities[shape.phase];
    materials_[shape.phase].density = std::min(materials_[shape.phase].density, density);
  }
}

int Parameters::sweep_depth() const {
  const DensityScheme scheme = settings_.density_scheme;
  const int for_density =
      has_single_sweep_ ? 0 : int{scheme != DensityScheme::Summation} + int{scheme != DensityScheme::Integration};
  const bool has_middle_sweep = (settings_.extrapolates_to_boundary && !walls_.empty()) || settings_.thermal.is_on();
  return for_density + (has_middle_sweep ? 2 : 1);
}

Partnerships Parameters::partnerships() const {
  Partnerships result;
  for (const Phase receiver : phases_) {
    for (const Phase partner : phases_) {
      const bool is_body = receiver == Phase::rigid && moves_bodies_;
      const bool as_wall = is_mobile(partner)
                               ? settings_.extrapolates_to_boundary || measures_forces_ || receiver == yielding_phase_
                               : is_body && settings_.has_body_contact;
      result[receiver][partner] = receiver == Phase::dirichlet ? partner == Phase::phase1
                                                               : is_mobile(receiver) || is_heated(receiver) ||
                                                                     as_wall || mixture_->exchanges(receiver, partner);
    }
  }
  return result;
}

double Parameters::fastest_sound() const {
  double speed = 0;
  for (const Phase phase : fluids_) speed = std::max(speed, materials_[phase].sound_speed());
  return speed;
}

bool Parameters::chooses_sound_speed() const {
  const auto is_left_out = [&](Phase fluid) { return !materials_[fluid].origin.has("BULK_MODULUS"); };
  return flow_ && !is_incompressible() && std::ranges::any_of(fluids_, is_left_out);
}

void Parameters::tune_to(const Flow& flow) {
  flow_ = flow;
  std::vector<FluidMaterial*> fluids;
  for (const Phase phase : wet_) fluids.push_back(&materials_[phase]);
  input::Choices unlisted;
  tune(settings_, fluids, moves_bodies_ ? &materials_[Phase::rigid] : nullptr, flow, unlisted);
}

double Parameters::effective_viscosity(Phase fluid) const {
  const FluidMaterial& own = materials_[fluid];
  const double alpha = own.artificial_viscosity / (settings_.damps_approach_only ? 2 : 1);
  return own.shear_viscosity + own.density * alpha * viscosity_per_alpha(settings_, own);
}

/// The shift equals that of a transport velocity at the stable step, if its background pressure is the bulk modulus.
double Parameters::shifting_diffusivity(Phase fluid) const {
  double slowest_sound = HUGE_VAL;  // that of a light fluid would stir the heavy one
  for (const Phase phase : fluids_) slowest_sound = std::min(slowest_sound, materials_[phase].sound_speed());
  return slowest_sound * smoothing_length(settings_, materials_[fluid]) / 8;
}

double Parameters::scaled_viscous_factor(Phase fluid) const {
  return 2 * settings_.dimension / (second_moment_ * square(radii_[fluid] / length_unit_));
}

bool Parameters::has_varying_viscosity() const {
  return std::ranges::any_of(wet_, [&](Phase phase) { return materials_[phase].rheology.varies(); });
}

double Parameters::viscosity_ceiling() const {
  double ceiling = flow_ ? flow_->viscosity_ceiling : 0;
  for (const Phase phase : driven_) {
    const FluidMaterial& own = materials_[phase];
    if (!own.rheology.varies()) ceiling = std::max(ceiling, own.shear_viscosity / own.density);
  }
  return ceiling;
}

double Parameters::body_density_ratio(Phase fluid) const {
  return yielding_phase_ && !follows_4c(Switch::added_mass)
             ? materials_[*yielding_phase_].density / materials_[fluid].density
             : HUGE_VAL;
}

/// The pressure on a body follows its acceleration of the step before. Taken in full, that loop amplifies by about the
/// mass of the nearest fluid over the body's own.
double Parameters::acceleration_blend() const {
  double ratio = HUGE_VAL;
  for (const Phase fluid : driven_) ratio = std::min(ratio, body_density_ratio(fluid));
  return 1 / (1 + 2 / ratio);
}

/// Each fluid has a share of the interface in proportion to its density, and vapour acts on one side only.
VapourSettings Parameters::vapour() const {
  VapourSettings vapour = settings_.thermal.vapour;
  if (settings_.thermal.has_interface && !follows_4c(Switch::surface_source_by_density))
    vapour.pressure_factor *= 1 + materials_[Phase::phase2].density / materials_[Phase::phase1].density;
  return vapour;
}

double Parameters::mass(const Material& material) const { return material.density * cell_volume_; }

void Parameters::add_states(ParticleContainer& particles) const {
  const ThermalSettings& thermal = settings_.thermal;
  for (const Phase phase : phases_) {
    if (has_individual_sizes_) {
      particles.add_states(phase, {State::mass, State::radius});
    } else {
      particles.set_constant(phase, State::mass, mass(phase));
      particles.set_constant(phase, State::radius, radii_[phase]);
    }
    if (has_unlike_bodies_[phase]) particles.add_states(phase, {State::mass});
    if (thermal.has_temperature) particles.add_states(phase, {State::temperature});
    if (is_heated(phase) && thermal.has_gradient) particles.add_states(phase, {State::temperature_gradient});
  }
  for (const Phase phase : open_layers_)
    particles.add_states(phase, {State::density, State::pressure, State::open_boundary});
  for (const Phase phase : fluids_) {
    particles.add_states(phase, {State::density, State::pressure});
    if (thermal.has_interface)
      particles.add_states(phase, {State::colour_gradient, State::interface_normal, State::curvature});
    if (has_single_sweep_ || is_incompressible()) particles.add_states(phase, {State::compression_rate});
    if (settings_.transport != Transport::None)
      particles.add_states(phase, {State::transport_velocity, State::transport_acceleration});
  }
  mixture_->add_states(particles);
  for (const Phase phase : phases_) {
    if (materials_[phase].rheology.varies()) particles.add_states(phase, {states_.viscosity, states_.shear_rate});
    if (thermal.latent_heat > 0) particles.add_states(phase, {states_.liquid_fraction, states_.enthalpy});
    if (is_porous_ && is_bulk(phase))
      particles.add_states(phase, {states_.solid_fraction, states_.by_grains, states_.mixture_drift});
  }
  if (moves_bodies_ && settings_.contact_friction > 0) {
    particles.add_states(Phase::rigid, {states_.spring_at_particles});
    if (has_mesh_walls_) particles.add_states(Phase::rigid, {states_.spring_at_mesh});
  }
  for (const Phase phase : walls_) {
    if (phase != Phase::pd || !wet_.empty())
      particles.add_states(phase, {State::boundary_pressure, State::boundary_velocity});
  }
  if (yielding_phase_ == Phase::pd) particles.add_states(Phase::pd, {State::force});
  if (acceleration_blend() < 1) particles.add_states(yielding_phase_.value(), {State::boundary_acceleration});
}

EquationOfState Parameters::equation_of_state(Phase fluid) const {
  const FluidMaterial& m = materials_[fluid];
  // PCISPH needs it only for a hydrostatic start and for walls, which should both have the rest density.
  const double stiffening = is_incompressible() ? 1e6 : 1;
  return {m.density, stiffening * m.bulk_modulus, settings_.is_ideal_gas ? 1 : m.exponent,
          settings_.is_ideal_gas ? 0 : m.density_factor};
}

KernelShape Parameters::scaled_kernel(Phase receiver) const {
  return {settings_.kernel, settings_.dimension, radii_[receiver] / length_unit_, follows_4c(Switch::quintic_constant)};
}

KernelShape Parameters::scaled_narrow_kernel(Phase receiver) const {
  KernelShape narrow = scaled_kernel(receiver);
  narrow.radius = narrow.smoothing_length();
  return narrow;
}

double Parameters::scaled_background_pressure(Phase fluid, Transport formulation) const {
  return settings_.transport == formulation && is_bulk(fluid) ? materials_[fluid].background_pressure / density_unit_
                                                              : 0;
}

double Parameters::scaled_mass(Phase phase) const { return mass(phase) / (density_unit_ * volume_unit_); }

double Parameters::scaled_cutoff(Phase receiver, Phase partner) const {
  return (has_individual_sizes_ ? reach_ : std::min(radii_[receiver], radii_[partner])) / length_unit_;
}

double Parameters::scaled_volume_factor(Phase receiver, Phase partner) const {
  const bool is_true =
      !follows_4c(partner == Phase::rigid ? Switch::body_particle_volume : Switch::wall_particle_volume);
  const Phase dense_as = is_true ? partner : receiver;
  return scaled_mass(partner) * (is_mobile(partner) ? 1 : density_unit_ / materials_[dense_as].density);
}

/// Adami's pressure between two fluids is nearly that of the light one. Its work equals their change of internal energy
/// only if their interface moves with the heavy one. A wall is like the densest fluid, or a bubble at it would blow up.
double Parameters::compression_weight(Phase receiver, Phase partner) const {
  if (settings_.momentum_form != MomentumForm::Adami || settings_.density_scheme != DensityScheme::Integration ||
      follows_4c(Switch::gas_compresses_liquid))
    return 1;
  // Only with 2 does a wall do no work at all. The pressure of a cushion would otherwise pump the liquid that slides
  // along it.
  const auto bears_receiver = [&](Phase gas) { return is_cushion(materials_[gas], materials_[receiver]); };
  if (!is_mobile(partner) && !settings_.is_ideal_gas && std::ranges::any_of(wet_, bears_receiver)) return 2;
  const auto density = [this](Phase phase) { return materials_[phase].density; };
  const double other = density(is_mobile(partner) ? partner : std::ranges::max(wet_, {}, density));
  return 2 * other / (density(receiver) + other);
}

bool Parameters::weighs_fluids_at_walls() const {
  const auto differs = [&](Phase fluid) { return materials_[fluid].density != materials_[fluids_.front()].density; };
  return std::ranges::any_of(fluids_, differs) && !follows_4c(Switch::wall_between_fluids);
}

double Parameters::scaled_release_volume(Phase receiver, Phase partner) const {
  if (is_mobile(partner) || settings_.has_boundary_suction) return std::numeric_limits<double>::infinity();
  return density_unit_ / equation_of_state(receiver).density(0);
}

template <class Real>
MomentumPairing<Real> Parameters::scaled_pairing(Phase receiver, Phase partner, const Vec3d& gravity) const {
  // A wall particle stands in for fluid of the receiver's kind.
  const bool is_wall = !is_mobile(partner);
  const Phase like = is_wall ? receiver : partner;
  const FluidMaterial &own = materials_[receiver], &other = materials_[like];
  const double own_mass = scaled_mass(receiver), partner_mass = scaled_mass(like);

  const double weight = compression_weight(receiver, partner);
  const double friction = is_wall && settings_.has_free_slip ? 0 : 1;
  // An artificial viscosity at a wall would brake water far more than its thin boundary layer does. But PCISPH
  // blows up without it when a free surface hits a wall.
  const bool has_impacts = is_incompressible() && !settings_.has_boundary_suction;
  const bool brakes = !is_wall || has_impacts || follows_4c(Switch::fluid_defaults) ||
                      (settings_.origin.has("BOUNDARYPARTICLEINTERACTION") && own.origin.has("ARTIFICIAL_VISCOSITY"));
  const double per_viscosity = settings_.has_viscous_stages ? 0 : friction / (density_unit_ * length_unit_);
  const double eta = per_viscosity * harmonic_mean(own.shear_viscosity, other.shear_viscosity);
  const double zeta = per_viscosity * harmonic_mean(own.bulk_viscosity, other.bulk_viscosity);
  const double h = (scaled_kernel(receiver).smoothing_length() + scaled_kernel(like).smoothing_length()) / 2;
  const double c = (own.sound_speed() + other.sound_speed()) / 2;

  constexpr double repulsion_factor = 0.5;
  const bool repels = settings_.wall_clearance() > 0;
  constexpr Real unbounded = std::numeric_limits<Real>::infinity();
  const auto real = [](double value) { return static_cast<Real>(value); };
  return {.cutoff = real(scaled_cutoff(receiver, partner)),
          .own_mass = real(own_mass),
          .partner_mass = real(partner_mass),
          .partner_mass_squared_per_own = real(partner_mass * partner_mass / own_mass),
          .compressing_mass = real(is_wall ? 0 : partner_mass * weight),
          .bias = real(is_wall ? (weight - 1) / 2 : 0),
          .gravity = convert<Real>(length_unit_ * gravity),
          .shear = real(settings_.momentum_form == MomentumForm::Adami ? eta : 5 * eta / 3 - zeta),
          .shear_along_offset = real((settings_.dimension + 2) * (eta / 3 + zeta)),
          .artificial = real((brakes ? friction : 0) * 2 * own.artificial_viscosity * partner_mass * h * c),
          .softening = real(0.01 * h * h),
          .largest_v_dot_r = settings_.damps_approach_only ? 0 : unbounded,
          .lowest_pressure = is_wall && !settings_.has_boundary_suction ? 0 : -unbounded,
          .repulsion = real(is_wall && repels ? repulsion_factor * c * c * length_unit_ / settings_.spacing : 0),
          .per_repulsion_range = real(repels ? length_unit_ / settings_.wall_clearance() : 0),
          .sum_of_radii = real((radii_[receiver] + radii_[like]) / length_unit_),
          .has_size_of_receiver = is_wall && !is_porous_};
}

template MomentumPairing<float> Parameters::scaled_pairing(Phase, Phase, const Vec3d&) const;
template MomentumPairing<double> Parameters::scaled_pairing(Phase, Phase, const Vec3d&) const;

template <class Real>
DensityDiffusion<Real> Parameters::scaled_diffusion(Phase receiver, Phase partner, const ForceStage& stage) const {
  if (partner != receiver || is_open(receiver) || settings_.density_diffusion == 0) return {};
  const double c = materials_[receiver].sound_speed(), h = scaled_kernel(receiver).smoothing_length();
  return {static_cast<Real>(2 * settings_.density_diffusion * h * c * scaled_mass(receiver)),
          static_cast<Real>(stage.time_step / (2 * length_unit_) * scaled_mass(receiver)),
          static_cast<Real>(follows_4c(Switch::shear_compresses) ? 0 : 1 / scaled_kernel(receiver).variance()),
          convert<Real>((is_incompressible() ? length_unit_ * stage.compressibility : length_unit_ / (c * c)) *
                        stage.gravity)};
}

template DensityDiffusion<float> Parameters::scaled_diffusion(Phase, Phase, const ForceStage&) const;
template DensityDiffusion<double> Parameters::scaled_diffusion(Phase, Phase, const ForceStage&) const;

Terms Parameters::momentum_terms() const {
  if (settings_.transport != Transport::None) return Terms::transport;
  const bool is_viscous = std::ranges::any_of(wet_, [&](Phase phase) { return materials_[phase].shear_viscosity > 0; });
  const auto is_biased = [&](Phase phase) { return compression_weight(phase, Phase::boundary) != 1; };
  return is_viscous || std::ranges::any_of(wet_, is_biased) || settings_.wall_clearance() > 0 ||
                 (has_single_sweep_ && settings_.density_diffusion > 0)
             ? Terms::viscous
             : Terms::inviscid;
}

}  // namespace sluice::sph
