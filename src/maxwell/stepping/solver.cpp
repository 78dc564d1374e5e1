#include "maxwell/stepping/solver.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"
#include "grid/sums.hpp"

namespace sluice::maxwell {
namespace {

const std::vector<std::string>& component_names() {
  static const std::vector<std::string> names{"ex", "ey", "ez", "hx", "hy", "hz"};
  return names;
}

}  // namespace

Solver::Solver(const Plan& plan, const grid::Grid& grid, const Edges& edges)
    : plan_(plan),
      grid_(grid),
      halo_(grid),
      fields_(grid, component_names(), plan.real_bytes()),
      coefficients_(plan, grid.own(), edges),
      poles_(plan, grid, edges),
      tensor_(edges) {
  for (int axis = 0; axis < 3; ++axis) absorbers_.emplace_back(plan, grid, axis);
  for (Drive& drive : find_drives(plan, grid)) sources_.emplace_back(plan, grid, std::move(drive));
}

void Solver::advance(Half half, double time) {
  const CoefficientView coefficients = coefficients_.view();
  const bool is_electric = half == Half::Electric;
  if (is_electric) timed("maxwell::media", [&] { tensor_.find(fields_); });
  timed("maxwell::sweeps", [&] { sweep(half, plan_, grid_, coefficients_, absorbers_, fields_); });
  timed("maxwell::sources", [&] {
    for (Source& source : sources_) source.apply(half, time, coefficients, fields_);
  });
  if (is_electric) {
    const TimedRegion timer("maxwell::media");
    tensor_.add(fields_);
    poles_.advance(coefficients, fields_);
  }
  timed("maxwell::halos", [&] { halo_.fill(fields_.vector(is_electric ? 0 : 3)); });
}

void Solver::advance() {
  ++steps_;
  advance(Half::Magnetic, time() - plan_.layout.time_step / 2);
  advance(Half::Electric, time());
}

void Solver::set_load(Load load) {
  load_ = std::move(load);
  coefficients_.set_load(load_);
}

DualArray<Permittivity> Solver::permittivities(const EdgeBlock& block) const {
  DualArray<Permittivity> all("maxwell::permittivities", block.count());
  Permittivity* values = all.overwrite(MemorySpace::Device);
  const CoefficientView coefficients = coefficients_.view();
  const double courant = plan_.layout.courant, step_angle = plan_.step_angle();
  for_each(
      "maxwell::find_permittivities", all.indices(), KOKKOS_LAMBDA(int edge) {
        const Cell cell = block.cell_of(edge);
        const int axis = block.axis_of(edge);
        values[edge] = Permittivity(coefficients.gain(cell, axis), coefficients.loss(cell, axis), courant, step_angle);
      });
  poles_.add_to(all, block);
  return all;
}

double Solver::largest_value() const {
  const FieldView field = fields_.read();
  DeviceValue<grid::Total> total("maxwell::largest");
  grid::find_largest(
      "maxwell::find_largest", grid_, total, KOKKOS_LAMBDA(int index) {
        double sum = 0;
        for (const grid::ConstReals& values : field.of) sum += values[index] * values[index];
        return sum;
      });
  return std::sqrt(std::max(total.get().largest, 0.0));
}

void Solver::fill_halos(Fields& values) {
  for (int first = 0; first < std::ssize(values.arrays); first += 3) halo_.fill(values.vector(first));
}

void Solver::archive(Archive& archive) {
  archive.number("steps", steps_);
  for (int k = 0; k < 6; ++k) archive.on_grid(component_names()[k], grid_, fields_.arrays[k]);
  for (int axis = 0; axis < 3; ++axis) absorbers_[axis].archive(archive, text("absorber ", "xyz"[axis]));
  for (std::size_t k = 0; k < sources_.size(); ++k) sources_[k].archive(archive, text("source ", k));
  poles_.archive(archive);
  if (!plan_.has_loads()) return;
  archive.block("load/cells", load_.edges.cells);
  archive.common_array("load/fill", load_.fill);
  archive.common_array("load/permittivity", load_.permittivity);
  archive.common_array("load/loss factor", load_.loss_factor);
  if (archive.restores()) coefficients_.set_load(load_);
}

}  // namespace sluice::maxwell
