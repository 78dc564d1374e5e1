#pragma once

// The one loop of all pair physics. It gathers: particle i sums over its neighbours and writes to itself once.
//
// A sweep is a small struct with these members, all usable on the device. T is Real or a pack of it.
//
//   using Real = ...;                     float or double
//   template <class T> struct Sum;        zero when value-initialised
//   PerPhase<Partner> partners;           constants for each phase of neighbours; a Partner has `Real cutoff`, in units
//   Receiver receiver(int i, Real w)      what stays fixed for particle i; w is from its position record
//   void add(Sum<T>&, const Receiver&, const Partner&, const Pair<T>&)
//   void finish(int i, const Sum<T>&)     `total` adds up the lanes
//
// Neighbours are read from records, which are copies, so `finish` may change the states that they were made from.

#include "particle/search/neighbour_rows.hpp"
#include "particle/search/neighbourhood.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {

/// A receiver i and one neighbour j in each lane. Lengths are in the unit of the Neighbourhood.
template <class T>
struct Pair {
  const int* neighbours;
  Vec3<T> offset;  ///< x_i - x_j
  T w;             ///< of the neighbour's position record
  T distance_squared;
  T inverse_distance;  ///< finite also for coincident particles, whose offset is zero
  T distance;
  Mask<T> is_neighbour;

  /// The neighbour's entry in another array of records.
  SLUICE_INLINE Quad<T> load(const Quad<Element<T>>* records) const {
    return gather<T>(records, [indices = neighbours](int lane) { return indices[lane]; });
  }

  /// Lanes beyond the cutoff or the end of the row must add nothing: pass one factor of every term through here.
  SLUICE_INLINE T masked(T value) const { return only_where(is_neighbour, value); }
};

namespace detail {

template <class Sweep>
struct NeighbourLoop {
  using Real = typename Sweep::Real;
  using T = Pack<Real>;

  Sweep sweep;
  Frame<Real> frame;
  const Quad<Real>* positions;
  RowLayout<const int> rows;
  int first_receiver;

  SLUICE_INLINE Pair<T> make_pair(const Vec3<Real>& own, const int* neighbours, int lanes_in_use, Real cutoff) const {
    constexpr Real coincident = std::is_same_v<Real, float> ? 1e-20 : 1e-60;
    Pair<T> pair;
    pair.neighbours = neighbours;
    const Quad<T> record = pair.load(positions);
    pair.offset = frame.offset(own, record.xyz());
    pair.w = record.w;
    pair.distance_squared = dot(pair.offset, pair.offset);
    pair.inverse_distance = inverse_root(pair.distance_squared + coincident);
    pair.distance = pair.distance_squared * pair.inverse_distance;
    pair.is_neighbour = both(pair.distance_squared < cutoff * cutoff, first_lanes<T>(lanes_in_use));
    return pair;
  }

  SLUICE_INLINE void operator()(int i) const {
    const int row = i - first_receiver;
    const Quad<Real> own = load_constant(positions + i);
    const auto receiver = sweep.receiver(i, own.w);
    typename Sweep::template Sum<T> sum{};
    const IndexGroup* next = rows.first_group(row);
    for (int p = 0; p < phase_count; ++p) {
      const auto partner = sweep.partners[static_cast<Phase>(p)];
      for (int left = rows.count(row, static_cast<Phase>(p)); left > 0; left -= group_size, next += interleaved_rows) {
        const auto& group = load_once(next);
        SLUICE_UNROLL
        for (int k = 0; k < group_size; k += lanes<T>) {
          sweep.add(sum, receiver, partner, make_pair(own.xyz(), group.index + k, left - k, partner.cutoff));
        }
      }
    }
    sweep.finish(i, sum);
  }
};

}  // namespace detail

/// Runs a sweep for every particle of a phase.
template <class Sweep>
void sum_over_neighbours(const char* label, const Neighbourhood<typename Sweep::Real>& neighbourhood, Phase phase,
                         const Sweep& sweep) {
  const NeighbourList::Rows& rows = neighbourhood.list.rows(phase);
  if (rows.receivers.empty()) return;
  const RowLayout<const int> layout{rows.indices.read(MemorySpace::Device), rows.counts.read(MemorySpace::Device),
                                    rows.receivers.size(), rows.capacity};
  for_each_receiver(
      label, rows.receivers,
      detail::NeighbourLoop<Sweep>{sweep, neighbourhood.frame, neighbourhood.positions.read(MemorySpace::Device),
                                   layout, rows.receivers.begin});
}

}  // namespace sluice
