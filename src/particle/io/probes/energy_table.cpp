#include "particle/io/probes/energy_table.hpp"

#include "core/parallel/mpi.hpp"
#include "core/timers.hpp"
#include "particle/io/probes/sums.hpp"

namespace sluice {

EnergyTable::EnergyTable(const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) {
  const auto file_of = [](const std::filesystem::path& run) { return run.string() + "-particle-energy.csv"; };
  mpi::on_root([&] {
    table_.emplace(file_of(prefix), std::vector<std::string>{"elast_pot_energy", "grav_pot_energy", "kin_energy"},
                   CsvSeries::Notation::Scientific);
    if (earlier) table_->inherit(file_of(earlier->prefix), earlier->step);
  });
}

void EnergyTable::write(const Scene& scene, const Moment& now) {
  const TimedRegion timer("output::energy");
  const auto [count, mass, kinetic, potential, elastic] =
      sum_energies(scene, scene.input.dynamic.phases(), Box::everything());
  if (table_) table_->write(now, {{elastic, potential, kinetic}});
}

}  // namespace sluice
