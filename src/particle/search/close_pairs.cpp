#include "particle/search/close_pairs.hpp"

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice {

CloseParticles find_close_particles(const ParticleContainer& particles, const CellTable& cells, Phase phase,
                                    Phase partner, double distance) {
  const CellLookup lookup = cells.lookup(cells.grid().unit - distance);
  const IndexRange range = particles.range_of(phase);
  const auto identifier = read(particles.identifiers());
  const auto position = read<State::position>(particles);
  const auto count = KOKKOS_LAMBDA(int i, double* sum) { *sum += lookup.count_neighbours(i, partner) > 0 ? 1 : 0; };
  CloseParticles close;
  close.count = std::lround(mpi::combined(sum_up<1>("search::close::count", range, count)[0], mpi::Combine::Sum));
  if (close.count == 0) return close;

  const auto find_first = KOKKOS_LAMBDA(int i, Identifier* negated) {
    if (lookup.count_neighbours(i, partner) > 0) *negated = at_least(*negated, -identifier(i));
  };
  const Identifier first = close.first =
      -mpi::combined(find_largest<1, Identifier>("search::close::first", range, find_first)[0], mpi::Combine::Max);
  const auto locate = KOKKOS_LAMBDA(int i, double* sum) {
    for (int axis = 0; axis < 3 && identifier(i) == first; ++axis) sum[axis] += position(i, axis);
  };
  std::array<double, 3> place = sum_up<3>("search::close::locate", range, locate);
  mpi::combine(std::span<double>(place), mpi::Combine::Sum);
  close.position = load(place.data(), 0);
  return close;
}

}  // namespace sluice
