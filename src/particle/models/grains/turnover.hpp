#pragma once

#include "core/memory/selection.hpp"
#include "core/parallel/gathered_array.hpp"
#include "core/restart/folder.hpp"
#include "particle/engine/model.hpp"
#include "particle/geometry/shape.hpp"
#include "particle/models/grains/clumps.hpp"
#include "particle/transitions/regrouping.hpp"

namespace sluice::dem {

/// Sources that insert grains, and sinks that take them. Every rank keeps the same books and draws the same grains.
class Turnover {
 public:
  /// The input and the parameters must outlive it. The restart is null unless the run is continued.
  Turnover(const Input& input, const Parameters& parameters, const Restart* restart);

  /// Whether the next `plan` looks at the grains.
  bool is_due() const;
  /// Collective, once in each step after the drift. Returns whether `run` has work.
  bool plan(const ParticleContainer& particles, const Domain& domain, const wall::Walls* walls, double time);
  /// Does what was planned, before the lists are built.
  void run(ParticleContainer& particles);

  std::vector<Tally> tallies() const;
  void write_restart(Hdf5File& part) const;

  struct NewSphere {
    Vec3d position;
    double radius, mass, temperature;
    Identifier identifier, first_of_clump;
    Clump clump;
    int part;
    Phase phase;
  };

 private:
  struct Source {
    Shape shape;
    double grains = 0, mass = 0, owed = 0;
  };
  struct Sink {
    const SinkSettings* settings;
    double grains = 0, mass = 0;
  };

  void plan_next_round(const ParticleContainer& particles, double duration);
  bool plan_removal(const ParticleContainer& particles, const Domain& domain);
  void plan_insertion(int number, const ParticleContainer& particles, const Domain& domain, const wall::Walls* walls);
  /// With the grains of all ranks that are near the box, and those that are planned.
  Packing packing_around(const Box& box, const ParticleContainer& particles, const Domain& domain);

  const Input& input_;
  const Parameters& parameters_;
  std::vector<Source> sources_;
  std::vector<Sink> sinks_;
  long steps_ = 0, start_of_round_ = 0, end_of_round_ = 0;
  double time_of_last_round_ = 0, thinnest_sink_ = HUGE_VAL;
  Identifier next_identifier_ = -1;  ///< until it is known

  std::vector<NewSphere> planned_;
  Selection selection_;
  DualArray<int> near_{"dem::turnover::near"}, leaving_{"dem::turnover::leaving"};
  int leaving_count_ = 0;
  DualArray<NewSphere> arriving_{"dem::turnover::arriving"};
  DualArray<Box> sink_boxes_{"dem::turnover::sinks"};
  GatheredArray<Quad<double>> gathered_{"dem::turnover::gathered"};
  Regrouping regrouping_;
};

}  // namespace sluice::dem
