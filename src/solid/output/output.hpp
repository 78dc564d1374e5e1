#pragma once

#include <deque>
#include <optional>

#include "core/simulation/field.hpp"
#include "solid/output/drawing.hpp"

namespace sluice::solid {

/// The VTK files and probes of a solid. All of it is collective.
class Output {
 public:
  explicit Output(Solver& solver) : solver_(solver), input_(solver.structure().model.input) {}

  void open(const OutputPlace& place);
  /// The VTK files, if they are due.
  void write(const Clock& clock);
  std::vector<Probe> probes();
  /// It is found when it is first asked for.
  const Skin& skin();
  void draw(Canvas& canvas, bool is_alone);

 private:
  /// They are shared by all that is written after one step.
  Readings& readings();

  Solver& solver_;
  const Input& input_;
  VtkSettings settings_;
  std::optional<VtkSeries> series_;
  std::deque<Selection> selections_;
  std::optional<Readings> readings_;
  std::optional<Skin> skin_;
};

/// Collective. Writes the data set failure-structure, with all fields.
void write_failed_state(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings);

}  // namespace sluice::solid
