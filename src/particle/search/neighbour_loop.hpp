#pragma once

// The one loop of all pair physics. It gathers: particle i sums over its neighbours and writes to itself once.
//
// A sweep is a small struct with these members, all usable on the device. T is Real or a pack of it.
//
//   using Real = ...;                     float or double
//   template <class T> struct Sum;        made of T, and zero when value-initialised
//   PerPhase<Partner> partners;           constants for each phase of neighbours; a Partner has `Real cutoff`, in
//                                         units, and zero leaves the phase out
//   Receiver receiver(int i, Real w)      what stays fixed for particle i; w is from its position record
//   void add(Sum<T>&, const Receiver&, const Partner&, const Pair<T>&)
//   void finish(int i, const Sum<T>&)     `total` adds up the lanes
//   static constexpr bool is_large        optional: all phases share one copy of its code, which gets more registers
//   ... bool vanishes_on_itself           optional: `add` gives zero for the particle itself, so that needs no mask
//   ... Occupancy occupancy               optional: lower than Medium, for more registers in float
//
// Neighbours are read from records, which are copies, so `finish` may change the states that they were made from.

#include "core/backend.hpp"
#include "particle/search/halo_order.hpp"
#include "particle/search/neighbourhood.hpp"
#include "particle/search/pair_loops.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {
namespace detail {

template <class Sweep>
inline constexpr bool needs_many_registers = std::is_same_v<typename Sweep::Real, double> || IsLarge<Sweep>;

template <class Sweep>
constexpr Occupancy occupancy_with_lists() {
  if constexpr (needs_many_registers<Sweep>) {
    return Occupancy::Low;
  } else if constexpr (requires { Sweep::occupancy; }) {
    return Sweep::occupancy;
  } else {
    return Occupancy::Medium;
  }
}

template <class Sweep>
void sum_listed(const char* label, const PairMaker<Sweep>& pairs, NeighbourList& list, Phase phase, IndexRange range,
                const int* chosen = nullptr) {
  const ListLoop<Sweep> loop{pairs, list.textures().over(pairs.positions, list.record_count()),
                             layout_of(list.rows(), phase), chosen};
  if constexpr (on_gpu) {
    for_each_team<occupancy_with_lists<Sweep>()>(label, range, list.team_size(), TeamLoop<Sweep>{loop});
  } else {
    for_each_receiver(label, range, PlainLoop<Sweep>{loop, range});
  }
}

template <class Sweep>
void sum_by_cells(const char* label, const PairMaker<Sweep>& pairs, NeighbourList& list, Phase phase,
                  IndexRange range) {
  PerPhase<bool> is_partner = list.partnerships()[phase];
  for (const Phase partner : all_phases) is_partner[partner] &= pairs.sweep.partners[partner].cutoff > 0;
  if constexpr (on_gpu) {
    for_each_receiver<needs_many_registers<Sweep> ? Occupancy::Low : Occupancy::High>(
        label, range, CellLoop<Sweep>{pairs, list.lookup(), is_partner});
  } else {  // packs must be filled with neighbours first, so a CPU lists them for a few particles at a time
    const int batch_size = NeighbourList::batch_size(list.record_count());
    for (int begin = range.begin; begin < range.end; begin += batch_size) {
      const IndexRange batch{begin, std::min(begin + batch_size, range.end)};
      list.list_batch(phase, batch, is_partner);
      sum_listed(label, pairs, list, phase, batch);
    }
  }
}

}  // namespace detail

/// Runs a sweep for the owned particles of a phase. Records of ghosts that are under way arrive meanwhile.
template <class Sweep>
void sum_over_neighbours(const char* label, const Neighbourhood<typename Sweep::Real>& neighbourhood, Phase phase,
                         const Sweep& sweep, Receiving receiving = Receiving::All) {
  NeighbourList& list = neighbourhood.list;
  const auto contacts = receiving == Receiving::All ? std::nullopt : list.contacts(phase);
  const detail::PairMaker<Sweep> pairs{sweep, neighbourhood.frame, neighbourhood.positions.read(MemorySpace::Device)};
  const auto run = [&](IndexRange range) {
    if (range.empty()) return;
    if (!list.has_rows()) return detail::sum_by_cells(label, pairs, list, phase, range);
    detail::sum_listed(label, pairs, list, phase, range, contacts ? contacts->indices : nullptr);
  };
  in_halo_order(list.halo(), contacts ? contacts->places : list.cells().receivers(phase), run);
}

}  // namespace sluice
