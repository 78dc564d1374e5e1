#include "particle/sph/model.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "particle/search/neighbourhood.hpp"

namespace sluice::sph {
namespace {

double harmonic_mean(double a, double b) { return a > 0 && b > 0 ? 2 * a * b / (a + b) : 0; }

const Settings& settings_of(const ParticleInput& input) {
  if (!input.sph) input.dynamic.origin.fail("INTERACTION", "SPH needs the section PARTICLE DYNAMIC/SPH");
  return *input.sph;
}

FluidMaterial material_of(const ParticleInput& input, Phase phase) {
  const MaterialEntry& entry = input.material(phase);
  if (is_mobile(phase) && entry.fluid) return *entry.fluid;
  if (!is_mobile(phase) && entry.boundary) return {*entry.boundary};
  input.dynamic.origin.fail(
      "PHASE_TO_MATERIAL_ID",
      text("'", name_of(phase), "' needs a ", is_mobile(phase) ? "MAT_ParticleSPHFluid" : "MAT_ParticleSPHBoundary",
           ", which material ", entry.number, " is not"));
}

}  // namespace

Model::Model(const ParticleInput& input, bool corrects_4c)
    : settings_(settings_of(input)),
      corrects_4c_(corrects_4c),
      has_single_sweep_(input.dynamic.integrator == IntegratorType::SingleSweepVerlet),
      measures_forces_(input.measures_forces()),
      moves_bodies_(input.dynamic.moves_bodies && input.dynamic.declares(Phase::rigid)),
      phases_(input.dynamic.phases()) {
  Mistakes mistakes;
  for (const Phase phase : phases_) mistakes.attempt([&] { materials_[phase] = material_of(input, phase); });
  mistakes.throw_if_any();
  for (const Phase phase : phases_) {
    (is_mobile(phase) ? fluids_ : walls_).push_back(phase);
    const FluidMaterial& material = materials_[phase];
    radii_[phase] = material.radius.value_or(material.radius_in_spacings.value_or(0) * settings_.spacing);
    reach_ = std::max(reach_, radii_[phase]);
  }
  length_unit_ = length_unit_for(reach_);
  density_unit_ = std::exp2(std::round(std::log2(materials_[phases_.front()].density)));
  check_consistency(input);
}

void Model::check_walls_and_bodies(const ParticleInput& input, Mistakes& mistakes) const {
  const input::Origin& origin = settings_.origin;
  if (settings_.has_virtual_walls && !input.has_mesh_walls())
    mistakes.add({origin.of("WALLFORMULATION"), "needs a mesh wall, from PARTICLE WALLS or PARTICLE_WALL_SOURCE"});
  if (!settings_.has_virtual_walls && input.has_mesh_walls() && !fluids_.empty())
    origin.warn("WALLFORMULATION", "without VirtualParticleWallFormulation the fluid passes through the mesh walls");
  if (settings_.has_virtual_walls && !corrects_4c_ && mistakes.empty()) {
    origin.warn("WALLFORMULATION",
                "as in 4C, a concave corner or fold counts twice for the fluid near it; set PROBLEM TYPE:NUMERICS to "
                "Corrected to count it once");
  }
  if (settings_.has_body_contact && !moves_bodies_)
    origin.warn("RIGIDPARTICLECONTACTTYPE", "has no effect without RIGID_BODY_MOTION");
  if (!moves_bodies_) return;
  if (settings_.dimension == 1) mistakes.add({origin.of("KERNEL_SPACE_DIM"), "rigid bodies need Kernel2D or Kernel3D"});
  const bool is_unlike_fluid = std::ranges::any_of(
      fluids_, [&](Phase fluid) { return materials_[fluid].density != materials_[Phase::rigid].density; });
  if (!corrects_4c_ && is_unlike_fluid && settings_.density_scheme != DensityScheme::Summation) {
    materials_[Phase::rigid].origin.warn(
        "INITDENSITY",
        "as in 4C, the fluid sees a body's particles with a volume in proportion to their density; "
        "set PROBLEM TYPE:NUMERICS to Corrected for the true one");
  }
}

void Model::check_consistency(const ParticleInput& input) const {
  const input::Origin& origin = settings_.origin;
  Mistakes mistakes;
  check_walls_and_bodies(input, mistakes);
  if (settings_.extrapolates_to_boundary && walls_.empty()) {
    mistakes.add({origin.of("BOUNDARYPARTICLEFORMULATION"),
                  "AdamiBoundaryFormulation needs boundaryphase or rigidphase among the phases of the run"});
  }
  if (settings_.transport != Transport::None && input.dynamic.integrator != IntegratorType::VelocityVerlet) {
    mistakes.add({origin.of("TRANSPORTVELOCITYFORMULATION"), "a transport velocity needs DYNAMICTYPE: VelocityVerlet"});
  }
  if (has_single_sweep_ && settings_.density_scheme != DensityScheme::Integration) {
    mistakes.add({origin.of("DENSITYEVALUATION"), "DYNAMICTYPE: SingleSweepVerlet needs DensityIntegration"});
  }
  for (const Phase phase : fluids_) {
    const FluidMaterial& own = materials_[phase];
    if (!settings_.is_ideal_gas && own.exponent == 0)
      mistakes.add({own.origin.of("EXPONENT"), "expected a real number above 0"});
    if (settings_.momentum_form == MomentumForm::Adami && own.bulk_viscosity > 0) {
      own.origin.warn("BULK_VISCOSITY", "has no effect in AdamiMomentumFormulation");
    }
    for (const Phase other : fluids_) {
      if (settings_.momentum_form == MomentumForm::Monaghan && scaled_pairing<double>(phase, other).shear < 0) {
        mistakes.add(
            {own.origin.of("BULK_VISCOSITY"), "MonaghanMomentumFormulation allows at most 5/3 of DYNAMIC_VISCOSITY"});
      }
    }
    if (!walls_.empty() && !settings_.extrapolates_to_boundary && equation_of_state(phase).density(0) == 0) {
      mistakes.add({origin.of("BOUNDARYPARTICLEFORMULATION"),
                    "this equation of state gives boundary particles at zero pressure no density; use "
                    "AdamiBoundaryFormulation"});
    }
  }
  mistakes.throw_if_any();
  if (!corrects_4c_ && settings_.kernel == KernelType::QuinticSpline && settings_.dimension == 3) {
    origin.warn("KERNEL",
                "as in 4C, the 3D quintic spline integrates to 360/359, so summed densities are 0.28 % high; "
                "set PROBLEM TYPE:NUMERICS to Corrected for the exact constant");
  }
}

Partnerships Model::partnerships() const {
  Partnerships result;
  for (const Phase receiver : phases_) {
    for (const Phase partner : phases_) {
      const bool is_body = receiver == Phase::rigid && moves_bodies_;
      result[receiver][partner] =
          is_mobile(receiver) || (is_mobile(partner) ? settings_.extrapolates_to_boundary || measures_forces_ || is_body
                                                     : is_body && settings_.has_body_contact);
    }
  }
  return result;
}

double Model::stable_step(double acceleration, double speed) const {
  double step = std::numeric_limits<double>::infinity();
  if (moves_bodies_ && settings_.has_body_contact)
    step = 0.5 * std::sqrt(mass(Phase::rigid) / settings_.contact_stiffness);
  for (const Phase phase : fluids_) {
    const FluidMaterial& fluid = materials_[phase];
    const double h = radii_[phase] / support_of(settings_.kernel);
    const double viscosity = fluid.shear_viscosity / fluid.density +
                             fluid.artificial_viscosity * h * fluid.sound_speed() / (2 * (settings_.dimension + 2));
    const double diffusivity = std::max(viscosity, settings_.density_diffusion * h * fluid.sound_speed());
    step = std::min({step, 0.25 * h / (fluid.sound_speed() + speed), 0.125 * h * h / diffusivity,
                     0.25 * std::sqrt(h / acceleration)});
  }
  return step;
}

double Model::fastest_sound() const {
  double speed = 0;
  for (const Phase phase : fluids_) speed = std::max(speed, materials_[phase].sound_speed());
  return speed;
}

double Model::mass(Phase phase) const {
  return materials_[phase].density * std::pow(settings_.spacing, settings_.dimension);
}

void Model::add_states(ParticleContainer& particles) const {
  for (const Phase phase : phases_) {
    particles.set_constant(phase, State::mass, mass(phase));
    particles.set_constant(phase, State::radius, radii_[phase]);
  }
  for (const Phase phase : fluids_) {
    particles.add_states(phase, {State::density, State::pressure});
    if (has_single_sweep_) particles.add_states(phase, {State::compression_rate});
    if (settings_.transport != Transport::None)
      particles.add_states(phase, {State::transport_velocity, State::transport_acceleration});
  }
  for (const Phase phase : walls_) particles.add_states(phase, {State::boundary_pressure, State::boundary_velocity});
}

EquationOfState Model::equation_of_state(Phase fluid) const {
  const FluidMaterial& m = materials_[fluid];
  return {m.density, m.bulk_modulus, settings_.is_ideal_gas ? 1 : m.exponent,
          settings_.is_ideal_gas ? 0 : m.density_factor};
}

KernelShape Model::scaled_kernel(Phase receiver) const {
  return {settings_.kernel, settings_.dimension, radii_[receiver] / length_unit_, !corrects_4c_};
}

KernelShape Model::scaled_narrow_kernel(Phase receiver) const {
  KernelShape narrow = scaled_kernel(receiver);
  narrow.radius = narrow.smoothing_length();
  return narrow;
}

double Model::scaled_background_pressure(Phase fluid, Transport formulation) const {
  return settings_.transport == formulation ? materials_[fluid].background_pressure / density_unit_ : 0;
}

double Model::scaled_mass(Phase phase) const {
  return mass(phase) / (density_unit_ * std::pow(length_unit_, settings_.dimension));
}

double Model::scaled_cutoff(Phase receiver, Phase partner) const {
  return std::min(radii_[receiver], radii_[partner]) / length_unit_;
}

double Model::scaled_volume_factor(Phase receiver, Phase partner) const {
  const Phase dense_as = corrects_4c_ && partner == Phase::rigid ? partner : receiver;
  return scaled_mass(partner) * (is_mobile(partner) ? 1 : density_unit_ / materials_[dense_as].density);
}

double Model::scaled_release_volume(Phase receiver, Phase partner) const {
  if (is_mobile(partner) || settings_.has_boundary_suction) return std::numeric_limits<double>::infinity();
  return density_unit_ / equation_of_state(receiver).density(0);
}

template <class Real>
MomentumPairing<Real> Model::scaled_pairing(Phase receiver, Phase partner) const {
  // A wall particle stands in for fluid of the receiver's kind.
  const bool is_wall = !is_mobile(partner);
  const Phase like = is_wall ? receiver : partner;
  const FluidMaterial &own = materials_[receiver], &other = materials_[like];
  const double own_mass = scaled_mass(receiver), partner_mass = scaled_mass(like);

  const double friction = is_wall && settings_.has_free_slip ? 0 : 1;
  const double per_viscosity = friction / (density_unit_ * length_unit_);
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
          .compressing_mass = real(is_wall ? 0 : partner_mass),
          .shear = real(settings_.momentum_form == MomentumForm::Adami ? eta : 5 * eta / 3 - zeta),
          .shear_along_offset = real((settings_.dimension + 2) * (eta / 3 + zeta)),
          .artificial = real(friction * 2 * own.artificial_viscosity * partner_mass * h * c),
          .softening = real(0.01 * h * h),
          .fastest_recession = settings_.damps_approach_only ? 0 : unbounded,
          .lowest_pressure = is_wall && !settings_.has_boundary_suction ? 0 : -unbounded,
          .repulsion = real(is_wall && repels ? repulsion_factor * c * c * length_unit_ / settings_.spacing : 0),
          .per_repulsion_range = real(repels ? length_unit_ / settings_.wall_clearance() : 0)};
}

template MomentumPairing<float> Model::scaled_pairing(Phase, Phase) const;
template MomentumPairing<double> Model::scaled_pairing(Phase, Phase) const;

template <class Real>
DensityDiffusion<Real> Model::scaled_diffusion(Phase receiver, Phase partner, const ForceStage& stage) const {
  if (partner != receiver || settings_.density_diffusion == 0) return {};
  const double c = materials_[receiver].sound_speed(), h = scaled_kernel(receiver).smoothing_length();
  return {static_cast<Real>(2 * settings_.density_diffusion * h * c * scaled_mass(receiver)),
          static_cast<Real>(stage.time_step / (2 * length_unit_) * scaled_mass(receiver)),
          convert<Real>(length_unit_ / (c * c) * stage.gravity)};
}

template DensityDiffusion<float> Model::scaled_diffusion(Phase, Phase, const ForceStage&) const;
template DensityDiffusion<double> Model::scaled_diffusion(Phase, Phase, const ForceStage&) const;

Terms Model::momentum_terms() const {
  if (settings_.transport != Transport::None) return Terms::transport;
  const bool is_viscous =
      std::ranges::any_of(fluids_, [&](Phase phase) { return materials_[phase].shear_viscosity > 0; });
  return is_viscous || settings_.wall_clearance() > 0 || (has_single_sweep_ && settings_.density_diffusion > 0)
             ? Terms::viscous
             : Terms::inviscid;
}

}  // namespace sluice::sph
