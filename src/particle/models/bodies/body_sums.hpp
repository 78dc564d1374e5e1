#pragma once

// Sums over the particles of each body, whose bits depend on neither threads nor ranks.

#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/team.hpp"
#include "particle/views.hpp"

namespace sluice::rigid {

/// What a particle adds, in units in which it is not much larger than 1.
struct Terms {
  Vec3d first, second;
};

struct BodySums {
  ExactSum first[3], second[3];
  std::int64_t terms_out_of_range;

  /// NaN if a term was out of range. It leaves the sums at zero.
  SLUICE_INLINE Terms take() {
    const double sound = terms_out_of_range == 0 ? 1 : std::numeric_limits<double>::quiet_NaN();
    Terms total;
    for (int axis = 0; axis < 3; ++axis) {
      total.first[axis] = sound * first[axis].value();
      total.second[axis] = sound * second[axis].value();
    }
    *this = {};
    return total;
  }
};

namespace detail {

/// Atomics on one body wait for each other. So a team sums a run of neighbouring particles by itself.
template <class TermsOf>
struct SumByBody {
  static constexpr int team_size = on_gpu ? Team::largest : 1, run_length = on_gpu ? 4 * team_size : 256;

  TermsOf terms_of;
  ConstScalarView index;
  BodySums* sums;
  IndexRange particles;

  SLUICE_INLINE void operator()(int thread) const {
    const Team team(thread, team_size);
    const int begin = particles.begin + thread / team_size * run_length,
              end = at_most(begin + run_length, particles.end);
    BodySums own{};
    int body = static_cast<int>(index(begin));
    for (int i = begin + team.member(); i < end; i += team_size) {
      if (static_cast<int>(index(i)) != body) {
        flush(own, sums[body]);
        own = {};
        body = static_cast<int>(index(i));
      }
      const Terms terms = terms_of(i, body);
      SLUICE_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        add(own.first[axis], terms.first[axis], own);
        add(own.second[axis], terms.second[axis], own);
      }
    }
    if (team.any(body != team.from(body, 0))) return flush(own, sums[body]);
    own = team.sum_of<std::int64_t>(own);
    if (team.leads()) flush(own, sums[body]);
  }

  static SLUICE_INLINE void add(ExactSum& sum, double term, BodySums& all) {
    if (std::abs(term) < ExactSum::largest_term) {
      sum.add(term);
    } else {
      ++all.terms_out_of_range;
    }
  }

  static SLUICE_INLINE void flush(const BodySums& own, BodySums& shared) {
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      add_atomically(shared.first[axis], own.first[axis]);
      add_atomically(shared.second[axis], own.second[axis]);
    }
    if (own.terms_out_of_range != 0) add_atomically(shared.terms_out_of_range, own.terms_out_of_range);
  }
};

}  // namespace detail

/// Collective. Sums `terms_of(particle, body)` into `words`, which hold a BodySums at zero for each body. Returns those
/// on the device, where the caller must take them all.
template <class TermsOf>
BodySums* sum_by_body(const char* label, const ParticleContainer& particles, DualArray<std::int64_t>& words,
                      const TermsOf& terms_of) {
  using Sum = detail::SumByBody<TermsOf>;
  const auto sums = [&words] { return reinterpret_cast<BodySums*>(words.write(MemorySpace::Device)); };
  const IndexRange range = particles.range_of(Phase::rigid);
  for_each(label, {0, (range.size() + Sum::run_length - 1) / Sum::run_length * Sum::team_size},
           Sum{terms_of, read<State::body_index>(particles), sums(), range});
  mpi::combine(words, mpi::Combine::Sum);
  return sums();
}

}  // namespace sluice::rigid
