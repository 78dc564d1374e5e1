#pragma once

#include "particle/io/output/vtk_output.hpp"
#include "particle/io/output/walls.hpp"
#include "particle/io/probes/energy_table.hpp"
#include "particle/models/bodies/output.hpp"

namespace sluice {

/// The VTK files and tables that are written with the results of one set, apart from the mesh walls. All of it is
/// collective.
class SetOutput {
 public:
  /// The set must have been started.
  SetOutput(ParticleSet& set, const OutputPlace& place);

  void write(const Moment& now, OutputStage stage);
  /// Until all files are complete.
  void wait() { vtk_.wait(); }

  /// Those of the tables, after the prefix.
  std::vector<std::string> table_names() const;

 private:
  ParticleSet& set_;
  ParticleVtkOutput vtk_;
  std::optional<rigid::Output> bodies_;
  std::optional<EnergyTable> energies_;
};

/// All files that a set may write, those of its walls included.
void name_outputs(const ParticleSet& set, OutputNames& names);

}  // namespace sluice
