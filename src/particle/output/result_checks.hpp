#pragma once

#include <optional>
#include <string>
#include <vector>

#include "particle/container.hpp"

namespace sluice {

/// A PARTICLE entry of RESULT DESCRIPTION.
struct ParticleCheck {
  int identifier = 0;
  std::string quantity;
  double expected = 0, tolerance = 0;
  std::string label;
  input::Origin origin;
};

void declare(input::Keys& keys, ParticleCheck& check);

/// Collective. The value that each check asks for; nothing where the particle or its state does not exist.
std::vector<std::optional<double>> find_results(const ParticleContainer& particles,
                                                const std::vector<ParticleCheck>& checks);

}  // namespace sluice
