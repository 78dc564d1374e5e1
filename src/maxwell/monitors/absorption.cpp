#include "maxwell/monitors/absorption.hpp"

#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/text.hpp"
#include "grid/list_sum.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace detail {

/// The share of an edge's cube that lies between the absorbing layers.
struct OpenShare {
  Block open;
  Vec3<bool> has_ends;

  explicit OpenShare(const Layout& layout) : open(layout.open) {
    for (int axis = 0; axis < 3; ++axis) has_ends[axis] = !layout.is_flat(axis) && !layout.shape.is_periodic[axis];
  }

  SLUICE_INLINE double operator()(const Cell& cell, int along) const {
    double share = 1;
    for (int axis = 0; axis < 3; ++axis) {
      if (!has_ends[axis]) continue;
      const int place = 2 * cell[axis] + (axis == along ? 1 : 0), lower = 2 * open.lower[axis],
                upper = 2 * open.upper[axis];
      share *= place < lower || place > upper ? 0 : place == lower || place == upper ? 0.5 : 1;
    }
    return share;
  }
};

}  // namespace detail

namespace {

Block lossy_cells(const Solver& solver) {
  const Layout& layout = solver.plan().layout;
  const Block whole = solver.grid().whole();
  Box box = solver.plan().scene.bounds_of_lossy_bodies(2 * layout.spacing());
  if (!solver.load().edges.cells.empty()) box.include(layout.box_of(solver.load().edges.cells));
  if (box.is_empty()) return {};
  Block cells = layout.nearest_block(box);
  for (int axis = 0; axis < 3; ++axis) {  // what reaches a side goes on through the margin
    if (cells.lower[axis] == layout.domain.lower[axis]) cells.lower[axis] = layout.open.lower[axis];
    if (cells.upper[axis] == layout.domain.upper[axis]) cells.upper[axis] = layout.open.upper[axis] + 1;
  }
  return overlap(cells, whole);
}

void read_edges(const Solver& solver, const EdgeBlock& edges, const Accumulator& sums) {
  const FieldView field = solver.fields().read();
  const grid::Indexing indexing = solver.grid().indexing();
  const int length = on_gpu ? 1 : edges.cells.size().x;  // a CPU would spend its time on dividing
  for_each(
      "maxwell::absorption::read_edges", {0, edges.count() / length}, KOKKOS_LAMBDA(int run) {
        const int first = run * length, index = indexing(edges.cell_of(first));
        const grid::ConstReals values = field.of[edges.axis_of(first)];
        for (int k = 0; k < length; ++k) sums.add(first + k, values[index + k]);
      });
}

}  // namespace

Absorption::Absorption(Recorder& recorder)
    : solver_(recorder.solver()), transform_(recorder.add({solver_.plan().signal.frequency()})) {
  follow_media();
}

void Absorption::follow_media() {
  edges_ = {overlap(lossy_cells(solver_), solver_.grid().own())};
  if (mpi::on_any_rank(edges_.cells.count() > INT_MAX / 3))
    throw InputError(text("the lossy media span more than ", INT_MAX / 3, " cells of a rank; take more ranks"));
  permittivities_ = solver_.permittivities(edges_);
  transform_.set_items({.name = "absorption",
                        .count = edges_.count(),
                        .electric_count = edges_.count(),
                        .key_of = [this](int edge) { return key_of(edges_.cell_of(edge), edges_.axis_of(edge)); },
                        .gather = [this](const Accumulator& sums) { read_edges(solver_, edges_, sums); }});
}

/// From the loss factor times the square of the transform to W/m^3.
double Absorption::density_factor() const {
  const Plan& plan = solver_.plan();
  const double step = plan.layout.time_step, omega = 2 * std::sin(two_pi * plan.signal.frequency() * step / 2) / step;
  return vacuum_permittivity * omega / 2 * std::norm(transform_.scale(0));
}

double Absorption::power() const {
  const PhasorView field = transform_.phasors(0);
  const Permittivity* permittivities = permittivities_.read(MemorySpace::Device);
  const EdgeBlock edges = edges_;
  const detail::OpenShare open_share(solver_.plan().layout);
  return density_factor() * solver_.plan().layout.volume() *
         grid::add_up_list(
             "maxwell::absorption::sum", edges.count(), KOKKOS_LAMBDA(int edge) {
               const double heat = permittivities[edge].imaginary * in_phase(field[edge], field[edge]);
               return heat == 0 ? 0 : heat * open_share(edges.cell_of(edge), edges.axis_of(edge));
             });
}

void Absorption::put_on_edges(Fields& heat) const {
  const PhasorView field = transform_.phasors(0);
  const Permittivity* permittivities = permittivities_.read(MemorySpace::Device);
  const EdgeBlock edges = edges_;
  const grid::Indexing indexing = solver_.grid().indexing();
  const double factor = std::isfinite(density_factor()) ? density_factor() : 0;
  const auto values = heat.write();
  for_each(
      "maxwell::absorption::put_on_edges", {0, edges.count()}, KOKKOS_LAMBDA(int edge) {
        values.of[edges.axis_of(edge)].set(indexing(edges.cell_of(edge)), factor * permittivities[edge].imaginary *
                                                                              in_phase(field[edge], field[edge]));
      });
}

DualArray<double> Absorption::power_in_load() const {
  const Load& load = solver_.load();
  DualArray<double> powers("maxwell::absorption::in_load", load.edges.count());
  double* power = powers.write(MemorySpace::Device);
  const double *fill = load.fill.read(MemorySpace::Device), *loss_factor = load.loss_factor.read(MemorySpace::Device);
  const PhasorView field = transform_.phasors(0);
  const EdgeBlock edges = edges_, of_load = load.edges;
  const detail::OpenShare open_share(solver_.plan().layout);
  const double factor = density_factor() * solver_.plan().layout.volume();
  for_each(
      "maxwell::absorption::in_load", powers.indices(), KOKKOS_LAMBDA(int k) {
        const Cell cell = of_load.cell_of(k);
        const int axis = of_load.axis_of(k);
        if (!edges.cells.contains(cell)) return;
        const Phasor own = field[edges(cell, axis)];
        power[k] = factor * open_share(cell, axis) * fill[k] * loss_factor[k] * in_phase(own, own);
      });
  mpi::combine(powers, mpi::Combine::Sum);
  return powers;
}

void put_permittivity_on_edges(const Solver& solver, Fields& values) {
  constexpr std::int64_t cells_at_once = 1 << 18;  // all would take twice the memory of the fields
  const Block& own = solver.grid().own();
  if (own.empty()) return;
  const auto layers = static_cast<int>(std::max<std::int64_t>(cells_at_once * own.size().z / own.count(), 1));
  const grid::Indexing indexing = solver.grid().indexing();
  const auto target = values.write();
  for (Block slab = own; slab.lower.z < own.upper.z; slab.lower.z += layers) {
    slab.upper.z = std::min(slab.lower.z + layers, own.upper.z);
    const EdgeBlock edges{slab};
    const DualArray<Permittivity> all = solver.permittivities(edges);
    const Permittivity* permittivities = all.read(MemorySpace::Device);
    for_each(
        "maxwell::put_permittivity_on_edges", all.indices(), KOKKOS_LAMBDA(int edge) {
          target.of[edges.axis_of(edge)].set(indexing(edges.cell_of(edge)), permittivities[edge].real);
        });
  }
}

}  // namespace sluice::maxwell
