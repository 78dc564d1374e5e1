#pragma once

#include <vector>

#include "core/output/vtk.hpp"
#include "particle/container.hpp"
#include "particle/stepping/settings.hpp"

namespace sluice {

/// The data sets particle-PHASE-owned and, on request, particle-PHASE-ghosted. No file is touched before the first
/// write.
class ParticleVtkOutput {
 public:
  ParticleVtkOutput(const std::filesystem::path& prefix, const DynamicSettings& dynamic, const VtkSettings& settings);

  void write(const ParticleContainer& particles, int step, double time);

 private:
  struct DataSet {
    Phase phase;
    bool has_ghosts;
    VtkSeries series;
  };

  std::vector<DataSet> data_sets_;
};

}  // namespace sluice
