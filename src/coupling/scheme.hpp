#pragma once

#include "coupling/energy_watch.hpp"
#include "coupling/interface.hpp"
#include "coupling/settings.hpp"
#include "solid/schemes/solver.hpp"

namespace sluice::coupling {

/// Starts and advances particles and a solid together. All of it is collective.
class Scheme {
 public:
  /// In a slurry the particles are the grains, and there is a liquid. All but the restart must outlive it.
  Scheme(const Settings& settings, ParticleSet& particles, ParticleSet* liquid, solid::Solver& solid,
         const Restart* restart);

  void start();
  void advance(const Step& step, bool is_last);

  /// Its own tables. It does not communicate.
  void write_restart(Hdf5File& part);

  /// Of the solid, in one sub-step of the particles.
  int substeps() const;
  long iteration_count() const { return iteration_count_; }

 private:
  /// It takes one step for all the sub-steps of the grains.
  struct Liquid {
    Liquid(ParticleSet& own, solid::Structure& structure)
        : set(own),
          interface(own, structure),
          of_wall(interface.size()),
          forces("coupling::forces", interface.size()),
          with_grains("coupling::forces", interface.size()) {}

    ParticleSet& set;
    Interface interface;
    solid::Motion of_wall;
    solid::Vectors forces, with_grains;
  };

  /// What a restart holds for each node.
  std::vector<std::pair<const char*, solid::Vectors*>> tables();
  void read_restart(const Restart& restart);
  /// Under the explicit method, the wall is put where it will be after the `lead`.
  void follow_solid(double lead = 0);
  void load_solid();
  void apply_forces();
  void move_wall();
  void advance_solid(double time, int first, int end);
  /// One way: the solid, and then the particles.
  void lead(double time);
  void advance_explicitly(double time, int substep, const Step& step);
  void advance_liquid(const Step& step);
  void iterate(double time);
  bool has_converged();
  bool only_flickers(int iteration);
  void relax(int iteration);

  const Settings& settings_;
  ParticleSet& particles_;
  solid::Solver& solid_;
  Interface interface_;
  std::optional<Liquid> liquid_;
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
