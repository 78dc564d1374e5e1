#pragma once

#include <memory>

#include "particle/restart.hpp"
#include "particle/rigid/bodies.hpp"
#include "particle/scene.hpp"
#include "particle/stepping/clock.hpp"
#include "particle/stepping/dirichlet.hpp"
#include "particle/stepping/integrator.hpp"
#include "particle/stepping/interaction.hpp"
#include "particle/stepping/temperature_conditions.hpp"
#include "particle/streaming/streamer.hpp"
#include "particle/transitions/transitions.hpp"
#include "particle/wall/walls.hpp"

namespace sluice {

/// What a particle run takes from the rest of the input file and from the command line.
struct ProblemContext {
  const Functions& functions;
  std::uint32_t seed = 0;
  const Restart* restart = nullptr;
};

/// A particle simulation: it owns the states and puts the kernels of a step in order. All that changes it is
/// collective, and may throw a BlowUp.
class ParticleSolver {
 public:
  /// Checks the input, and creates or reads the particles on the host. The input and the functions must outlive the
  /// solver.
  ParticleSolver(const ParticleInput& input, const ProblemContext& context);

  /// Brings the particles to their ranks and to the device. A run from t = 0 also finds densities and accelerations.
  void start();

  /// In place of `start`, for a look at the particles: it only sorts them into cells.
  void arrange();

  bool is_finished() const { return clock_.is_finished(); }
  void advance();

  /// The parts of `advance`, for a coupling: the clock then has the size and the number of the sub-steps.
  void plan_step();
  void advance_substep();

  /// For a coupling, before `start`: the least mass per area of the walls that give way, which limits the step of a
  /// fluid, and the critical step of grains on them.
  void set_wall_limits(double mass_per_area, double critical_step);

  /// Ends the step, or the set-up, with open boundaries and phase changes. Those reorder the particles, so forces on
  /// walls, contacts and ghosts must be looked at before it. Whatever needs it calls it, if nobody else has.
  void finish_step();

  /// For a coupling: the first comes before `advance_substep`, and the second makes that again. Unless 4C is corrected,
  /// bodies and the history of contacts are not put back.
  void save_step();
  void repeat_step();

  /// The signal that any rank had got by the last step, or 0.
  int stop_signal() const { return stop_signal_; }

  /// Looks at all states as they are now. `advance` sees a fault only one step later.
  void verify();

  /// Returns the folder. `add_more` may write other tables into this rank's part.
  std::filesystem::path write_restart(const std::filesystem::path& prefix,
                                      const std::function<void(Hdf5File&)>& add_more = {});

  const Clock& clock() const { return clock_; }
  int step() const { return clock_.now().step; }
  double time() const { return clock_.now().time; }
  Scene scene();
  ParticleContainer& particles() { return particles_; }
  const ParticleContainer& particles() const { return particles_; }
  const Departures& departures() const { return housekeeping_.departures; }
  std::optional<double> stable_step() const;

  /// Null if particles do not interact.
  NeighbourList* neighbours() { return neighbours_.get(); }

  /// Whether the states stay on the host.
  bool streams() const { return streamer_ != nullptr; }

  /// Null without mesh walls.
  wall::Walls* walls() { return walls_.get(); }

 private:
  struct SavedStep {
    ParticleContainer particles;
    Departures departures;
    int build_count;
  };

  double reach() const { return physics_.reach(); }
  double runaway_speed() const;
  void follow_flow();
  void restore_step();
  void take_new_limits();
  void check_functions_cover_run() const;
  StepFlags take_flags();
  void stop_at_fault();
  const OpenBoundaries* open_boundaries() const { return transitions_ ? transitions_->open_boundaries() : nullptr; }
  void integrate();
  bool stream_calm_step(const ForceStage& stage);
  void move_all();
  void move(ParticleContainer& particles);
  void build_lists();
  void follow_lists(bool are_fresh);
  void find_forces(const ForceStage& stage);
  void find_forces(ParticleContainer& particles, const ForceStage& stage);
  void find_forces(Streamer::Slab& slab, const ForceStage& stage);
  void stream(const std::function<void(Streamer::Slab&)>& action);

  const ParticleInput& input_;
  const Functions& functions_;
  bool is_continued_;
  RunState state_;
  Physics physics_;
  Clock clock_;
  Domain domain_;
  DirichletConditions dirichlet_;
  TemperatureConditions temperatures_;
  std::unique_ptr<wall::Walls> walls_;
  ParticleContainer particles_;
  std::unique_ptr<rigid::Bodies> bodies_;
  std::unique_ptr<NeighbourList> neighbours_;
  std::unique_ptr<Streamer> streamer_;
  Integrator integrator_;
  Housekeeping housekeeping_;
  std::unique_ptr<Interaction> interaction_;
  std::optional<Transitions> transitions_;
  std::optional<rigid::Reshaping> reshaping_;
  std::optional<SavedStep> saved_;
  int stop_signal_ = 0;
  bool is_step_unfinished_ = false, has_crossed_ = false;
  bool was_calm_ = true;
  bool may_run_ahead_ = false;  ///< launch the force stage on the bet that the step needs nothing before it
};

}  // namespace sluice
