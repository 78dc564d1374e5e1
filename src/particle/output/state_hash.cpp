#include "particle/output/state_hash.hpp"

#include <bit>

namespace sluice {
namespace {

/// The finaliser of SplitMix64 (Steele, Lea & Flood 2014), applied to the running hash and one more word.
std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) + 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
  return hash ^ hash >> 31;
}

}  // namespace

std::uint64_t state_hash(const ParticleContainer& particles) {
  const Identifier* identifiers = particles.identifiers().read();
  std::uint64_t sum = 0;
  for (const Phase phase : all_phases) {
    std::vector<std::pair<const double*, long>> states;
    for (const StateInfo& info : state_table) {
      if (info.kind != StateKind::bookkeeping && particles.carries(phase, info.state)) {
        states.emplace_back(particles.get_ptr_to_state(info.state), info.dimension);
      }
    }
    const IndexRange range = particles.range_of(phase);
    for (long i = range.begin; i < range.end; ++i) {
      std::uint64_t hash = mix(mix(0, identifiers[i]), static_cast<std::uint64_t>(phase));
      for (const auto& [values, dimension] : states) {
        for (long k = i * dimension; k < (i + 1) * dimension; ++k)
          hash = mix(hash, std::bit_cast<std::uint64_t>(values[k]));
      }
      sum += hash;
    }
  }
  return sum;
}

}  // namespace sluice
