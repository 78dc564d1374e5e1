#include "particle/extent.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/pack.hpp"
#include "particle/views.hpp"

namespace sluice {

Box find_occupied_box(const ParticleContainer& particles) {
  const auto position = read<State::position>(particles);
  std::array<double, 6> bounds = find_largest<6, double>(
      "particle::extent", {0, particles.size()}, KOKKOS_LAMBDA(int i, double* largest) {
        for (int axis = 0; axis < 3; ++axis) {
          largest[axis] = at_least(largest[axis], position(i, axis));
          largest[3 + axis] = at_least(largest[3 + axis], -position(i, axis));
        }
      });
  mpi::combine(std::span<double>(bounds), mpi::Combine::Max);
  const Box box{-1 * load(bounds.data(), 1), load(bounds.data(), 0)};
  return box.overlaps(box) ? box : Box{{}, {}};
}

}  // namespace sluice
