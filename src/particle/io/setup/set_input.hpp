#pragma once

#include "particle/engine/model_input.hpp"
#include "particle/engine/models.hpp"

namespace sluice {

/// All keys that concern one set.
struct SetInput {
  MatterInput& matter;
  ParticleInput& input;  ///< which the matter keeps
  const std::vector<std::unique_ptr<ModelInput>>& other_models;

  /// The restart may be null.
  Models make_models(std::uint32_t seed, const Restart* restart) const {
    Models models(matter.make(seed, restart));
    models.add(matter.make_companion(restart));
    for (const std::unique_ptr<ModelInput>& other : other_models)
      models.add(other->make(input, models.properties(), restart));
    return models;
  }
};

}  // namespace sluice
