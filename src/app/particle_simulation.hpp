#pragma once

#include "app/run_output.hpp"
#include "app/simulation.hpp"

namespace sluice {

class ParticleSimulation : public Simulation {
 public:
  /// The file must outlive it. The restart may be null.
  ParticleSimulation(const InputFile& file, const Restart* restart);

  void introduce() override;
  void inspect(const std::filesystem::path& prefix) override;
  void start() override { solver_.start(); }
  void open_output(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) override {
    output_.emplace(solver_, file_, prefix, earlier);
  }
  const Moment& now() const override { return solver_.clock().now(); }
  int final_step() const override { return solver_.clock().final_step(); }
  bool is_finished() const override { return solver_.is_finished(); }
  int advance() override;
  void write_contacts() override { output_->write_contacts(); }
  void finish_step() override { solver_.finish_step(); }
  void write_states() override { output_->write_states(); }
  void wait_for_output() override { output_->wait(); }
  bool is_restart_due() const override { return file_.particles.dynamic.restarts.is_due(now()); }
  void write_restart(const std::filesystem::path& prefix) override { solver_.write_restart(prefix); }
  void verify() override { solver_.verify(); }
  void write_failed_state(const std::filesystem::path& prefix) override;
  void count(Report& report) const override;
  void conclude(Report& report) override;
  void find_results(std::vector<std::optional<double>>& values) override;

  ParticleSolver& solver() { return solver_; }

 private:
  const InputFile& file_;
  ParticleSolver solver_;
  std::optional<RunOutput> output_;
};

}  // namespace sluice
