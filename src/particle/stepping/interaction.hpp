#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/memory/array_operations.hpp"
#include "particle/container.hpp"
#include "particle/stepping/force_stage.hpp"

namespace sluice {

class Functions;
class Housekeeping;
class NeighbourList;

namespace wall {
class ContactSet;
class Walls;
}  // namespace wall

/// What an interaction works with. All of it must outlive the interaction.
struct Surroundings {
  NeighbourList& neighbours;
  Housekeeping& housekeeping;
  const wall::Walls* walls;  ///< null without mesh walls
  const Functions& functions;
};

/// From an `evaluate` that a shorter step may get past.
class StepTooLong : public Breakdown {
 public:
  using Breakdown::Breakdown;
};

/// What acts between particles.
class Interaction {
 public:
  virtual ~Interaction() = default;

  /// Finds the accelerations of the mobile phases at the current positions, and ends with a StepClosure for each. The
  /// particles of moving bodies get their state 'force'.
  /// Except after a list build, it may run behind a closed Gate and then again. Its host code must bear that.
  virtual void evaluate(ParticleContainer& particles, const ForceStage& stage) = 0;

  /// False if `evaluate` waits for its own kernels, and so cannot run behind a Gate after all.
  virtual bool bears_gate() const { return true; }

  /// Logs what its iterations have cost, and returns their counts by name.
  virtual std::vector<std::pair<std::string, long>> conclude() const { return {}; }

  /// Puts what contacts remember into the contact records, before particles are reordered or written to a restart.
  virtual void pack_history(ParticleContainer& /*particles*/) {}

  /// Collective. Follows every list build. Until the next, no two particles come closer by more than `margin`.
  virtual void follow_lists(ParticleContainer& /*particles*/, double /*margin*/) {}

  /// Its contacts with mesh walls. The solver chooses their particles before it calls `follow_lists`.
  virtual std::vector<wall::ContactSet*> wall_contacts() { return {}; }

  /// Adds, as triples by particle, the forces that the last `evaluate` put on the wall particles.
  virtual void add_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) = 0;

  void find_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) {
    forces.resize_for_overwrite(particles.size());
    clear_on_device(forces);
    add_forces_on_walls(particles, forces);
  }

  /// Adds, by particle, the energy in the contacts of the last `evaluate`.
  virtual void add_elastic_energy(ParticleContainer& /*particles*/, DualArray<double>& /*energies*/) {}

  /// Frees what only `evaluate` needs, to make room for sorting.
  virtual void release_memory() = 0;
};

}  // namespace sluice
