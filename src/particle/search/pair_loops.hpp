#pragma once

// How the pairs of a sweep are dealt to SIMD lanes or GPU threads. neighbour_loop.hpp is the way in.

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

  /// Lanes beyond the cutoff or the end of the row must add nothing: pass one factor of every term through here.
  SLUICE_INLINE T masked(T value) const { return only_where(is_neighbour, value); }
};

namespace detail {

template <class Sweep>
concept IsLarge = Sweep::is_large;

template <class Sweep>
struct PairMaker {
  using Real = typename Sweep::Real;
  using T = Pack<Real>;
  using Sum = typename Sweep::template Sum<T>;

  Sweep sweep;
  Frame<Real> frame;
  const Quad<Real>* positions;

  SLUICE_INLINE Pair<T> operator()(const Vec3<Real>& own, const int* neighbours, int lanes_in_use, Real cutoff) const {
    constexpr Real coincident = std::is_same_v<Real, float> ? 1e-20 : 1e-60;
    Pair<T> pair;
    pair.neighbours = neighbours;
    const Quad<T> record = pair.load(positions);
    const Vec3<T> d = pair.offset = frame.offset(own, record.xyz());
    pair.w = record.w;
    pair.distance_squared = coincident + d.x * d.x + d.y * d.y + d.z * d.z;
    pair.inverse_distance = inverse_root(pair.distance_squared);
    pair.distance = pair.distance_squared * pair.inverse_distance;
    pair.is_neighbour = both(pair.distance_squared < cutoff * cutoff, first_lanes<T>(lanes_in_use));
    return pair;
  }
};

/// Takes the neighbours from lists.
template <class Sweep>
struct ListLoop {
  using Real = typename Sweep::Real;
  using Sum = typename PairMaker<Sweep>::Sum;

  PairMaker<Sweep> pairs;
  RowLayout<const int> rows;
  const int* chosen;  ///< the particle at each place of the loop; null if places are indices

  SLUICE_INLINE int particle_at(int place) const { return chosen != nullptr ? chosen[place] : place; }

  SLUICE_INLINE bool has_partners(int i) const {
    if (pairs.sweep.partners[Phase::phase1].cutoff > 0 && rows.count(i, Phase::phase1) > 0) return true;
    int wanted = 0;
    const auto count = [&](Phase phase) {
      if (pairs.sweep.partners[phase].cutoff > 0) wanted += rows.count(i, phase);
    };
    rows.for_each_partner(count, 1);
    return wanted > 0;
  }

  /// The sum over the row of i, or on a GPU over the share of one member of the team.
  SLUICE_INLINE Sum sum_row(int i, int member) const {
    Sum sum{};
    const Quad<Real> own = load_constant(pairs.positions + i);
    const auto receiver = pairs.sweep.receiver(i, own.w);
    const IndexGroup* next = rows.first_group(i);
    const auto add_phase = [&](Phase phase) SLUICE_INLINE_LAMBDA {
      const auto partner = pairs.sweep.partners[phase];
      const int count = rows.count(i, phase);
      if ((phase == Phase::phase1 || count > 0) && partner.cutoff > 0) {
        for_each_listed(next, count, member, [&](const int* neighbours, int lanes_in_use) SLUICE_INLINE_LAMBDA {
          pairs.sweep.add(sum, receiver, partner, pairs(own.xyz(), neighbours, lanes_in_use, partner.cutoff));
        });
      }
      next += rounded_up(count, row_chunk) / group_size * interleaved_rows;
    };
    // In code of its own, the constants of the commonest partner need no registers. A copy for each phase is slower.
    constexpr bool has_own_code = !IsLarge<Sweep>;
    if constexpr (has_own_code) add_phase(Phase::phase1);
    rows.for_each_partner(add_phase, has_own_code ? 1 : 0);
    return sum;
  }

  SLUICE_INLINE void operator()(int place) const {
    const int i = particle_at(place);
    pairs.sweep.finish(i, has_partners(i) ? sum_row(i, 0) : Sum{});
  }

 private:
  template <class Visit>
  static SLUICE_INLINE void for_each_listed(const IndexGroup* group, int count, int member, const Visit& visit) {
    if constexpr (team_size == 1) {
      for (int left = count; left > 0; left -= group_size, ++group) {
        for (int k = 0; k < group_size; k += lanes<Pack<Real>>) visit(group->index + k, left - k);
      }
    } else {
      // Indices come from far-away memory. They are fetched two chunks ahead, since the compiler delays them by one.
      struct Chunk {
        int index[groups_per_chunk];
      } next{}, after_next{};
      const auto fetch = [&](Chunk& chunk) {
        SLUICE_UNROLL
        for (int k = 0; k < groups_per_chunk; ++k)
          chunk.index[k] = load_once(group[k * interleaved_rows].index + member);
        group += groups_per_chunk * interleaved_rows;
      };
      int left = count - member;
      if (left > 0) fetch(next);
      if (left > row_chunk) fetch(after_next);
      SLUICE_ROLLED
      for (; left > 0; left -= row_chunk) {
        const Chunk chunk = next;
        next = after_next;
        if (left > 2 * row_chunk) fetch(after_next);
        SLUICE_UNROLL
        for (int k = 0; k < groups_per_chunk; ++k) visit(chunk.index + k, left - k * group_size);
      }
    }
  }
};

/// Runs a ListLoop on teams of GPU threads. Members read neighbours that lie side by side in memory, which makes their
/// gathers a third cheaper. A team does its particles one after the other, and then each member finishes one of them.
template <class Sweep>
struct TeamLoop {
  using Real = typename Sweep::Real;
  using Sum = typename PairMaker<Sweep>::Sum;
  static constexpr int teams_per_block = 32, block_size = teams_per_block * team_size;

  ListLoop<Sweep> loop;
  IndexRange places;
  int particles_per_team;  ///< at most `team_size`

  /// Threads must be numbered from zero, so that teams do not straddle warps.
  int thread_count() const { return ((places.size() - 1) / (teams_per_block * particles_per_team) + 1) * block_size; }

  SLUICE_INLINE void operator()(int thread) const {
    const auto number = static_cast<unsigned>(thread);
    const int member = number % team_size;
    const int first =
        places.begin + number / block_size * teams_per_block * particles_per_team + number % block_size / team_size;
    const int own_place = first + member * teams_per_block;
    const bool has_particle = member < particles_per_team && own_place < places.end;
    const int i = has_particle ? loop.particle_at(own_place) : 0;
    const unsigned busy = vote_in_warp(has_particle && loop.has_partners(i));
    if (has_particle && member > 0 && busy != 0) {  // later turns then start at once
      SLUICE_UNROLL
      for (int k = 0; k < 2 * groups_per_chunk; ++k) prefetch(loop.rows.first_group(i) + k * interleaved_rows);
    }
    Sum own{};
    SLUICE_ROLLED
    for (int turn = 0; turn < team_size; ++turn) {
      constexpr unsigned first_members = 0x11111111;
      if ((busy & first_members << turn) == 0) continue;
      const bool is_busy = (busy >> (number % 32 - member + turn) & 1) != 0;
      const Sum sum =
          over_team(is_busy ? loop.sum_row(loop.particle_at(first + turn * teams_per_block), member) : Sum{});
      if (turn == member) own = sum;
    }
    if (has_particle) loop.pairs.sweep.finish(i, own);
  }

 private:
  static SLUICE_INLINE Sum over_team(const Sum& share) {
    struct Numbers {
      Real values[sizeof(Sum) / sizeof(Real)];
    } sum = bit_cast<Numbers>(share);
    SLUICE_UNROLL
    for (Real& value : sum.values) {
      SLUICE_UNROLL
      for (int bit = 1; bit < team_size; bit *= 2) value += from_partner_thread(value, bit);
    }
    return bit_cast<Sum>(sum);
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
        pairs.sweep.add(sum, receiver, partner, pairs(own.xyz(), &j, 1, partner.cutoff));
      });
    }
    pairs.sweep.finish(i, sum);
  }
};

}  // namespace detail
}  // namespace sluice
