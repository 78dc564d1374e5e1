#pragma once

#include <memory>
#include <optional>

#include "core/simulation/clock.hpp"
#include "particle/engine/executor.hpp"
#include "particle/engine/models.hpp"
#include "particle/stepping/dirichlet.hpp"
#include "particle/stepping/integrator.hpp"
#include "particle/stepping/step_control.hpp"
#include "particle/walls/walls.hpp"

namespace sluice {

/// What a set keeps from step to step beside its particles and its models.
struct SetState {
  double allowed_step = 0;  ///< if its step follows the flow
  Departures departures;
  ListPlan list_plan;
  bool has_outdated_lists = false;
  Vec3<bool> free_axes{true, true, true};
};

/// All that a set is made of.
struct SetParts {
  Models models;
  Domain domain;
  std::unique_ptr<wall::Walls> walls;  ///< null without mesh walls
  ParticleContainer particles;         ///< on the host
  double defined_count;                ///< of all ranks, when the run began
  SetState state;
  Moment now;
  bool is_continued, is_streamed;
};

/// The particles of one matter with their lists, and the models that act on them. All that changes it is collective,
/// and may throw a Breakdown.
class ParticleSet {
 public:
  /// The input, the functions and the earlier sets must outlive it. It takes the regions of the first of those.
  ParticleSet(const ParticleInput& input, const Functions& functions, SetParts parts,
              std::vector<ParticleSet*> earlier_sets = {});
  ParticleSet(const ParticleSet&) = delete;
  ParticleSet& operator=(const ParticleSet&) = delete;

  /// Brings the particles to their ranks and to the device. A new run also finds its first forces.
  void start();
  /// In place of `start`, for a look at the particles: it only sorts them into cells.
  void arrange();

  /// Lets the step follow the flow, if that is due.
  void adapt();
  /// It takes as many sub-steps as it needs. After a StepTooLong it asks for shorter ones.
  void advance(const Step& step);
  /// The parts of `advance`, for a coupling that acts between the sub-steps.
  void begin_step(const Step& step);
  void advance_substep();
  /// Lets the models end the step, or the start. That may reorder the particles, so forces on walls, contacts and
  /// ghosts must be looked at before it. Whatever needs it calls it, if nobody else has.
  void finish_step();

  void save_step();
  /// Goes back to the saved state, before `begin_step`.
  void restore_step();
  /// Goes back and makes the last sub-step again, for a coupling that iterates.
  void repeat_substep();
  /// For a coupling, before `start`.
  void set_yielding_nodes(const std::vector<YieldingNode>& nodes);

  /// For a program that has changed positions between two steps.
  void follow_moved_particles();

  /// Looks at all states as they are now. A step sees a fault only in the step after.
  void verify();
  /// Puts all that a restart needs into the particles, or else into the result.
  SetState pack();

  /// The three parts of a step, for the executor. The container is the set's own, or a slab of it.
  void move(ParticleContainer& particles);
  StepFlags maintain(bool is_scheduled);
  void evaluate(ParticleContainer& particles, const ForceStage& stage);
  void find_forces_on_walls(ParticleContainer& particles, DualArray<double>& forces) const;

  /// Fills the array with a triple for each of the set's particles: what the last step put on it, if it is a wall.
  void find_forces_on_walls(DualArray<double>& forces) { executor_->find_forces_on_walls(forces); }

  const ParticleInput& input() const { return input_; }
  const Models& models() const { return models_; }
  const Domain& domain() const { return domain_; }
  ParticleContainer& particles() { return particles_; }
  const ParticleContainer& particles() const { return particles_; }
  /// Null if the particles do not interact.
  NeighbourList* neighbours() const { return neighbours_.get(); }
  /// Null without mesh walls.
  wall::Walls* walls() const { return walls_.get(); }
  Housekeeping& housekeeping() { return housekeeping_; }
  const StepControl& steps() const { return steps_; }
  /// Within a step of the clock, its time is that of the last sub-step.
  const Moment& now() const { return now_; }
  Vec3d gravity() const { return integrator_.gravity_at(now_.time); }
  /// At rest. Nothing if no model limits the step.
  std::optional<double> stable_step() const;
  /// Whether the other sets take its regions, and so must start after it.
  bool leads() const { return earlier_sets_.empty(); }
  bool is_streamed() const { return is_streamed_; }
  /// The signal that any rank had got by the last step, or 0.
  int stop_signal() const { return stop_signal_; }

  /// Throws an InputError if gravity or a prescribed motion is not defined at this time.
  void check_defined_at(double time) const;

 private:
  struct SavedStep {
    ParticleContainer particles;
    Departures departures{};
    Moment now{};
    int build_count = 0;
  };

  std::unique_ptr<Executor> choose_executor(double particle_count);
  double runaway_speed() const;
  void take_new_limits();
  void integrate();
  void pack_history();
  void restore_states(bool with_models);
  void build_lists();
  void resume_lists(const ListPlan& plan);
  void follow_leader();
  ListPlan plan_so_far() const;
  StepFlags take_flags();
  void stop_at_fault();

  const ParticleInput& input_;
  const Functions& functions_;
  std::vector<ParticleSet*> earlier_sets_;
  Models models_;
  Domain domain_;
  std::unique_ptr<wall::Walls> walls_;
  ParticleContainer particles_;
  SetState first_state_;
  bool is_continued_, is_streamed_;
  Moment now_;
  StepControl steps_;
  std::unique_ptr<NeighbourList> neighbours_;
  DirichletConditions dirichlet_;
  Integrator integrator_;
  Housekeeping housekeeping_;
  std::unique_ptr<Executor> executor_;

  Step step_;
  double start_of_substeps_ = 0;
  int substeps_made_ = 0, stop_signal_ = 0;
  std::optional<StepEnd> unfinished_;
  std::optional<SavedStep> saved_;
  bool was_restored_ = false;
};

}  // namespace sluice
