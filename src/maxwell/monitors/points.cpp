#include "maxwell/monitors/points.hpp"

#include "grid/list_sum.hpp"

namespace sluice::maxwell {
namespace {

bool is_own(const Solver& solver, const Vec3d& position) {
  const Layout& layout = solver.plan().layout;
  const Vec3d place = layout.in_cells(position);
  Cell cell;
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = std::clamp(static_cast<int>(std::floor(place[axis])), 0, layout.shape.cells[axis] - 1);
  return solver.grid().own().contains(cell);
}

}  // namespace

Points::Points(const Solver& solver, const Box& region)
    : first_(region.lower), spacing_(solver.plan().layout.spacing()) {
  const Layout& layout = solver.plan().layout;
  const Block nodes = layout.nearest_block(region);
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_extended = !layout.is_flat(axis) && region.size()[axis] > 0;
    lattice_.upper[axis] = is_extended ? nodes.size()[axis] + 1 : 1;
    if (is_extended || layout.is_flat(axis)) first_[axis] = layout.box_of(nodes).lower[axis];
  }
  for (int component = 0; component < 6; ++component) {
    for (int point = 0; point < count(); ++point) {
      if (!is_own(solver, position_of(point))) continue;
      const Stencil stencil = stencil_at(layout, position_of(point), component);
      taps_.add(solver.grid(), stencil.first, component, stencil.upper_share);
      places_.push_back(6 * point + component);
    }
  }
  upload(on_device_, taps_.taps);
}

std::vector<double> Points::read(const Fields& fields) const {
  DualArray<double> own("maxwell::points::values", fields.arrays.size() == 6 ? places_.size() : taps_.electric_count);
  double* values = own.overwrite(MemorySpace::Device);
  const Tap* taps = on_device_.read(MemorySpace::Device);
  const FieldView field = fields.read();
  for_each("maxwell::points::read", own.indices(), KOKKOS_LAMBDA(int k) { values[k] = field(taps[k]); });
  std::vector<double> all(6UL * count());
  const double* on_host = own.read();
  for (std::size_t k = 0; k < own.size(); ++k) all[places_[k]] += on_host[k];
  mpi::combine(std::span(all), mpi::Combine::Sum);
  return all;
}

std::vector<std::complex<double>> Points::read(const Transform& transform, int frequency) const {
  std::vector<std::complex<double>> all(6UL * count());
  const PhasorView phasors = transform.phasors(frequency, MemorySpace::Host);
  for (int k = 0; k < transform.count(); ++k) all[places_[k]] = {phasors[k].real, phasors[k].imaginary};
  mpi::combine(std::span(reinterpret_cast<double*>(all.data()), 2 * all.size()), mpi::Combine::Sum);
  for (std::complex<double>& value : all) value = value * transform.scale(frequency) + std::complex<double>();
  return all;
}

double squared_amplitude(const Transform& transform, int frequency) {
  const PhasorView phasors = transform.phasors(frequency);
  return std::norm(transform.scale(frequency)) * grid::add_up_list(
                                                     "maxwell::points::sum", transform.count() / 2,
                                                     KOKKOS_LAMBDA(int k) { return in_phase(phasors[k], phasors[k]); });
}

PointReader::PointReader(const Solver& solver, const Vec3d& position) : solver_(solver) {
  if (!is_own(solver, position)) return;
  Vec3<Tap>& taps = taps_.emplace();
  for (int axis = 0; axis < 3; ++axis) {
    const Stencil stencil = stencil_at(solver.plan().layout, position, axis);
    taps[axis] = {solver.grid().indexing()(stencil.first), axis, stencil.upper_share};
  }
}

Vec3d PointReader::read() {
  std::array<double, 3> electric{};
  if (taps_) {
    const Vec3<Tap> taps = *taps_;
    const FieldView field = solver_.fields().read();
    Vec3d* value = value_.pointer();
    for_each("maxwell::point::read", {0, 3}, KOKKOS_LAMBDA(int axis) { (*value)[axis] = field(taps[axis]); });
    store(electric.data(), 0, value_.get());
  }
  mpi::combine(std::span<double>(electric), mpi::Combine::Sum);
  return load(electric.data(), 0);
}

}  // namespace sluice::maxwell
