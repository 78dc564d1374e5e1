#pragma once

#include "particle/engine/model.hpp"
#include "particle/geometry/lattice.hpp"
#include "particle/smoothing_kernels.hpp"

namespace sluice {

namespace wall {
struct Mesh;
}

/// What set-up, output and couplings need to know of the particles of a set. The defaults are those of points that
/// have neither mass nor size.
struct MatterProperties {
  double size = 0;  ///< of a particle: the spacing, or the largest diameter
  const char *size_name = "sizes", *reach_name = "reaches", *step_limit_name = "stable step";
  Precision precision = Precision::Double;
  PerPhase<double> densities;
  PerPhase<bool> is_heated;
  PerPhase<double> heat_capacities;  ///< per mass; zero unless heat changes the temperature of the phase
  double typical_mass = 0;

  /// Set if each particle stands for a cell of a continuum.
  std::optional<LatticeDefaults> lattice;
  /// Set if each is a sphere of its state 'radius'.
  const GrainSizes* grains = nullptr;
  /// The phases whose spheres belong to clumps, which the matter moves in place of the integrator.
  PerPhase<bool> is_clumped;

  /// How probes average.
  KernelType sampling_kernel = KernelType::WendlandC2;
  double sampling_radius = 0;

  bool feels_mesh_walls = false;
  double wall_force_factor = 1;  ///< by which the forces on mesh walls are scaled to a depth

  /// Set if particles of bodies melt or freeze.
  struct Melting {
    double heaviest_particle;
    bool may_freeze;
  };
  std::optional<Melting> melting;

  bool draws_random_numbers = false, writes_energy = false, writes_wall_contacts = false;

  double density_of_densest_fluid(const std::vector<Phase>& phases) const {
    double densest = 0;
    for (const Phase phase : phases) densest = std::max(densest, lattice && is_bulk(phase) ? densities[phase] : 0);
    return densest;
  }

  /// Whether it is a 2D flow that fills this box, and the axis is normal to it.
  bool lacks(int axis, const Box& filled) const {
    return lattice && lattice->dimension == 2 && filled.size()[axis] == 0;
  }
};

/// A node of a mesh wall that gives way to the particles.
struct YieldingNode {
  double mass, area;
};

/// Numbers by which a continuation recognises a part of the first run's input.
struct InputNumbers {
  std::string name;
  std::vector<double> numbers;
};

/// The first model of a set, which makes its particles what they are: it gives them their mass and size, and closes
/// their step.
class Matter : public Model {
 public:
  const MatterProperties& properties() const { return properties_; }

  /// Holds it against the domain and the mesh walls, which may be null.
  virtual void check(const Domain& /*domain*/, const wall::Mesh* /*walls*/, Mistakes& /*mistakes*/) const {}

  /// What went into the particles, and so must not change in a continuation.
  virtual std::vector<InputNumbers> defining_numbers() const { return {}; }

  /// Collective. What --check says about particles that are too close. The set has not been started, so it must
  /// start or arrange it.
  virtual void inspect(ParticleSet& set) = 0;

  /// A program has changed densities between two steps, and what follows from them must be found anew.
  virtual void follow_written_densities(ParticleContainer& /*particles*/) {}

  /// Collective. The pressures of the last step at points on walls, if it has a field of them. Otherwise probes go by
  /// the forces on the walls.
  virtual std::optional<std::vector<double>> pressures_at(const std::vector<Vec3d>& /*points*/) const {
    return std::nullopt;
  }

  /// The fastest that a disturbance travels on its own, or zero.
  virtual double signal_speed() const { return 0; }
  /// A speed that particles may gain by nothing but settling.
  virtual double settling_speed() const { return 0; }
  /// Collective, with this rank's nodes. It changes the step limits.
  virtual void set_yielding_nodes(const std::vector<YieldingNode>& /*nodes*/) {}

  /// Collective, after a blow-up at a stable step. Says so if the matter as a whole is too soft for what it has met.
  virtual std::string find_weakness(const ParticleContainer& /*particles*/) const { return ""; }
  virtual std::string advise_on_runaway(const ParticleContainer& /*particles*/, int /*i*/, double /*speed*/) const {
    return "";
  }

 protected:
  MatterProperties properties_;
};

}  // namespace sluice
