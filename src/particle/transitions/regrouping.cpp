#include "particle/transitions/regrouping.hpp"

#include "core/memory/selection_kernels.hpp"
#include "core/memory/views.hpp"

namespace sluice {

void Regrouping::run(ParticleContainer& particles) {
  const auto phase = read(particles.phases());
  selection_.fill(
      "transitions::regroup", particles.size(), particles.phase_limit(),
      KOKKOS_LAMBDA(int i, int list) { return static_cast<int>(phase(i)) == list; }, order_);
  particles.regroup(order_);
}

}  // namespace sluice
