#include "solid/output/output.hpp"

#include "core/log.hpp"
#include "core/output/probe_table.hpp"
#include "core/timers.hpp"

namespace sluice::solid {

Output::Output(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings,
               const std::optional<RestartPlace>& earlier)
    : solver_(solver), input_(solver.structure().model.input), settings_(settings) {
  if (input_.fields.is_on && (settings.structure_every > 0 || settings.structure_interval)) {
    series_.emplace(prefix, "structure", settings);
    if (earlier) series_->inherit(earlier->prefix, earlier->step);
    log::info("output:    " + prefix.string() + "-structure.pvd");
  } else if (input_.fields.is_on) {
    log::warning("OUTPUT_STRUCTURE has no effect without INTERVAL_STEPS or INTERVAL in IO/RUNTIME VTK OUTPUT");
  }
  for (const ProbeSettings& probe : input_.probes) {
    gauges_.emplace_back(solver.structure(), probe.address, probe.quantities, probe.origin);
    std::vector<std::string> columns;
    for (const Quantity& quantity : probe.quantities) columns.push_back(quantity.name);
    mpi::on_root([&] { tables_.push_back(start_probe_table(probe, columns, prefix, earlier)); });
  }
}

void Output::write() {
  const Moment& now = solver_.now();
  Readings readings{solver_};
  const bool is_last = solver_.is_finished();
  const bool is_due = (is_last && input_.fields.includes_last_step) ||
                      Cadence{0, settings_.structure_interval}.is_due(now) ||
                      Cadence{settings_.structure_every, {}}.is_due({now.step + settings_.structure_offset});
  if (series_ && is_due) timed("output::structure", [&] { write_fields(*series_, input_.fields, readings); });
  for (std::size_t k = 0; k < gauges_.size(); ++k) {
    if (!input_.probes[k].cadence.is_due(now) && !(is_last && input_.probes[k].includes_last_step)) continue;
    const TimedRegion timer("output::probes");
    const CsvRow row = gauges_[k].measure(readings);
    if (mpi::is_root()) tables_[k].write(now, {row});
  }
}

void write_failed_state(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings) {
  VtkSeries series(prefix, "failure-structure", settings);
  Readings readings{solver};
  write_fields(series, {true, true, true, true, true, true, true, true, true}, readings);
}

}  // namespace sluice::solid
