#pragma once

#include <deque>

#include "core/output/vtk.hpp"
#include "core/restart/folder.hpp"
#include "particle/scene.hpp"

namespace sluice::wall {

/// The data set particlewalls and, on request, one for each set of contacts.
class Output {
 public:
  /// The collections start with the steps of an earlier run, if one is given.
  Output(const Scene& scene, const std::filesystem::path& prefix, const VtkSettings& settings,
         const std::optional<RestartPlace>& earlier);

  /// Collective.
  void write(const Scene& scene, const Moment& now);

 private:
  VtkSeries mesh_;
  std::deque<VtkSeries> contacts_;
};

/// Collective. The force of all contacts on each node, as triples.
std::vector<double> sum_nodal_forces(const Scene& scene);

}  // namespace sluice::wall
