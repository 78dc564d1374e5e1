#include "particle/models/fluid/sweeps/internal_energy.hpp"

#include "core/loops.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"

namespace sluice::sph {

void add_compression_energy(const ParticleContainer& particles, Phase fluid, const EquationOfState law,
                            DualArray<double>& energies) {
  const QuantityReader mass(particles, fluid, {State::mass});
  const auto density = read<State::density>(particles);
  const auto energy = write(energies);
  for_each(
      "sph::internal_energy", particles.range_of(fluid),
      KOKKOS_LAMBDA(int i) { energy(i) += mass(i) * law.internal_energy(density(i)); });
}

}  // namespace sluice::sph
