#include "particle/setup/physics.hpp"

namespace sluice {

Physics::Physics(const ParticleInput& input, std::uint32_t seed, const std::optional<dem::Extent>& extent) {
  if (input.dynamic.interaction == InteractionType::Sph) sph.emplace(input);
  if (input.dynamic.interaction == InteractionType::Dem) dem.emplace(input, seed, extent);
}

std::optional<double> Physics::stable_step(double acceleration, double speed) const {
  if (sph) return sph->stable_step(acceleration, speed);
  return dem ? std::optional(std::min(dem->critical_step(), step_on_walls)) : std::nullopt;
}

void Physics::add_states(ParticleContainer& particles) const {
  if (sph) sph->add_states(particles);
  if (dem) dem->add_states(particles);
}

}  // namespace sluice
