#pragma once

#include "app/simulation.hpp"
#include "solid/output/output.hpp"

namespace sluice {

class SolidSimulation : public Simulation {
 public:
  /// The file must outlive it. The restart may be null.
  SolidSimulation(const InputFile& file, const Restart* restart);

  void introduce() override;
  void inspect(const std::filesystem::path& prefix) override;
  void start() override { solver_.start(); }
  void open_output(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) override {
    output_.emplace(solver_, prefix, file_.vtk, earlier);
  }
  const Moment& now() const override { return solver_.now(); }
  int final_step() const override { return solver_.final_step(); }
  bool is_finished() const override { return solver_.is_finished(); }
  int advance() override;
  void write_states() override { output_->write(); }
  bool is_restart_due() const override { return file_.solid.dynamic.restarts.is_due(now()); }
  void write_restart(const std::filesystem::path& prefix) override;
  void verify() override { solver_.verify(); }
  void write_failed_state(const std::filesystem::path& prefix) override {
    solid::write_failed_state(solver_, prefix, file_.vtk);
  }
  void count(Report& report) const override;
  void conclude(Report& report) override;
  void find_results(std::vector<std::optional<double>>& values) override;

  solid::Solver& solver() { return solver_; }

  /// The line on the mesh.
  void introduce_mesh() const;

  /// Says if the step of an explicit scheme will be divided, or else warns if it is surely too long.
  void check_step(double step, const Place& place) const;

 private:
  const InputFile& file_;
  solid::Model model_;
  solid::Solver solver_;
  std::optional<solid::Output> output_;
};

}  // namespace sluice
