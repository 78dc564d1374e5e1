#include "grid/halo.hpp"

#include "core/loops.hpp"
#include "grid/reals.hpp"

namespace sluice::grid {
namespace {

/// The shifts by whole periods that can bring a cell into a halo, with that by nothing.
std::vector<Cell> periodic_shifts(const Grid& grid) {
  const Shape& shape = grid.shape();
  const Cell layers = grid.with_halo(grid.whole()).upper - shape.cells;
  Cell turns;
  for (int axis = 0; axis < 3; ++axis)
    turns[axis] = shape.is_periodic[axis] ? (layers[axis] + shape.cells[axis] - 1) / shape.cells[axis] : 0;
  std::vector<Cell> shifts;
  visit_cells(Block{{}, {1, 1, 1}}.grown(turns), [&](const Cell& turn) {
    shifts.push_back({turn.x * shape.cells.x, turn.y * shape.cells.y, turn.z * shape.cells.z});
  });
  return shifts;
}

void add_leg(std::vector<Routes::Leg>& legs, int rank, const std::vector<int>& indices) {
  const IndexRange items{legs.empty() ? 0 : legs.back().items.end, static_cast<int>(indices.size())};
  if (!items.empty()) legs.push_back({rank, 0, items});
}

}  // namespace

Halo::Halo(const Grid& grid) {
  const std::vector<Cell> shifts = periodic_shifts(grid);
  // Sender and receiver both list the cells in this order, so they need not tell each other.
  const auto visit_copies = [&](int from, int to, const auto& visit) {
    for (const Cell& shift : shifts) {
      if (from == to && shift == Cell{}) continue;
      visit_cells(overlap(grid.shares()[from].shifted(shift), grid.with_halo(grid.shares()[to])),
                  [&](const Cell& target) { visit(target - shift, target); });
    }
  };
  const Indexing& index = grid.indexing();
  const int own = grid.own_number();
  std::vector<int> images, sources, places;
  visit_copies(own, own,
               [&](Cell source, Cell target) { images.insert(images.end(), {index(source), index(target)}); });
  for (int other = 0; other < std::ssize(grid.shares()); ++other) {
    if (other == own) continue;
    visit_copies(own, other, [&](Cell source, Cell /*target*/) { sources.push_back(index(source)); });
    visit_copies(other, own, [&](Cell /*source*/, Cell target) { places.push_back(index(target)); });
    add_leg(routes_.departures, other, sources);
    add_leg(routes_.arrivals, other, places);
  }
  images_.assign(images);
  routes_.indices.assign(sources);
  returns_.indices.assign(places);
  returns_.departures = routes_.arrivals;
  returns_.arrivals = routes_.departures;
  for (const DualArray<int>* list : {&images_, &routes_.indices, &returns_.indices}) list->read(MemorySpace::Device);
}

std::vector<DualBuffer*> Halo::arrivals_for(const std::vector<DualBuffer*>& arrays) {
  std::vector<DualBuffer*> all;
  for (std::size_t k = 0; k < arrays.size(); ++k) {
    if (k < arrivals_.size() && arrivals_[k].item_bytes() != arrays[k]->item_bytes())
      arrivals_[k] = DualBuffer("grid::halo::arrivals", arrays[k]->item_bytes());
    if (k == arrivals_.size()) arrivals_.emplace_back("grid::halo::arrivals", arrays[k]->item_bytes());
    arrivals_[k].resize(std::max(routes_.indices.size(), returns_.indices.size()));
    all.push_back(&arrivals_[k]);
  }
  return all;
}

void Halo::fill(const std::vector<DualBuffer*>& arrays) {
  if (is_empty()) return;
  const std::vector<DualBuffer*> buffers = arrivals_for(arrays);
  exchange_.start(routes_, {0, 1}, arrays, buffers, 0);
  const auto count = static_cast<int>(arrays.size());
  Vec3<Reals> values;
  for (int c = 0; c < count; ++c) values[c] = {*arrays[c], MemorySpace::Device};
  const int* images = images_.read(MemorySpace::Device);
  for_each(
      "grid::halo::copy_images", images_.indices(), KOKKOS_LAMBDA(int k) {
        for (int c = 0; c < count; ++c) values[c].set(images[2L * k + 1], values[c][images[2L * k]]);
      });
  exchange_.finish();
  const int* places = returns_.indices.read(MemorySpace::Device);
  Vec3<ConstReals> arrivals;
  for (int c = 0; c < count; ++c) arrivals[c] = {*buffers[c], MemorySpace::Device};
  for_each(
      "grid::halo::place_arrivals", returns_.indices.indices(), KOKKOS_LAMBDA(int k) {
        for (int c = 0; c < count; ++c) values[c].set(places[k], arrivals[c][k]);
      });
}

void Halo::collect(DualArray<double>& values) {
  if (is_empty()) return;
  const std::vector<DualBuffer*> buffers = arrivals_for({&values});
  exchange_.start(returns_, {0, 1}, {&values}, buffers, 0);
  double* value = values.write(MemorySpace::Device);
  const int* images = images_.read(MemorySpace::Device);
  for_each(
      "grid::halo::add_images", images_.indices(),
      KOKKOS_LAMBDA(int k) { Kokkos::atomic_add(&value[images[2L * k]], value[images[2L * k + 1]]); });
  exchange_.finish();
  const int* cells = routes_.indices.read(MemorySpace::Device);
  const ConstReals arrivals(*buffers.front(), MemorySpace::Device);
  for_each(
      "grid::halo::add_arrivals", routes_.indices.indices(),
      KOKKOS_LAMBDA(int k) { Kokkos::atomic_add(&value[cells[k]], arrivals[k]); });
  fill(values);
}

}  // namespace sluice::grid
