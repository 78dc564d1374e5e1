#include "solid/heat/heat_field.hpp"

#include <numeric>

#include "core/log.hpp"
#include "core/random.hpp"
#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"
#include "solid/data/restart_rows.hpp"
#include "solid/output/vtk_piece.hpp"

namespace sluice::solid::heat {
namespace {

const char* const series_name = "thermo";

Tables tables_of(HeatSolver& solver) {
  return {{"temperature", &solver.temperatures},
          {"rate", &solver.rates},
          {"of work", &solver.of_work},
          {"from outside", &solver.from_outside}};
}

std::vector<std::int64_t> outline_of(const ListedMesh& mesh) {
  return {mesh.division.node_count, std::bit_cast<std::int64_t>(mesh.division.hash_of_cells)};
}

}  // namespace

HeatField::HeatField(const ListedMesh& mesh, const Settings& settings, const Functions& functions, bool is_alone,
                     const Restart* restart)
    : settings_(settings),
      solver_(mesh, settings, functions),
      is_alone_(is_alone),
      is_continued_(restart != nullptr),
      time_(settings.dynamic.start_time) {
  for (const ProbeSettings& probe : settings.probes)
    selections_.emplace_back(mesh, solver_.partition, probe.address, probe.origin);
  if (restart == nullptr) return;
  mpi::together([&] {
    const Hdf5File& first = restart->first_part();
    if (!first.has("heat")) restart->refuse_as_unfit("it has no temperatures of a mesh");
    if (first.read<std::int64_t>("heat/outline", 2) != outline_of(mesh))
      restart->refuse_as_unfit("it has another mesh");
    step_ = restart->step();
    time_ = first.read_one<double>("heat/time");
    solver_.last_step = first.read_one<double>("heat/last step");
    read_nodes(*restart, "heat/nodes/", mesh, solver_.partition, tables_of(solver_));
  });
}

void HeatField::write_restart(Hdf5File& part) {
  if (mpi::is_root()) {
    part.write("heat/outline", outline_of(solver_.mesh));
    part.write("heat/time", std::vector{time_});
    part.write("heat/last step", std::vector{settings_.dynamic.is_static() ? 0 : solver_.last_step});
    write_numerics(part, settings_.numerics);
  }
  write_nodes(part, "heat/nodes/", solver_.mesh, solver_.partition, tables_of(solver_));
}

void HeatField::introduce(const Clock& clock) {
  log::info(text("heat:      ", solver_.mesh.division.node_count, " nodes, ",
                 settings_.dynamic.is_static() ? "steady" : "transient"));
  if (is_alone_ && !settings_.follows_particles)
    log::info(text("steps:     ", clock.final_step() - clock.now().step, " of ", settings_.dynamic.time_step));
}

void HeatField::advance(const Step& step) {
  solver_.begin_step(step.start, step.size);
  solver_.solve();
  step_ = step.number;
  time_ = step.end().time;
}

void HeatField::name_outputs(OutputNames& names) const {
  if (!is_alone_) return;
  add_vtk_series(names, series_name);
  add_vtk_series(names, text("failure-", series_name));
}

void HeatField::open_output(const OutputPlace& place) {
  vtk_ = place.vtk;
  if (!is_alone_ || (vtk_.structure_every <= 0 && !vtk_.structure_interval)) return;
  series_.emplace(place.prefix, series_name, vtk_);
  if (place.earlier) series_->inherit(place.earlier->prefix, place.earlier->step);
  log::info(text("output:    ", place.prefix.string(), '-', series_name, ".pvd"));
}

void HeatField::write(VtkSeries& series) const {
  VtkPiece piece(solver_.mesh, solver_.partition);
  piece.add_at_nodes("temperature", read_numbers(solver_.temperatures, MemorySpace::Host), 1, 1);
  mpi::together([&] { series.write(step_, time_, piece.cloud()); });
}

void HeatField::write_output(const Clock& clock, OutputStage stage) {
  if (series_ && stage == OutputStage::States && are_fields_due(clock, vtk_, settings_.writes_last_step))
    write(*series_);
}

void HeatField::write_failed_state(const OutputPlace& place) {
  if (!is_alone_) return;
  VtkSeries series(place.prefix, text("failure-", series_name), place.vtk);
  write(series);
}

double HeatField::measure(const Selection& selection, const Quantity& quantity) const {
  if (quantity.is_of_whole()) return solver_.heat_content();
  return quantity.kind == Quantity::Kind::HeatFlow ? selection.reduce(solver_.held_flows(), 0)
                                                   : selection.reduce(solver_.temperatures, 0);
}

std::vector<Probe> HeatField::probes() {
  std::vector<Probe> all;
  for (std::size_t k = 0; k < selections_.size(); ++k) {
    all.push_back(probe_of(settings_.probes[k],
                           [this, k](const Quantity& quantity) { return measure(selections_[k], quantity); }));
  }
  return all;
}

void HeatField::add_to(Scenery& scenery) {
  if (!is_alone_) return;
  if (!skin_) skin_.emplace(solver_.mesh, solver_.partition);
  add_mesh(skin_->bounds(nullptr, 0), scenery);
}

void HeatField::draw(Canvas& canvas) {
  const PictureSettings& picture = canvas.picture;
  if (!skin_ || picture.hides_solid || (picture.field && !picture.field->is("temperature"))) return;
  const double* values = read_numbers(solver_.temperatures, MemorySpace::Host);
  skin_->draw(nullptr, "temperature", [&] { return std::vector(values, values + solver_.partition.count()); }, canvas);
}

void HeatField::count(Report& report) const {
  const std::vector<long>& counts = solver_.mesh.division.element_counts;
  report.elements = std::reduce(counts.begin(), counts.end());
}

void HeatField::conclude(Report& report) {
  const double* values = read_numbers(solver_.temperatures, MemorySpace::Host);
  std::uint64_t sum = 0;
  for (int node = 0; node < solver_.partition.own_count(); ++node)
    sum += mix(mix(0, solver_.mesh.nodes.numbers[solver_.partition.in_mesh(node)]),
               std::bit_cast<std::uint64_t>(values[node] + 0.0));
  report.state_hash += mpi::combined(sum, mpi::Combine::Sum);
  report.iterations.emplace_back("heat", solver_.iteration_count());
}

std::vector<CheckedValue> HeatField::check_results() {
  return check_all(settings_.checks, [this](const CheckSettings& check) {
    return measure({solver_.mesh, solver_.partition, check.address, check.origin}, check.quantities.front());
  });
}

}  // namespace sluice::solid::heat
