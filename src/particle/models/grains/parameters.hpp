#pragma once

#include "core/numerics.hpp"
#include "particle/container.hpp"
#include "particle/models/grains/material_pairs.hpp"
#include "particle/models/grains/radii.hpp"
#include "particle/models/grains/sizes.hpp"
#include "particle/search/cell_lookup.hpp"

namespace sluice::dem {

/// Of the grains that a run began with.
struct Extent {
  double largest_radius = 0, smallest_mass = HUGE_VAL;
  double usual_radius = 0;  ///< for which the cells of the search are made
};

/// The DEM settings and materials of a run, checked against each other, and the constants that follow from them.
class Parameters : public GrainSizes {
 public:
  /// The input must outlive it. A continued run brings its extent along.
  Parameters(const Input& input, std::uint32_t seed, const std::optional<Extent>& extent = {});

  const Settings& settings() const { return settings_; }
  const std::vector<Phase>& phases() const { return phases_; }
  const Material& material(Phase phase) const { return materials_[phase]; }
  const Material& material(const ShapeSettings& shape) const;
  const Extent& extent() const { return extent_; }
  std::uint32_t seed() const override { return seed_; }
  double largest_radius() const override { return extent_.largest_radius; }

  bool follows_4c(Switch which) const { return numerics_.follows_4c(which); }

  /// Whether the dashpots give the rebound that is asked for.
  bool is_calibrated() const { return settings_.is_mindlin() || !follows_4c(Switch::restitution); }

  /// Whether a grain that would pass through a wall or another grain ends the run.
  bool guards_passage() const { return !follows_4c(Switch::grain_defaults); }

  /// Null unless the law is that of Hertz and Mindlin.
  const MaterialPairs* material_pairs() const { return pairs_ ? &*pairs_ : nullptr; }
  /// For forces that act over this step. With pairs of materials, it stands for the stiffest contact.
  ContactLaw contact_law(double time_step = 0) const;
  const AdhesionLaw& adhesion_law() const { return adhesion_law_; }
  Friction friction() const;

  /// The widest gap across which grains attract.
  double widest_gap() const;
  double reach() const { return 2 * extent_.largest_radius + widest_gap(); }
  double smallest_radius() const;  ///< or a little less
  double critical_step() const;

  /// The same for a node of a wall that has this mass, and carries grains on this area.
  double critical_step_of_node(double mass, double area) const;

  /// Whether forces move the phase.
  bool is_driven(Phase phase) const { return is_mobile(phase) || (phase == Phase::rigid && moves_bodies_); }
  /// Those that count as infinitely heavy in the reduced mass of a contact.
  const PerPhase<bool>& held_phases() const { return is_held_; }
  Partnerships partnerships() const;

  const std::vector<double>& line_radii() const override { return line_radii_; }
  /// Walls and bodies are made of equal spheres.
  RadiusLaw radius_law(Phase phase, const Material& material) const;
  RadiusLaw radius_law(const ShapeSettings& shape) const override { return radius_law(shape.phase, material(shape)); }
  /// They do unless INITIAL_RADIUS names another source.
  bool takes_radii_from_file(const ShapeSettings& shape) const override;

  const States& states() const { return input_.grain_states; }
  bool conducts() const { return conducts_; }
  /// The longest step in which no grain takes up more than the difference to its neighbours.
  double step_of_conduction() const;

  /// The single spheres in a phase with clumps are clumps of the first template.
  const std::vector<ClumpTemplate>& clump_templates() const { return clump_templates_; }
  int clump_kind_of(const ShapeSettings& shape) const;
  const ClumpShape* clump_of(const ShapeSettings& shape) const override;
  const PerPhase<bool>& clumped_phases() const { return is_clumped_; }
  bool has_clumps() const { return input_.place_of_clumps().has_value(); }
  /// That of the sphere around the largest clump, or zero.
  double outer_radius_of_clumps() const { return outer_radius_of_clumps_; }
  /// Whether each sphere of the phase is a free grain of its own.
  bool closes_step(Phase phase) const { return is_mobile(phase) && !is_clumped_[phase]; }

  /// Declares the states of every phase.
  void add_states(ParticleContainer& particles) const;

 private:
  double automatic_stiffness(bool is_linear) const;
  double typical_stiffness() const;
  double stiffness_of_pairs() const;
  double normal_dashpot(double reduced_mass) const;
  void make_laws();
  void bound_pairs();
  void make_clumps();
  void include(const Material& material, const SizeClass& grains, const ClumpTemplate& clump);
  void include(const ShapeSettings& shape);
  void check_adhesion_curve() const;

  const Input& input_;
  Settings settings_;
  Numerics numerics_;
  std::uint32_t seed_;
  bool moves_bodies_;
  std::vector<Phase> phases_;
  PerPhase<Material> materials_;
  PerPhase<bool> is_held_;
  double highest_density_ = 0;
  std::vector<double> line_radii_;
  Extent extent_;
  std::vector<SizeClass> size_classes_;
  std::vector<ClumpTemplate> clump_templates_{1};
  PerPhase<bool> is_clumped_;
  double outer_radius_of_clumps_ = 0;
  double crowding_ = 1;  ///< by which the dashpots on a clump of many spheres can exceed those on a sphere
  bool conducts_;
  std::optional<MaterialPairs> pairs_;
  ContactLaw contact_law_;
  AdhesionLaw adhesion_law_;
};

}  // namespace sluice::dem
