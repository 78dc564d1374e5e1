#pragma once

#include "core/loops.hpp"
#include "particle/quantity.hpp"
#include "particle/search/neighbourhood.hpp"
#include "particle/views.hpp"

namespace sluice {

/// Prepares a sweep over these phases, which ascend. It records each particle's position, with a scalar state in `w`,
/// and sends the records to the ranks that need them.
template <class Real>
void record_positions(Neighbourhood<Real>& neighbourhood, const ParticleContainer& particles,
                      const std::vector<Phase>& phases, State scalar) {
  neighbourhood.list.halo().finish();
  neighbourhood.positions.resize_for_overwrite(neighbourhood.list.record_count());
  const auto record = overwrite(neighbourhood.positions);
  const auto position = read<State::position>(particles);
  const auto frame = neighbourhood.frame;
  for (const Phase phase : phases) {
    const QuantityReader value(particles, phase, {scalar});
    for_each(
        "search::records::position", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          const Vec3<Real> x = frame.encode(load(position, i));
          record(i) = {x.x, x.y, x.z, static_cast<Real>(value(i))};
        });
  }
  neighbourhood.list.halo().start(phases, {&neighbourhood.positions});
}

}  // namespace sluice
