#pragma once

#include "particle/container.hpp"
#include "particle/dem/radii.hpp"
#include "particle/search/cell_lookup.hpp"

namespace sluice {
struct ShapeSettings;
}

namespace sluice::dem {

/// Of the grains that a run began with.
struct Extent {
  double largest_radius = 0, smallest_mass = HUGE_VAL;
};

/// The DEM settings and materials of a run, checked against each other, and the constants that follow from them.
class Model {
 public:
  /// A continued run brings its extent along.
  Model(const ParticleInput& input, std::uint32_t seed, const std::optional<Extent>& extent = {});

  const Settings& settings() const { return settings_; }
  const std::vector<Phase>& phases() const { return phases_; }
  const Material& material(Phase phase) const { return materials_[phase]; }
  const Extent& extent() const { return extent_; }
  std::uint32_t seed() const { return seed_; }

  const ContactLaw& contact_law() const { return contact_law_; }
  const AdhesionLaw& adhesion_law() const { return adhesion_law_; }
  Friction friction() const;

  double reach() const { return 2 * extent_.largest_radius + adhesion_law_.range; }
  double critical_step() const;

  /// Whether forces move the phase.
  bool is_driven(Phase phase) const { return is_mobile(phase) || (phase == Phase::rigid && moves_bodies_); }
  Partnerships partnerships() const;

  const std::vector<double>& line_radii() const { return line_radii_; }
  /// Walls and bodies are made of equal spheres.
  RadiusLaw radius_law(Phase phase) const;

  /// Declares the states of every phase.
  void add_states(ParticleContainer& particles) const;

 private:
  double automatic_stiffness(bool is_linear) const;
  void make_laws();
  void include(Phase phase, double smallest_radius, double largest_radius);
  void include(const ShapeSettings& shape);
  void check_adhesion_curve() const;

  Settings settings_;
  std::uint32_t seed_;
  bool moves_bodies_;
  std::vector<Phase> phases_;
  PerPhase<Material> materials_;
  double highest_density_ = 0;
  std::vector<double> line_radii_;
  Extent extent_;
  ContactLaw contact_law_;
  AdhesionLaw adhesion_law_;
};

}  // namespace sluice::dem
