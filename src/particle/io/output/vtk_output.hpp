#pragma once

#include <deque>
#include <future>

#include "core/output/vtk.hpp"
#include "core/restart/folder.hpp"
#include "particle/input/dynamic.hpp"
#include "particle/search/halo.hpp"

namespace sluice {

/// One phase as a series of VTK files. Its states are copied at once, and written by another thread.
class PhaseSeries {
 public:
  /// Nothing stands for all fields.
  using Choice = std::optional<std::vector<Quantity>>;

  PhaseSeries(Phase phase, VtkSeries series, Choice choice = {});

  /// `owners` has an entry for each particle, or none if this rank owns them.
  void write(const ParticleContainer& particles, const std::vector<int>& owners, int step, double time);

  /// Waits until the files are written, and throws if they could not be.
  void wait();

 private:
  Phase phase_;
  VtkSeries series_;
  Choice choice_;
  DualArray<double> snapshot_{"output::snapshot"};
  std::future<void> writing_;  ///< the last member, since its thread uses the others
};

/// The data sets particle-PHASE-owned and, on request, particle-PHASE-ghosted.
class ParticleVtkOutput {
 public:
  /// The collections start with the steps of an earlier run, if one is given. Otherwise no file is touched yet.
  ParticleVtkOutput(const std::filesystem::path& prefix, const DynamicSettings& dynamic, const VtkSettings& settings,
                    const std::optional<RestartPlace>& earlier);

  /// Collective.
  void write(const ParticleContainer& particles, int step, double time);

  /// Collective. `halo` is null if there is none.
  void write_ghosts(ParticleContainer& particles, Halo* halo, int step, double time);

  /// Collective. Waits until all ranks have written their files.
  void wait();

 private:
  std::deque<PhaseSeries> owned_, ghosted_;
};

/// Collective. Writes the data sets failure-PHASE.
void write_failed_state(const std::filesystem::path& prefix, const DynamicSettings& dynamic,
                        const VtkSettings& settings, const ParticleContainer& particles, int step, double time);

}  // namespace sluice
