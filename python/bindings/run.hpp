#pragma once

#include <nanobind/ndarray.h>

#include "app/simulation.hpp"
#include "loans.hpp"
#include "particle/io/particle_field.hpp"

namespace sluice::python {

/// A Simulation as the Python class of that name uses it. run.cpp has its course, and states.cpp what is seen of it.
class Run {
 public:
  using Message = std::pair<std::string, bool>;  ///< a line of the log, and whether it is a warning

  Run();

  /// The case is a file, or else the text. `force(run, phase, time)` may be None.
  void open(const std::optional<std::filesystem::path>& file, const std::string& text,
            const std::vector<std::string>& assignments, const RunOptions& options, nanobind::object force);
  void advance();
  void wait_for_output();
  /// Returns the report as JSON.
  std::string finish();
  bool has_failed() const { return has_failed_; }
  std::vector<Message> take_messages() { return std::exchange(messages_, {}); }

  /// Throws if `open` has not succeeded.
  Simulation& simulation();

  std::vector<std::string> phases();
  std::vector<std::string> states_of(const std::string& phase);
  int count_of(const std::string& phase);
  /// An array, or a number if all particles of the phase share that.
  nanobind::object state(const std::string& phase, const std::string& name, Request request);
  nanobind::object state_of_solid(const std::string& name, bool is_on_device);
  void steer(const std::string& part, const std::array<double, 4>& rates);

 private:
  /// For all that changes the run. A step that has failed leaves it in no state to go on from.
  void change(const std::function<void()>& action);
  /// Refuses what a script has written if it is not finite.
  void check_written() const;
  void follow_written();
  const double* ask_for_forces(Phase phase, double time);
  std::pair<ParticleSet*, Phase> find_phase(const std::string& name);
  ParticleField& particles();

  std::vector<Message> messages_;
  Context outer_;  ///< from which the simulation's own takes its listener
  std::optional<Simulation> simulation_;
  Loans loans_;
  nanobind::object force_;
  nanobind::ndarray<const double, nanobind::shape<-1, 3>, nanobind::c_contig>
      forces_on_device_;  ///< for a kernel that may still run
  std::optional<DualArray<double>> forces_;
  bool is_busy_ = false, has_failed_ = false, has_ended_ = false;

  struct Written {
    ParticleSet* set;
    Phase phase;
    State state;
    bool is_on_device;
  };
  std::vector<Written> written_;  ///< since the last step
};

}  // namespace sluice::python
