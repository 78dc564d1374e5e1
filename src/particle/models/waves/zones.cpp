#include "particle/models/waves/zones.hpp"

#include "core/loops.hpp"
#include "core/simd/pack.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::waves {

void declare(input::Keys& keys, Zone& zone) {
  keys.remember(zone.origin);
  keys.add("FROM", zone.from, "A point of the plane at which the drag begins.").required();
  keys.add("TO", zone.to, "The point straight behind it from which on the drag is full, usually on the wall.")
      .required();
  keys.add("RATE", zone.rate,
           "The full drag per velocity. Default: it suits waves that are as long as the zone, or shorter.")
      .above(0);
  keys.then([&zone] {
    if (zone.from == zone.to) zone.origin.fail("TO", "the zone has no length");
  });
}

void add_drag(ParticleContainer& particles, Phase fluid, const Zone& zone, const Domain& domain,
              const ForceStage& stage) {
  const Vec3d from = zone.from, way = zone.to - from, per_length = 1 / dot(way, way) * way;
  const double rate = zone.rate.value(), time_step = stage.time_step;
  const auto position = read<State::position>(particles);
  const auto velocity = write<State::velocity>(particles);
  const LateAcceleration accelerate(particles, stage);
  for_each(
      "waves::zone", particles.range_of(fluid), KOKKOS_LAMBDA(int i) {
        const double share = at_most(dot(domain.wrapped(load(position, i)) - from, per_length), 1.0),
                     drag = rate * share * share;
        if (share > 0) accelerate(i, fluid, -drag / (1 + drag * time_step) * load(velocity, i));
      });
}

}  // namespace sluice::waves
