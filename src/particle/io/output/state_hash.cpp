#include "particle/io/output/state_hash.hpp"

#include <numeric>

#include "core/parallel/mpi.hpp"
#include "core/random.hpp"

namespace sluice {
namespace {

std::uint64_t hash_of_block(const ParticleContainer& particles, Phase phase, IndexRange range) {
  std::vector<std::uint64_t> hashes(range.size()), words;
  particles.identifiers().copy_to_host(range, hashes.data());
  for (std::uint64_t& hash : hashes) hash = mix(mix(0, hash), static_cast<std::uint64_t>(phase));
  for (const StateInfo& info : particles.state_table()) {
    if (!is_solution(info.kind) || !particles.carries(phase, info.state)) continue;
    words.resize(hashes.size() * info.dimension);
    particles.array(info.state).copy_to_host(range, words.data());
    const std::uint64_t* word = words.data();
    for (std::uint64_t& hash : hashes) {
      for (int k = 0; k < info.dimension; ++k) hash = mix(hash, *word++);
    }
  }
  return std::reduce(hashes.begin(), hashes.end());
}

}  // namespace

std::uint64_t state_hash(const ParticleContainer& particles) {
  constexpr int block = 1 << 16;  // so that the host needs no copy of all states
  std::uint64_t sum = 0;
  for (const Phase phase : all_phases) {
    const IndexRange range = particles.range_of(phase);
    for (int begin = range.begin; begin < range.end; begin += block)
      sum += hash_of_block(particles, phase, {begin, std::min(begin + block, range.end)});
  }
  return mpi::combined(sum, mpi::Combine::Sum);
}

}  // namespace sluice
