#pragma once

#include "core/simulation/field.hpp"
#include "solid/output/output.hpp"

namespace sluice::solid {

/// The solid of a simulation.
class SolidField : public Field {
 public:
  /// Collective. All but the restart, which may be null, must outlive it.
  SolidField(ListedMesh& mesh, const Input& input, const Functions& functions, const std::deque<CheckSettings>& checks,
             const Restart* restart);

  Solver& solver() { return solver_; }
  /// Says if the step of an explicit scheme will be divided, or else warns if it is surely too long.
  void check_step(double step, const Place& place) const;
  /// For an exchange that chooses its steps, and so says what they are.
  void leave_steps_to_exchange() { has_own_steps_ = false; }

  void introduce(const Clock& clock) override;
  void inspect() override;
  void start() override { solver_.start(); }
  void advance(const Step& step) override { solver_.advance(step.size); }
  void verify() override {
    solver_.verify();
    solver_.look_for_self_crossing();
  }

  void name_outputs(OutputNames& names) const override;
  void open_output(const OutputPlace& place) override;
  void write_output(const Clock& clock, OutputStage stage) override;
  void write_failed_state(const OutputPlace& place) override {
    solid::write_failed_state(solver_, place.prefix, place.vtk);
  }
  std::vector<Probe> probes() override { return output_.probes(); }
  void add_to(Scenery& scenery) override;
  Box roaming_box(const PictureSettings& picture) override;
  void draw(Canvas& canvas) override;
  void write_restart(Hdf5File& part) override;

  void count(Report& report) const override { report.elements = std::lround(model_.mesh.size().elements); }
  void conclude(Report& report) override;
  std::vector<CheckedValue> check_results() override;

 private:
  void analyse_modes();

  const std::deque<CheckSettings>& checks_;
  Model model_;
  Solver solver_;
  Output output_;
  OutputPlace place_;
  std::vector<double> frequencies_;
  bool has_own_steps_ = true, has_steps_ = true;
};

}  // namespace sluice::solid
