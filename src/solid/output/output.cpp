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
  if (series_ && are_fields_due(clock, settings_, input_.fields.includes_last_step))
    timed("output::structure", [&] { write_fields(*series_, input_.fields, readings()); });
}

std::vector<Probe> Output::probes() {
  std::vector<Probe> all;
  for (const ProbeSettings& probe : input_.probes) {
    const Structure& structure = solver_.structure();
    const Selection& own =
        selections_.emplace_back(structure.model.mesh.listed, structure.partition, probe.address, probe.origin);
    all.push_back(
        probe_of(probe, [this, &own](const Quantity& quantity) { return measure(readings(), own, quantity); }));
  }
  return all;
}

const Skin& Output::skin() {
  return skin_ ? *skin_ : skin_.emplace(solver_.structure().model.mesh.listed, solver_.structure().partition);
}

void Output::draw(Canvas& canvas, bool is_alone) {
  const std::optional<input::Value>& word = canvas.picture.field;
  const std::optional<DrawnField> field = word ? DrawnField::named(*word, is_alone) : std::nullopt;
  const Quantity quantity = field ? field->quantity : Quantity{"", Quantity::Kind::OfElements, mises_result};
  skin().draw(
      &solver_.structure().now.displacement, quantity.name, [&] { return values_at_nodes(quantity, readings()); },
      canvas);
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
