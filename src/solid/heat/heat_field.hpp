#pragma once

#include "core/simulation/field.hpp"
#include "solid/heat/heat_solver.hpp"
#include "solid/output/drawing.hpp"

namespace sluice::solid::heat {

/// The temperatures of a simulation's mesh.
class HeatField : public Field {
 public:
  /// Collective. All but the restart, which may be null, must outlive it. Beside a solid, that draws the mesh.
  HeatField(const ListedMesh& mesh, const Settings& settings, const Functions& functions, bool is_alone,
            const Restart* restart);

  HeatSolver& solver() { return solver_; }
  bool is_steady() const { return settings_.dynamic.is_static(); }
  double time() const { return time_; }

  void introduce(const Clock& clock) override;
  void start() override { solver_.start(time_, is_continued_); }
  void advance(const Step& step) override;

  void name_outputs(OutputNames& names) const override;
  void open_output(const OutputPlace& place) override;
  void write_output(const Clock& clock, OutputStage stage) override;
  void write_failed_state(const OutputPlace& place) override;
  std::vector<Probe> probes() override;
  void add_to(Scenery& scenery) override;
  void draw(Canvas& canvas) override;

  void write_restart(Hdf5File& part) override;
  void count(Report& report) const override;
  void conclude(Report& report) override;
  std::vector<CheckedValue> check_results() override;

 private:
  void write(VtkSeries& series) const;
  double measure(const Selection& selection, const Quantity& quantity) const;

  const Settings& settings_;
  HeatSolver solver_;
  bool is_alone_, is_continued_;
  int step_ = 0;
  double time_;
  VtkSettings vtk_;
  std::optional<VtkSeries> series_;
  std::deque<Selection> selections_;  ///< of the probes
  std::optional<Skin> skin_;
};

}  // namespace sluice::solid::heat
