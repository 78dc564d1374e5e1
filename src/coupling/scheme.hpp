#pragma once

#include "coupling/energy_watch.hpp"
#include "coupling/interface.hpp"
#include "coupling/settings.hpp"
#include "solid/schemes/solver.hpp"

namespace sluice::coupling {

/// Starts and advances particles and a solid together. All of it is collective.
class Scheme {
 public:
  /// All but the restart must outlive it.
  Scheme(const Settings& settings, ParticleSet& particles, solid::Solver& solid, const Restart* restart);

  void start();
  void advance(const Step& step, bool is_last);

  /// Its own tables. It does not communicate.
  void write_restart(Hdf5File& part) const;

  /// Of the solid, in one sub-step of the particles.
  int substeps() const;
  long iteration_count() const { return iteration_count_; }

 private:
  void read_restart(const Restart& restart);
  /// Under the explicit method, the wall is put where it will be after the `lead`.
  void follow_solid(double lead = 0);
  void load_solid();
  void move_wall();
  void advance_solid(double time, int first, int end);
  /// One way: the solid, and then the particles.
  void lead(double time);
  void advance_explicitly(double time);
  void iterate(double time);
  bool has_converged();
  bool only_flickers(int iteration);
  void relax(int iteration);

  const Settings& settings_;
  ParticleSet& particles_;
  solid::Solver& solid_;
  Interface interface_;
  bool is_continued_;
  Numerics numerics_;
  solid::Motion of_wall_, of_solid_;
  solid::Vectors forces_, last_forces_, gap_, last_gap_, wall_at_start_;
  double stable_step_, omega_;
  bool has_stalled_ = false;  ///< in this step
  long iteration_count_ = 0;
  std::optional<EnergyWatch> watch_;
};

}  // namespace sluice::coupling
