#pragma once

#include "particle/input/input.hpp"

namespace sluice {

/// Decides whether a run can do without the particles that start outside its domain.
class Outsiders {
 public:
  Outsiders(const ParticleInput& input, double reach);

  void admit(const ParticleSeed& seed);
  void drop(const ParticleSeed& seed);

  /// Throws an InputError if matter or a wall that holds it is lost, and else warns of the dropped particles.
  void judge() const;

 private:
  struct Loss {
    long count = 0;
    Box bounds;
  };

  const ParticleInput& input_;
  double reach_;
  Box matter_;                                    ///< all that is admitted and no wall
  std::vector<bool> keeps_some_;                  ///< by part
  std::map<std::pair<int, Phase>, Loss> losses_;  ///< by part and phase, without what is surely of no use
  long dropped_ = 0;
};

}  // namespace sluice
