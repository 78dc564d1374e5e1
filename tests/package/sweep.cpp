// Another project that runs a sweep of its own on the neighbour loop: each of 100 particles in a row counts the others.

#include <algorithm>

#include "particle/search/neighbour_loop.hpp"
#include "particle/views.hpp"

using namespace sluice;

struct Count {
  using Real = double;
  template <class T>
  struct Sum {
    T neighbours;
  };
  struct Partner {
    Real cutoff;
  };

  PerPhase<Partner> partners;
  ScalarView result;

  SLUICE_INLINE int receiver(int i, Real /*w*/) const { return i; }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, int /*i*/, const Partner& /*partner*/, const Pair<T>& pair) const {
    sum.neighbours += pair.masked(broadcast<T>(1));
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    result(i) = total(sum.neighbours);
  }
};

int main() {
  constexpr int count = 100;
  constexpr double reach = 2.5;
  const Runtime runtime;
  ParticleContainer particles;
  particles.add_states(Phase::phase1, {State::position, State::density});
  particles.resize(count);
  for (int i = 0; i < count; ++i) {
    particles.identifiers().write()[i] = i;
    store(particles.get_ptr_to_state_writable(State::position), i, {i + 0.5, 0, 0});
  }

  const Domain domain({{0, -1, -1}, {count, 1, 1}, -1, {-1, -1, -1}, {1, 0, 0}, {}}, reach);
  Partnerships partnerships;
  partnerships[Phase::phase1][Phase::phase1] = true;
  NeighbourList list(domain, reach, partnerships);
  list.build(particles);

  Neighbourhood<double> neighbourhood(list, domain, reach);
  neighbourhood.positions.resize(count);
  for (int i = 0; i < count; ++i) {
    const Vec3d x = neighbourhood.frame.encode(load(particles.get_ptr_to_state(State::position), i));
    neighbourhood.positions.write()[i] = {x.x, x.y, x.z, 0};
  }
  Count sweep{{}, write<State::density>(particles)};
  sweep.partners[Phase::phase1].cutoff = reach / neighbourhood.unit;
  sum_over_neighbours("user::count", neighbourhood, Phase::phase1, sweep);
  const double* found = particles.get_ptr_to_state(State::density);
  return std::count(found, found + count, 4.0) == count ? 0 : 1;
}
