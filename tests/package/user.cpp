// Another project that uses the container through find_package(sluice), without including Kokkos.

#include "core/memory/array_operations.hpp"
#include "core/runtime.hpp"
#include "particle/container.hpp"

int main() {
  using sluice::State;
  const sluice::Runtime runtime;
  sluice::ParticleContainer particles;
  particles.add_states(sluice::Phase::phase1, {State::density});
  particles.resize(3);
  sluice::fill(particles.array(State::density), 1000.0);
  return particles.get_ptr_to_state(State::density)[2] == 1000.0 ? 0 : 1;
}
