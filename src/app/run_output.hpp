#pragma once

#include "app/input_file.hpp"
#include "particle/output/energy_table.hpp"
#include "particle/output/vtk_output.hpp"
#include "particle/pictures/pictures.hpp"
#include "particle/probes/probes.hpp"
#include "particle/rigid/output.hpp"
#include "particle/solver.hpp"
#include "particle/wall/output.hpp"

namespace sluice {

/// The VTK files, probes and pictures of a run. All of it is collective.
class RunOutput {
 public:
  /// The solver must have been started.
  RunOutput(ParticleSolver& solver, const InputFile& file, const std::filesystem::path& prefix,
            const std::optional<RestartPlace>& earlier);

  /// Whatever is due in the solver's present step, in two parts: before it finishes the step, and after.
  void write_contacts();
  void write_states();

  /// Until all files are complete.
  void wait();

 private:
  ParticleSolver& solver_;
  const ParticleInput& input_;
  ParticleVtkOutput vtk_;
  std::optional<wall::Output> walls_;
  std::optional<rigid::Output> bodies_;
  std::optional<EnergyTable> energies_;
  Probes probes_;
  Pictures pictures_;
};

}  // namespace sluice
