#include "particle/models/fluid/flip/cells.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/timers.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace {

void find_owners(const ParticleContainer& particles, const Frame& frame, const DualArray<Block>& shares,
                 DualArray<int>& owners) {
  const auto position = read<State::position>(particles);
  const auto share = read(shares);
  const auto owner = overwrite(owners);
  for_each(
      "flip::cells::owners", owners.indices(), KOKKOS_LAMBDA(int i) {
        Cell cell = frame.locate(load(position, i)).cell;
        for (int axis = 0; axis < 3; ++axis) cell[axis] = at_most(at_least(cell[axis], 0), frame.cells[axis] - 1);
        int rank = 0;
        while (!share(rank).contains(cell)) ++rank;
        owner(i) = rank;
      });
}

/// Particles off the grid get the key behind the last cell. `order` gets each one's turn, which depends on the threads.
void count(const ParticleContainer& particles, IndexRange liquid, const Frame& frame, DualArray<int>& counts,
           DualArray<int>& keys, DualArray<int>& order) {
  clear_on_device(counts);
  const int off_grid = counts.indices().end - 2;
  const auto position = read<State::position>(particles);
  const auto in_cell = write(counts), key = overwrite(keys), turn = overwrite(order);
  for_each(
      "flip::cells::count", order.indices(), KOKKOS_LAMBDA(int i) {
        turn(i) = i;
        if (i < liquid.begin || i >= liquid.end) return;
        const Cell cell = frame.locate(load(position, i)).cell;
        key(i) = frame.holds(cell, liquid_margin) ? frame.index(cell) : off_grid;
        turn(i) = Kokkos::atomic_fetch_add(&in_cell(key(i)), 1);
      });
}

void order_by_identifier(const ParticleContainer& particles, IndexRange liquid, const DualArray<int>& starts,
                         const DualArray<int>& keys, DualArray<int>& arrivals, DualArray<int>& orders) {
  const int off_grid = starts.indices().end - 2;
  const auto identifier = read(particles.identifiers());
  const auto start = read(starts), key = read(keys);
  const auto arrival = overwrite(arrivals), order = write(orders);
  for_each("flip::cells::fill", liquid, KOKKOS_LAMBDA(int i) { arrival(start(key(i)) + order(i)) = i; });
  for_each(
      "flip::cells::rank", {0, liquid.size()}, KOKKOS_LAMBDA(int place) {
        const int i = arrival(place), begin = start(key(i)), end = start(key(i) + 1);
        int slot = key(i) == off_grid ? place : begin;
        for (int k = begin; k < end && key(i) != off_grid; ++k) slot += identifier(arrival(k)) < identifier(i) ? 1 : 0;
        order(liquid.begin + slot) = i;
      });
}

void number(DualArray<int>& orders) {
  const auto order = overwrite(orders);
  for_each("flip::cells::number", orders.indices(), KOKKOS_LAMBDA(int i) { order(i) = i; });
}

}  // namespace

void Cells::deal(ParticleContainer& particles, const Layout& layout) {
  if (mpi::size() == 1) return;
  const TimedRegion timer("decomposition::migrate");
  shares_.assign(layout.grid.shares());
  keys_.resize_for_overwrite(particles.size());
  find_owners(particles, layout.frame, shares_, keys_);
  migration_.run(particles, keys_);
  regrouping_.run(particles);
}

void Cells::sort(ParticleContainer& particles, Phase liquid, const Layout& layout) {
  constexpr int sorts_between_reorderings = 8;
  const TimedRegion timer("flip::sort");
  const IndexRange range = particles.range_of(liquid);
  first_ = range.begin;
  starts_.resize_for_overwrite(layout.grid.with_halo(layout.grid.own()).count() + 2);
  for (DualArray<int>* work : {&keys_, &arrivals_, &order_}) work->resize_for_overwrite(particles.size());
  count(particles, range, layout.frame, starts_, keys_, order_);
  exclusive_scan(starts_);
  order_by_identifier(particles, range, starts_, keys_, arrivals_, order_);
  if (sorts_++ % sorts_between_reorderings != 0) return;
  particles.sort(order_, on_gpu);
  number(order_);
}

Cells::Lists Cells::lists() const {
  return {starts_.read(MemorySpace::Device), order_.read(MemorySpace::Device) + first_};
}

}  // namespace sluice::flip
