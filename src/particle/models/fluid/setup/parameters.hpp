#pragma once

#include "particle/container.hpp"
#include "particle/engine/model.hpp"
#include "particle/models/fluid/laws/continuity_laws.hpp"
#include "particle/models/fluid/laws/equation_of_state.hpp"
#include "particle/models/fluid/laws/momentum_laws.hpp"
#include "particle/models/fluid/setup/input.hpp"
#include "particle/models/fluid/species/mixture.hpp"
#include "particle/search/neighbour_list.hpp"
#include "particle/stepping/force_stage.hpp"

namespace sluice::sph {

/// The SPH settings and materials of a run, checked against each other, and the constants that follow from them.
///
/// Sweeps work in units of length and density that are powers of two near the radius and the rest density. That changes
/// no bit in double, and keeps float in range whatever units the input has. Functions named `scaled` give such values.
class Parameters {
 public:
  explicit Parameters(const Input& input);

  const Settings& settings() const { return settings_; }
  /// phase1, phase2 and so on, as far as the run has them.
  const std::vector<Phase>& fluids() const { return fluids_; }
  /// The layers of open boundaries.
  const std::vector<Phase>& open_layers() const { return open_layers_; }
  /// Both of these.
  const std::vector<Phase>& wet() const { return wet_; }
  /// The wet phases that feel forces, which is all but dirichletphase.
  const std::vector<Phase>& driven() const { return driven_; }
  /// From all parts of the input, in the order in which they act.
  const std::vector<OpenBoundary>& open_boundaries() const { return open_boundaries_; }
  const std::vector<Phase>& walls() const { return walls_; }
  const std::vector<Phase>& phases() const { return phases_; }
  const FluidMaterial& material(Phase phase) const { return materials_[phase]; }
  const PerPhase<FluidMaterial>& materials() const { return materials_; }

  const species::Mixture& mixture() const { return *mixture_; }

  const States& states() const { return states_; }
  double reach() const { return reach_; }
  double length_unit() const { return length_unit_; }
  double density_unit() const { return density_unit_; }
  Partnerships partnerships() const;

  /// The usual estimates, given the largest acceleration and speed. One that does not apply is infinite.
  std::vector<StepLimit> step_limits(double acceleration, double speed) const;
  /// The time between two tests for a change of phase. Zero tests every step.
  double phase_change_interval(double usual_step) const;

  /// The least mass per area of the mesh walls that give way to the fluid.
  void set_wall_inertia(double mass_per_area) { wall_inertia_ = mass_per_area; }

  double fastest_sound() const;

  /// Nothing if the input leaves no value to it.
  const std::optional<Flow>& flow() const { return flow_; }
  bool chooses_sound_speed() const;
  void tune_to(const Flow& flow);

  /// The dynamic viscosity with which a fluid is sheared, the artificial one included.
  double effective_viscosity(Phase fluid) const;

  /// The factor that makes a sum along the lines of centres a viscous force: 2 d over the kernel's second moment.
  double scaled_viscous_factor(Phase fluid) const;
  /// The highest kinematic viscosity that the stages are planned for. One that varies is held below it.
  double viscosity_ceiling() const;
  void set_viscosity_ceiling(double ceiling) { flow_.value().viscosity_ceiling = ceiling; }
  /// The step that one stage allows.
  double viscous_stage_limit() const;
  bool has_varying_viscosity() const;
  /// The share of a body's new acceleration that enters the pressure on it in one step.
  double acceleration_blend() const;

  /// With it, particles are shifted down the gradient of their concentration.
  double shifting_diffusivity(Phase fluid) const;

  /// Whether a wall takes the pressures of the fluids around it in proportion to their specific volumes. Otherwise the
  /// weight of the heavy one would hurl the light one about.
  bool weighs_fluids_at_walls() const;

  /// For the surface of phase1.
  VapourSettings vapour() const;

  /// Whether the continuity equation is summed together with the forces.
  bool has_single_sweep() const { return has_single_sweep_; }

  bool is_incompressible() const { return settings_.uses_pcisph(); }

  /// The longest chain of sweeps in a step of which each reads from neighbours what the one before wrote.
  int sweep_depth() const;

  /// Whether particles change between phases whose materials give them different masses or radii.
  bool has_individual_sizes() const { return has_individual_sizes_; }

  /// Whether grains take up a part of the volume that each particle stands for. Sweeps see that as a larger mass.
  bool is_porous() const { return is_porous_; }
  /// Whether phase1 has a surface tension, and no second fluid.
  bool has_free_interface() const { return settings_.thermal.has_interface && fluids_.size() == 1; }
  /// Whether a surface source is traced along its rays.
  bool traces_beam() const { return settings_.thermal.traces_beam(numerics_); }
  /// Whether the sweep of heat looks for the empty space around particles.
  bool finds_surface() const {
    const bool has_source =
        settings_.thermal.source == HeatSource::Surface && !follows_4c(Switch::surface_source_by_density);
    return has_free_interface() || settings_.thermal.surroundings.is_on() || has_source;
  }
  bool exchanges_heat_with_mesh() const { return exchanges_heat_with_mesh_; }
  /// Whether the temperature of the phase is integrated.
  bool is_heated(Phase phase) const {
    return settings_.thermal.has_temperature && (is_bulk(phase) || phase == Phase::rigid);
  }

  /// Whether forces move it, and not a prescribed motion.
  bool is_integrated(Phase phase) const { return is_integrated_[phase]; }
  bool moves_bodies() const { return moves_bodies_; }
  /// The phase of walls that the fluid pushes about, if any.
  std::optional<Phase> yielding_phase() const { return yielding_phase_; }
  bool reshapes_bodies() const { return moves_bodies_ && settings_.phase_change.involves(Phase::rigid); }
  bool follows_4c(Switch which) const { return numerics_.follows_4c(which); }

  /// Declares the states of every phase.
  void add_states(ParticleContainer& particles) const;

  /// These two are of the material.
  double mass(Phase phase) const { return mass(materials_[phase]); }
  double radius(Phase phase) const { return radii_[phase]; }
  double mass(const Material& material) const;

  EquationOfState equation_of_state(Phase fluid) const;
  KernelShape scaled_kernel(Phase receiver) const;
  /// Its support is one smoothing length.
  KernelShape scaled_narrow_kernel(Phase receiver) const;
  /// Zero unless the run has this formulation.
  double scaled_background_pressure(Phase fluid, Transport formulation) const;
  double scaled_mass(Phase phase) const;
  double scaled_cutoff(Phase receiver, Phase partner) const;

  /// The volume of a partner is this times its scaled specific volume, which for a wall is recorded as one.
  double scaled_volume_factor(Phase receiver, Phase partner) const;

  /// How much of their approach compresses the receiver. It is 1 where all fluids have one density.
  double compression_weight(Phase receiver, Phase partner) const;

  /// The specific volume from which on the partner lets go of the receiver: that of zero pressure for a wall without
  /// suction, else infinite.
  double scaled_release_volume(Phase receiver, Phase partner) const;

  template <class Real>
  MomentumPairing<Real> scaled_pairing(Phase receiver, Phase partner, const Vec3d& gravity = {}) const;

  /// It is zero except within one fluid.
  template <class Real>
  DensityDiffusion<Real> scaled_diffusion(Phase receiver, Phase partner, const ForceStage& stage) const;

  Terms momentum_terms() const;

  /// The stable step of the diffusion of species.
  double species_limit(Phase phase) const;

 private:
  double heat_limit(Phase phase) const;
  double step_viscosity(Phase fluid) const;
  double body_density_ratio(Phase fluid) const;

  Settings settings_;
  Numerics numerics_;
  std::optional<Flow> flow_;
  double wall_inertia_ = HUGE_VAL;
  bool has_single_sweep_, measures_forces_, moves_bodies_, has_individual_sizes_ = false;
  bool is_porous_, exchanges_heat_with_mesh_, has_mesh_walls_;
  States states_;
  double second_moment_ = 0;  ///< of the kernel, for a support of 1
  PerPhase<bool> has_unlike_bodies_, is_integrated_;
  std::vector<Phase> phases_, fluids_, open_layers_, wet_, driven_, walls_;
  std::optional<Phase> yielding_phase_;
  std::vector<OpenBoundary> open_boundaries_;
  PerPhase<FluidMaterial> materials_;  ///< of a wall, only the part that is a Material
  std::optional<species::Mixture> mixture_;
  PerPhase<double> radii_;
  double cell_volume_ = 0, volume_unit_ = 0;  ///< kept, since every step asks for many masses
  double reach_ = 0, length_unit_ = 1, density_unit_ = 1;
};

}  // namespace sluice::sph
