#pragma once

#include "core/output/csv.hpp"
#include "solid/output/vtk_output.hpp"

namespace sluice::solid {

/// The VTK files and probes of a solid. All of it is collective.
class Output {
 public:
  /// They start with the steps of an earlier run, if one is given.
  Output(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings,
         const std::optional<RestartPlace>& earlier);

  /// Whatever is due in the solver's present step.
  void write();

 private:
  Solver& solver_;
  const Input& input_;
  VtkSettings settings_;
  std::optional<VtkSeries> series_;
  std::vector<Gauge> gauges_;
  std::vector<CsvSeries> tables_;  ///< on the first rank
};

/// Collective. Writes the data set failure-structure, with all fields.
void write_failed_state(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings);

}  // namespace sluice::solid
