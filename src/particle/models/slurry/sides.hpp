// The kernels of the two sides of a slurry.
#pragma once

#include "particle/engine/particle_set.hpp"
#include "particle/models/fluid/setup/parameters.hpp"
#include "particle/models/slurry/grid.hpp"

namespace sluice::slurry {

struct Liquid {
  ParticleSet& set;
  const sph::Parameters& parameters;

  /// The law of the only fluid, if it has one. The shear around a grain is then applied to it.
  const rheology::Rheology* law() const;
  /// That which its particles feel.
  Vec3d gravity() const { return parameters.settings().subtracts_hydrostatic ? Vec3d{} : set.gravity(); }

  void deposit(const Nodes& nodes, bool with_heat) const;
  /// For the start: leaves each particle the mass that the grains have room for.
  void make_room(const Nodes& nodes) const;
  /// Takes the new share of grains, and their reaction.
  void gather(const Nodes& nodes, bool with_heat, bool is_start) const;
};

struct Grains {
  ParticleSet& set;
  const Liquid& liquid;
  DualArray<double>& wet_volumes;

  void deposit(const Nodes& nodes) const;
  /// Sets the force for the next step, and passes the heat of the last. At the start there was none.
  void exchange(const Nodes& nodes, bool with_heat, double next_step, double last_step) const;
};

}  // namespace sluice::slurry
