#pragma once

// A model is one piece of physics that acts on a set of particles. The engine runs a list of them, and knows of each
// only what stands here. docs/porting.md shows a whole one.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/restart/hdf5_file.hpp"
#include "core/simulation/features.hpp"
#include "core/simulation/report.hpp"
#include "particle/input/input.hpp"
#include "particle/search/neighbour_list.hpp"
#include "particle/stepping/force_stage.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice {

class Functions;
class Models;
class ParticleSet;
namespace wall {
class ContactSet;
class Walls;
}  // namespace wall

/// What a model asks of the engine. Lists, halos, the memory estimate and the executor all follow from it.
struct Needs {
  double reach = 0;  ///< the largest distance at which particles interact
  Partnerships partnerships{};
  /// It keeps a PairList, and so the set has no rows of neighbours.
  bool remembers_pairs = false;
  /// If not zero, the cells and the skin go by this in place of the reach. The model finds the few larger particles.
  double usual_reach = 0;
  /// Its sweeps do not grow with the skin, so lists should last as long as they can.
  bool has_costly_lists = false;
  /// How many reaches from a particle it looks into the cells. The halo is as wide.
  int lookup_reaches = 1;
  /// The longest chain of its sweeps in a step of which each reads from neighbours what the one before wrote. The halo
  /// of a streamed slab is so many reaches wide.
  int chained_sweeps = 1;
  /// For one particle: the records of its sweeps, and whatever it keeps for pairs.
  double record_bytes = 32, pair_bytes = 0;
  /// For one particle of pdphase.
  double bond_bytes = 0;
  /// True if `evaluate` only launches kernels and never waits for them. On a GPU it may then be called before the host
  /// knows whether the lists still hold, with kernels that do nothing if they do not, and is then called again.
  bool allows_speculative_launch = false;
  /// Whether `evaluate` may throw StepTooLong. The set then saves its state before each step.
  bool may_refuse_step = false;
  /// Those with a trait from `namespace trait` keep the set from being streamed.
  std::vector<Feature> features{};

  /// Lets each of the phases have all of them as neighbours.
  void pair_up(const std::vector<Phase>& phases);
  void include(const Needs& other);
};

namespace trait {
inline constexpr const char* sums_over_set = "sums over the set";
inline constexpr const char* changes_particles = "creates or converts particles";
inline constexpr const char* keeps_contacts = "keeps contacts";
inline constexpr const char* names_particles = "names particles";
inline constexpr const char* calls_program = "calls the program";
}  // namespace trait

/// What a model works with. All of it outlives the model's use of it.
struct Surroundings {
  NeighbourList* neighbours;  ///< null if no model of the set has a reach
  Housekeeping& housekeeping;
  const wall::Walls* walls;  ///< null without mesh walls
  const Functions& functions;
  const Models& models;  ///< of the set
  /// The sets that take each step before this one. They share its regions, and the first has the longest reach, so its
  /// cells can be searched around any particle of this set.
  std::span<ParticleSet* const> earlier_sets;
  double usual_step;
  bool is_continued;
};

struct StepLimit {
  std::string cause;
  double step;  ///< infinite if it does not apply
};

/// What the models tell each other at the end of a step.
struct StepEnd {
  bool has_crossed = false;         ///< that flag of the step
  bool has_changed_phases = false;  ///< on this rank
};

/// A column of the probe TOTALS: the sum of mass times factor times a scalar state.
struct Total {
  std::string column;
  State state;
  PerPhase<double> factor;
};

/// A further column of that probe, for the whole set.
struct Tally {
  std::string column;
  double value;
};

/// Only `needs` and `evaluate` must be written. The calls stand in the order of a run, and are collective unless they
/// say otherwise.
class Model {
 public:
  virtual ~Model() = default;

  virtual Needs needs() const = 0;
  /// Lets the phases carry its states.
  virtual void add_states(ParticleContainer& /*particles*/) const {}
  /// Gives the new particle at an index the states that follow from its shape and its material, on the host.
  using Initialiser = std::function<void(int, const ParticleSeed&)>;
  virtual Initialiser initialiser(ParticleContainer& /*particles*/) const {
    return [](int /*i*/, const ParticleSeed& /*seed*/) {};
  }
  /// In a new run, on the host, once the particles have their places and initial fields. It must not communicate.
  virtual void set_initial_values(ParticleContainer& /*particles*/) const {}
  /// The set is complete, and its particles are still on the host. A model that is made only to check the input gets no
  /// further than this, so here is where work arrays belong.
  virtual void connect(ParticleContainer& /*particles*/, const Surroundings& /*surroundings*/) {}
  /// Prints what is about to run.
  virtual void introduce() const {}

  virtual std::vector<StepLimit> step_limits(const Extremes& /*extremes*/) const { return {}; }
  /// Comes now and then in a run whose step follows the flow. Returns whether its step limits at rest have changed.
  virtual bool adapt(ParticleContainer& /*particles*/, const Extremes& /*extremes*/, const Moment& /*now*/) {
    return false;
  }
  virtual void follow_usual_step(double /*usual_step*/) {}

  /// Sets the states that the input gives as functions of time. It comes at the start, and before each drift.
  virtual void prescribe(ParticleContainer& /*particles*/, double /*time*/) {}
  /// Moves particles that the integrator does not move.
  virtual void kick_and_drift(ParticleContainer& /*particles*/, double /*kick*/, double /*time_step*/) {}
  /// All particles have moved. It may raise flags of the step.
  virtual void watch(const ParticleContainer& /*particles*/) {}

  /// Puts what contacts remember into the contact records, before particles are reordered or written to a restart.
  virtual void pack_history(ParticleContainer& /*particles*/) {}
  /// Follows that in a step for which `watch` has asked for new lists. A model with contact records creates and removes
  /// its particles here.
  virtual void turn_over(ParticleContainer& /*particles*/) {}
  /// Frees what only `evaluate` needs, to make room for sorting.
  virtual void release_memory() {}
  /// Its contacts with mesh walls. The engine chooses their particles before it calls `follow_lists`.
  virtual std::vector<wall::ContactSet*> wall_contacts() { return {}; }
  /// Follows every list build. Until the next, no two particles come closer by more than `margin`.
  virtual void follow_lists(ParticleContainer& /*particles*/, double /*margin*/) {}

  /// Finds its forces at the present positions. The set's first model closes the step of each mobile particle with a
  /// StepClosure, and the others add to that with a LateAcceleration. The particles of free bodies take forces in their
  /// state 'force'. In a streamed run the container is one slab.
  virtual void evaluate(ParticleContainer& particles, const ForceStage& stage) = 0;
  /// The place to create, remove and convert particles. Whoever does must invalidate the lists.
  virtual void end_step(ParticleContainer& /*particles*/, StepEnd& /*end*/) {}

  /// For a step that is repeated. They concern only what the model keeps outside the particles.
  virtual void save_step() {}
  virtual void restore_step() {}
  /// The same data, for a restart. Only the first rank is called.
  virtual void write_restart(Hdf5File& /*part*/) const {}

  /// The words for a fault that it has raised, and nothing for any other.
  virtual std::optional<std::string> describe(const Fault& /*fault*/) const { return std::nullopt; }

  /// Adds, as triples by particle, the forces that the last `evaluate` put on the wall particles.
  virtual void add_forces_on_walls(ParticleContainer& /*particles*/, DualArray<double>& /*forces*/) {}
  /// Adds, by particle, the energy that it stores.
  virtual void add_internal_energy(ParticleContainer& /*particles*/, DualArray<double>& /*energies*/) {}
  /// Adds, by particle, the kinetic energy that it has beyond that of a point or a ball of its mass.
  virtual void add_kinetic_energy(ParticleContainer& /*particles*/, DualArray<double>& /*energies*/) {}
  /// Adds, by particle, what its contacts give to the stress times the volume, as xx, yy, zz, xy, xz and yz, and then
  /// their number.
  virtual void add_contact_stress(ParticleContainer& /*particles*/, DualArray<double>& /*sums*/) {}
  /// Whether its internal energy is all that it can turn into motion. A coupled run watches its balance only then.
  virtual bool accounts_for_energy() const { return false; }
  virtual std::vector<Total> totals() const { return {}; }
  /// The same on every rank. It must not communicate.
  virtual std::vector<Tally> tallies() const { return {}; }
  /// Prints what its iterations have cost, and adds their counts to the report.
  virtual void conclude(Report& /*report*/) const {}
};

}  // namespace sluice
