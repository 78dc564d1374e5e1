#pragma once

#include "core/input/keys.hpp"
#include "particle/container.hpp"
#include "particle/domain.hpp"
#include "particle/stepping/force_stage.hpp"

namespace sluice::waves {

/// An entry of ABSORBING ZONES: a drag that grows with the square of the way from one plane to another.
struct Zone {
  Vec3d from, to;
  std::optional<double> rate;
  input::Origin origin;
};

void declare(input::Keys& keys, Zone& zone);

void add_drag(ParticleContainer& particles, Phase fluid, const Zone& zone, const Domain& domain,
              const ForceStage& stage);

}  // namespace sluice::waves
