#pragma once

#include "app/particle_simulation.hpp"
#include "app/solid_simulation.hpp"
#include "coupling/scheme.hpp"

namespace sluice {

/// The particles keep the clock, and the solid joins in.
class CoupledSimulation : public ParticleSimulation {
 public:
  CoupledSimulation(const InputFile& file, const Restart* restart);

  void introduce() override;
  void inspect(const std::filesystem::path& prefix) override;
  void start() override { scheme_.start(); }
  void open_output(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) override;
  int advance() override;
  void write_states() override;
  void write_restart(const std::filesystem::path& prefix) override;
  void verify() override;
  void write_failed_state(const std::filesystem::path& prefix) override;
  void count(Report& report) const override;
  void conclude(Report& report) override;
  void find_results(std::vector<std::optional<double>>& values) override;

 private:
  const coupling::Settings& settings_;
  SolidSimulation solid_;
  coupling::Scheme scheme_;
};

}  // namespace sluice
