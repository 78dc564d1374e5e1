#include "solid/output/output.hpp"

#include "core/log.hpp"
#include "core/timers.hpp"
#include "solid/output/vtk_output.hpp"

namespace sluice::solid {

void Output::open(const OutputPlace& place) {
  settings_ = place.vtk;
  if (!input_.fields.is_on) return;
  if (settings_.structure_every <= 0 && !settings_.structure_interval)
    return log::warning("OUTPUT_STRUCTURE has no effect without INTERVAL_STEPS or INTERVAL in IO/RUNTIME VTK OUTPUT");
  series_.emplace(place.prefix, "structure", settings_);
  if (place.earlier) series_->inherit(place.earlier->prefix, place.earlier->step);
  log::info("output:    " + place.prefix.string() + "-structure.pvd");
}

Readings& Output::readings() { return readings_ ? *readings_ : readings_.emplace(Readings{solver_}); }

void Output::write(const Clock& clock) {
  readings_.reset();
  const Moment& now = clock.now();
  const bool is_due = (clock.is_finished() && input_.fields.includes_last_step) ||
                      Cadence{0, settings_.structure_interval}.is_due(now) ||
                      Cadence{settings_.structure_every, {}}.is_due({now.step + settings_.structure_offset});
  if (series_ && is_due) timed("output::structure", [&] { write_fields(*series_, input_.fields, readings()); });
}

std::vector<Probe> Output::probes() {
  std::vector<Probe> all;
  for (const ProbeSettings& probe : input_.probes) {
    Gauge& gauge = gauges_.emplace_back(solver_.structure(), probe.address, probe.quantities, probe.origin);
    std::vector<std::string> columns;
    for (const Quantity& quantity : probe.quantities) columns.push_back(quantity.name);
    all.push_back({.settings = &probe,
                   .columns = columns,
                   .measure = [this, &gauge] { return std::vector<CsvRow>{gauge.measure(readings())}; },
                   .includes_last_step = probe.includes_last_step});
  }
  return all;
}

const Skin& Output::skin() { return skin_ ? *skin_ : skin_.emplace(solver_.structure()); }

void Output::draw(Canvas& canvas, bool is_alone) {
  const std::optional<input::Value>& word = canvas.picture.field;
  skin().draw(word ? DrawnField::named(*word, is_alone) : std::nullopt, readings(), canvas);
}

void write_failed_state(Solver& solver, const std::filesystem::path& prefix, const VtkSettings& settings) {
  VtkSeries series(prefix, "failure-structure", settings);
  Readings readings{solver};
  const FieldSettings all{.is_on = true,
                          .displacement = true,
                          .velocity = true,
                          .acceleration = true,
                          .stress = true,
                          .node_number = true,
                          .element_number = true,
                          .owner = true,
                          .material = true};
  write_fields(series, all, readings);
}

}  // namespace sluice::solid
