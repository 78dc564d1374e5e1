#pragma once

#include <memory>

#include "particle/setup/input.hpp"
#include "particle/sph/model.hpp"
#include "particle/stepping/dirichlet.hpp"
#include "particle/stepping/integrator.hpp"
#include "particle/stepping/interaction.hpp"

namespace sluice {

/// What a particle run takes from the rest of the input file.
struct ProblemContext {
  const Functions& functions;
  bool corrects_4c = false;
  std::uint32_t seed = 0;
};

/// A particle simulation: it owns the states and puts the kernels of a step in order.
class ParticleSolver {
 public:
  /// Checks the input and creates the particles on the host. The input and the functions must outlive the solver.
  ParticleSolver(const ParticleInput& input, const ProblemContext& context);

  /// Brings the states to the device and finds densities and accelerations at t = 0.
  void start();

  bool is_finished() const { return !input_.dynamic.goes_on_after(step_, time_); }
  void advance();

  int step() const { return step_; }
  double time() const { return time_; }
  const ParticleContainer& particles() const { return particles_; }
  ParticleContainer& particles() { return particles_; }
  const Departures& departures() const { return housekeeping_.departures(); }
  std::optional<double> stable_step() const;

 private:
  double reach() const { return sph_ ? sph_->reach() : 0; }
  ParticleContainer create(const ProblemContext& context) const;
  void check_functions_cover_run() const;
  void build_lists();
  void find_forces(const ForceStage& stage);

  const ParticleInput& input_;
  bool corrects_4c_;
  std::optional<sph::Model> sph_;
  Domain domain_;
  DirichletConditions dirichlet_;
  ParticleContainer particles_;
  Integrator integrator_;
  std::unique_ptr<NeighbourList> neighbours_;
  std::unique_ptr<Interaction> interaction_;
  Housekeeping housekeeping_;
  int step_ = 0;
  double time_ = 0;
};

}  // namespace sluice
