#include "particle/engine/features.hpp"

#include <algorithm>

namespace sluice {

std::vector<Feature> engine_features(const ParticleInput& input) {
  const char* const separate_sets = "separate sets";
  const input::Origin& origin = input.dynamic.origin;
  return {{.name = "mesh walls",
           .used_at = used_if(input.has_mesh_walls(), input.place_of_mesh_walls()),
           .traits = {trait::keeps_contacts}},
          {.name = "a coupled solid",
           .used_at = used_if(input.is_coupled, origin.of("PARTICLE_WALL_SOURCE")),
           .traits = {"mesh walls", trait::keeps_contacts},
           .exclusions = {{separate_sets, "the solid takes its steps between those of one set, or of a slurry"}}},
          {.name = "several sets",
           .used_at = used_if(input.has_other_sets && !input.is_slurry, origin.of("INTERACTION")),
           .traits = {separate_sets}}};
}

std::vector<Feature> features_of_set(const ParticleInput& input, const Models& models) {
  std::vector<Feature> features = models.needs().features;
  std::ranges::copy(engine_features(input), std::back_inserter(features));
  return features;
}

Feature streaming_feature() {
  return {
      .name = "streaming",
      .exclusions = {
          {trait::sums_over_set, "a step then sums over all particles, and a slab holds only some"},
          {trait::changes_particles, "slabs last only as long as no particle comes, goes or changes its phase"},
          {trait::keeps_contacts, "contacts are kept by particle from step to step, and a slab keeps nothing"},
          {trait::calls_program, "the script is shown all particles at once"},
          {trait::names_particles, "a failure is reported by the particle's identifier, which a slab does not have"},
          {"several sets", "a set looks into the cells of another, and those of a streamed set stay on the host"}}};
}

}  // namespace sluice
