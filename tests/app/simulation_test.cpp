// Simulations as a library.

#include "app/simulation.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

/// A block of water that falls, with whatever else is given.
input::Document block_with(const std::string& more) {
  return input::Document::from_text(R"(
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: -1 -1 -1 2 2 1}
PARTICLE DYNAMIC: {NUMSTEP: 12, TIMESTEP: 1.0e-4, RESULTSEVERY: 0, RESTARTEVERY: 0, GRAVITY_ACCELERATION: 0 -10 0}
PARTICLE DYNAMIC/SPH: {INITIALPARTICLESPACING: 0.02}
MATERIALS: [{MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1, BULK_MODULUS: 1.0e5}}]
PARTICLE GEOMETRY: [{BOX: {LOWER: 0 0 0, UPPER: 1 1 0, MAT: 1}}]
)" + more);
}

class Simulations : public testing::Test {
 protected:
  Simulations() { quiet_.is_silent = true; }
  ~Simulations() override { std::filesystem::remove_all(folder_); }

  std::unique_ptr<Simulation> make(const std::string& more, const std::string& name, RunOptions options = {}) {
    options.prefix = folder_ / name;
    return std::make_unique<Simulation>(block_with(more), options);
  }

  std::string first_line_of(const std::string& file) const {
    std::string line;
    std::getline(std::ifstream(folder_ / file), line);
    return line;
  }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / text("sluice-simulations-", getpid());
  Context quiet_;
  Context::Scope scope_{quiet_};
};

TEST_F(Simulations, TwoThatTakeTurnsEndAsEachDoesAlone) {
  const auto with_species = [](const std::string& name) {
    return "SPECIES: [{NAME: " + name + ", phase1: {INITIAL: x, DIFFUSIVITY: 0.01}}]\nPROBES: [{TOTALS: {NAME: all}}]";
  };
  // The second is streamed through a device that is too small for the first.
  const std::vector<std::pair<std::string, RunOptions>> cases{
      {with_species("salt"), {}}, {"", {.device_memory = 300'000, .check_memory = true}}, {with_species("sugar"), {}}};

  std::vector<std::unique_ptr<Simulation>> together;
  for (const auto& [more, options] : cases) together.push_back(make(more, text("together", together.size()), options));
  for (const auto& simulation : together) simulation->start();
  while (!together.front()->is_finished()) {
    for (const auto& simulation : together) simulation->advance();
  }

  for (std::size_t k = 0; k < cases.size(); ++k) {
    const Report beside_others = together[k]->finish();
    const Report alone = make(cases[k].first, text("alone", k), cases[k].second)->run();
    EXPECT_EQ(beside_others.state_hash, alone.state_hash);
    EXPECT_EQ(beside_others.is_streamed, k == 1);
    EXPECT_EQ(beside_others.peak_device_bytes, alone.peak_device_bytes);
    EXPECT_EQ(beside_others.timers.at("sph::momentum").calls, alone.timers.at("sph::momentum").calls);
  }
  EXPECT_TRUE(first_line_of("together0-probe-all.csv").ends_with("amount_of_salt"));
  EXPECT_TRUE(first_line_of("together2-probe-all.csv").ends_with("amount_of_sugar"));
}

TEST_F(Simulations, EachGivesItsOwnWarningsAndReturnsAllItsMemory) {
  const MemoryLedger& process = *memory_ledger().of_process;
  const std::size_t before = process.host_bytes + process.device_bytes;
  for (int k = 0; k < 2; ++k) {
    const std::unique_ptr<Simulation> simulation = make("", "run");
    EXPECT_GT(process.host_bytes + process.device_bytes, before);
    const Context::Scope scope(simulation->context());
    simulation->context().is_silent = false;
    testing::internal::CaptureStderr();
    log::warning("twice");
    log::warning("twice");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: twice\n");
  }
  EXPECT_EQ(process.host_bytes + process.device_bytes, before);
}

}  // namespace
}  // namespace sluice
