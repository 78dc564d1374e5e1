#pragma once

#include "core/loops.hpp"
#include "core/memory/maxima.hpp"
#include "core/simd/team.hpp"

namespace sluice {
namespace detail {

/// A team finds the maxima of a stretch by itself, so that few threads meet at the shared ones.
template <class Values, class Body>
struct RaiseMaxima {
  static constexpr int team_size = on_gpu ? Team::largest : 1;

  Body body;
  Values* shared;
  IndexRange range;
  int stretch, used;

  SLUICE_INLINE void operator()(int thread) const {
    const Team team(thread, team_size);
    const int begin = range.begin + thread / team_size * stretch, end = begin + at_most(stretch, range.end - begin);
    Values own = Values::at_start();
    for (int i = begin + team.member(); i < end; i += team_size) body(i, own.largest);
    for (int k = 0; k < used; ++k) {
      if (!team.any(own.largest[k] > Values::lowest)) continue;
      const auto largest = team.largest_of(own.largest[k]);
      if (team.member() == k % team_size) own.largest[k] = largest;
    }
    for (int k = team.member(); k < used; k += team_size) raise_to(&shared->largest[k], own.largest[k]);
  }
};

template <class Values>
struct RestartMaxima {
  Values* values;

  SLUICE_INLINE void operator()(int /*only*/) const { *values = Values::at_start(); }
};

}  // namespace detail

template <unsigned count, class T>
template <class Body>
void Maxima<count, T>::raise(const char* label, IndexRange range, const Body& body, int used) {
  using Raise = detail::RaiseMaxima<Values, Body>;
  constexpr int most_teams = on_gpu ? 4096 : 512;
  const int stretch = (range.size() / (most_teams * Raise::team_size) + 1) * Raise::team_size;
  for_each(label, {0, (range.size() + stretch - 1) / stretch * Raise::team_size},
           Raise{body, on_device(), range, stretch, used});
}

template <unsigned count, class T>
typename Maxima<count, T>::Values Maxima<count, T>::take() {
  const Values values = values_.get();
  for_each("core::maxima::restart", {0, 1}, detail::RestartMaxima<Values>{on_device()});
  return values;
}

}  // namespace sluice
