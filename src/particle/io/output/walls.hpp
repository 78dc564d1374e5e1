#pragma once

#include <deque>

#include "core/simulation/field.hpp"
#include "particle/engine/scene.hpp"

namespace sluice::wall {

/// The data set particlewalls and, on request, one for each set of contacts. All of it is collective.
class Output {
 public:
  /// One scene for each set of particles. They all have the same walls.
  Output(std::vector<Scene> scenes, const OutputPlace& place);

  void write(const Moment& now);

 private:
  struct Contacts {
    Scene scene;
    ContactSet& set;
    VtkSeries series;
  };

  /// The force of all contacts on each node, as triples.
  std::vector<double> sum_nodal_forces() const;

  std::vector<Scene> scenes_;
  VtkSeries mesh_;
  std::deque<Contacts> contacts_;
};

}  // namespace sluice::wall
