#pragma once

// How the pairs of a sweep are dealt to SIMD lanes or GPU threads. neighbour_loop.hpp is the way in.

#include "core/kokkos.hpp"
#include "core/memory/texture.hpp"
#include "particle/search/cell_lookup.hpp"
#include "particle/search/neighbour_rows.hpp"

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

  /// Lanes beyond the cutoff or without a neighbour must add nothing: pass one factor of every term through here.
  SLUICE_INLINE T masked(T value) const { return only_where(is_neighbour, value); }
};

namespace detail {

template <class Sweep>
concept IsLarge = Sweep::is_large;

template <class Sweep>
concept VanishesOnItself = Sweep::vanishes_on_itself;

template <class Sweep>
struct PairMaker {
  using Real = typename Sweep::Real;
  using T = Pack<Real>;
  using Sum = typename Sweep::template Sum<T>;

  Sweep sweep;
  Frame<Real> frame;
  const Quad<Real>* positions;

  SLUICE_INLINE Pair<T> operator()(int i, const Vec3<Real>& own, const int* neighbours, const Quad<T>& record,
                                   Real cutoff) const {
    constexpr Real coincident = std::is_same_v<Real, float> ? 1e-20 : 1e-60;
    Pair<T> pair;
    pair.neighbours = neighbours;
    const Vec3<T> d = pair.offset = frame.offset(own, record.xyz());
    pair.w = record.w;
    pair.distance_squared = coincident + d.x * d.x + d.y * d.y + d.z * d.z;
    // Many sweeps need only one of the two, and a GPU has an instruction for either in float.
    pair.inverse_distance = inverse_root(pair.distance_squared);
    pair.distance = on_gpu && std::is_same_v<Real, double> ? pair.distance_squared * pair.inverse_distance
                                                           : root(pair.distance_squared);
    pair.is_neighbour = pair.distance_squared < cutoff * cutoff;
    if constexpr (!VanishesOnItself<Sweep>) pair.is_neighbour = both(pair.is_neighbour, differ_from<T>(neighbours, i));
    return pair;
  }
};

/// Takes the neighbours from lists.
template <class Sweep>
struct ListLoop {
  using Real = typename Sweep::Real;
  using T = Pack<Real>;
  using Sum = typename PairMaker<Sweep>::Sum;

  PairMaker<Sweep> pairs;
  Texture<Quad<Real>> positions;
  RowLayout<const int> rows;
  const int* chosen;  ///< the particle at each place of the loop; null if places are indices

  SLUICE_INLINE int particle_at(int place) const { return chosen != nullptr ? chosen[place] : place; }

  /// The sum over the row of i.
  SLUICE_INLINE Sum sum_row(int i, const Team& team) const {
    Sum sum{};
    const Quad<Real> own = load_constant(pairs.positions + i);
    const Row<const std::byte> row = rows.row(i);
    if (!has_partners(i)) return sum;
    const auto receiver = pairs.sweep.receiver(i, own.w);
    int first = 0;
    const auto add_phase = [&](Phase phase) SLUICE_INLINE_LAMBDA {
      const auto partner = pairs.sweep.partners[phase];
      const int length = rounded_up(rows.count(i, phase), row_chunk);
      if (length > 0 && partner.cutoff > 0) {
        const auto add = [&](const int* neighbours, const Quad<T>& record) SLUICE_INLINE_LAMBDA {
          pairs.sweep.add(sum, receiver, partner, pairs(i, own.xyz(), neighbours, record, partner.cutoff));
        };
        for_each_listed(row, first, first + length, team, add);
      }
      first += length;
    };
    // In code of its own, the constants of the commonest partner need no registers. A copy for each phase is slower.
    constexpr bool has_own_code = !IsLarge<Sweep>;
    if constexpr (has_own_code) add_phase(Phase::phase1);
    rows.for_each_partner(add_phase, has_own_code ? 1 : 0);
    return team.sum_of<Real>(sum);
  }

  /// Asks for the first indices that the sweep will want of a row. A CPU does not foresee the jump to them.
  SLUICE_INLINE void prefetch_row(int i) const {
    int first = 0;
    bool is_found = false;
    rows.for_each_partner([&](Phase phase) {
      is_found = is_found || pairs.sweep.partners[phase].cutoff > 0;
      if (!is_found) first += rounded_up(rows.count(i, phase), row_chunk);
    });
    rows.row(i).prefetch_from(first);
  }

 private:
  SLUICE_INLINE bool has_partners(int i) const {
    if (pairs.sweep.partners[Phase::phase1].cutoff > 0 && rows.count(i, Phase::phase1) > 0) return true;
    int wanted = 0;
    const auto count = [&](Phase phase) {
      if (pairs.sweep.partners[phase].cutoff > 0) wanted += rows.count(i, phase);
    };
    rows.for_each_partner(count, 1);
    return wanted > 0;
  }

  template <class Visit>
  SLUICE_INLINE void for_each_listed(const PlainRow<const std::byte>& row, int begin, int end, const Team& /*team*/,
                                     const Visit& visit) const {
    for (const int* next = row.indices + begin; next < row.indices + end; next += lanes<T>)
      visit(next, gather<T>(pairs.positions, [next](int lane) { return next[lane]; }));
  }

  /// Indices come from far-away memory. So they are loaded one turn ahead, and asked for two turns ahead.
  template <class Visit>
  SLUICE_INLINE void for_each_listed(const TiledRow<const std::byte>& row, int begin, int end, const Team& team,
                                     const Visit& visit) const {
    int left = (end - begin) / HalfChunk::size - team.member();
    if (left <= 0) return;
    const unsigned* half = row.half(begin / HalfChunk::size + team.member());
    const int layer = row.words_of_layer(row.is_wide), step = team.size() / 2 * layer;
    auto next = row.load(half);
    SLUICE_ROLLED
    do {
      const HalfChunk now = row.unpack(next);
      Quad<Real> records[HalfChunk::size];
      SLUICE_UNROLL
      for (int k = 0; k < HalfChunk::size; ++k) records[k] = positions[now.indices[k]];
      left -= team.size();
      half += on_gpu ? step : left % 2 != 0 ? 1 : layer - 1;
      next = row.load(half);
      SLUICE_UNROLL
      for (int k = 3; k < 6; ++k) prefetch(half + k * row.plane);
      SLUICE_UNROLL
      for (int k = 0; k < HalfChunk::size; ++k) visit(now.indices + k, records[k]);
    } while (left > 0);
  }
};

/// Runs a ListLoop on the threads of a CPU.
template <class Sweep>
struct PlainLoop {
  ListLoop<Sweep> loop;
  IndexRange places;

  SLUICE_INLINE void operator()(int place) const {
    constexpr int ahead = 3;
    if (loop.chosen != nullptr && place + ahead < places.end) loop.prefetch_row(loop.particle_at(place + ahead));
    const int i = loop.particle_at(place);
    loop.pairs.sweep.finish(i, loop.sum_row(i, {}));
  }
};

/// Runs a ListLoop on teams of GPU threads.
template <class Sweep>
struct TeamLoop {
  ListLoop<Sweep> loop;

  SLUICE_INLINE void operator()(int place, const Team& team) const {
    const int i = loop.particle_at(place);
    const auto sum = loop.sum_row(i, team);
    if (team.leads()) loop.pairs.sweep.finish(i, sum);
  }
};

/// Finds the neighbours in the cells, with one GPU thread for each particle.
template <class Sweep>
struct CellLoop {
  PairMaker<Sweep> pairs;
  CellLookup cells;
  PerPhase<bool> is_partner;

  SLUICE_INLINE void operator()(int i) const {
    const auto own = load_constant(pairs.positions + i);
    const auto receiver = pairs.sweep.receiver(i, own.w);
    typename PairMaker<Sweep>::Sum sum{};
    SLUICE_ROLLED
    for (int p = 0; p < phase_count; ++p) {
      if (!is_partner.values[p]) continue;
      const auto partner = pairs.sweep.partners.values[p];
      cells.for_each_neighbour(i, static_cast<Phase>(p), [&](int j) {
        pairs.sweep.add(sum, receiver, partner,
                        pairs(i, own.xyz(), &j, load_constant(pairs.positions + j), partner.cutoff));
      });
    }
    pairs.sweep.finish(i, sum);
  }
};

}  // namespace detail
}  // namespace sluice
