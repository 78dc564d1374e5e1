#include "particle/search/work_samples.hpp"

#include "core/loops.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

/// The work is measured in pairs of a fluid particle. A wall particle takes part in fewer sweeps, and is not
/// integrated.
SLUICE_INLINE float work_of_particle(Phase phase, int neighbours) {
  return phase == Phase::boundary ? 8 + 0.5F * static_cast<float>(neighbours) : 20 + static_cast<float>(neighbours);
}

/// `sample_of(i)` runs on the device. Which particle of each stretch is taken looks random, so that no lattice aliases.
template <class SampleOf>
void append_samples(std::vector<WorkSample>& all, IndexRange range, const SampleOf& sample_of,
                    int most = std::clamp((1 << 17) / mpi::size(), 512, 2048)) {
  const int count = std::min(most, range.size());
  if (count == 0) return;
  DualArray<WorkSample> samples("decomposition::samples", count);
  const auto sample = overwrite(samples);
  for_each(
      "decomposition::sample", {0, count}, KOKKOS_LAMBDA(int k) {
        const long begin = long{k} * range.size() / count, length = (k + 1L) * range.size() / count - begin;
        const std::uint32_t scrambled = static_cast<std::uint32_t>(k) * 2654435769U;
        sample(k) = sample_of(range.begin + static_cast<int>(begin + (scrambled * length >> 32)));
        sample(k).w *= static_cast<float>(length);
      });
  all.insert(all.end(), samples.read(), samples.read() + count);
}

}  // namespace detail

std::vector<WorkSample> sample_particles(const ParticleContainer& particles, State position,
                                         const FixedPointFrame& frame) {
  const ConstVectorView positions = read_vectors(particles, position);
  const auto phase = read(particles.phases());
  std::vector<WorkSample> samples;
  detail::append_samples(
      samples, {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const Vec3<float> x = frame.encode(load(positions, i));
        return WorkSample{x.x, x.y, x.z, detail::work_of_particle(phase(i), 0)};
      });
  return samples;
}

std::vector<WorkSample> sample_entries(const CellTable& cells, int owned_count, int most) {
  const CellEntries entries = cells.entries();
  std::vector<WorkSample> samples;
  const auto sample_of = KOKKOS_LAMBDA(int i) {
    WorkSample sample = entries.of_particle(i);
    sample.w = 1;
    return sample;
  };
  detail::append_samples(samples, {0, owned_count}, sample_of, most);
  return samples;
}

std::vector<WorkSample> sample_work(const CellTable& cells, const Partnerships& partnerships) {
  const CellLookup lookup = cells.lookup();
  std::vector<WorkSample> samples;
  for (const Phase phase : all_phases) {
    const PerPhase<bool> is_partner = partnerships[phase];
    detail::append_samples(
        samples, cells.receivers(phase).all, KOKKOS_LAMBDA(int i) {
          WorkSample sample = lookup.entries.of_particle(i);
          int neighbours = 0;
          for (int p = 0; p < phase_count; ++p) {
            if (is_partner.values[p]) neighbours += lookup.count_neighbours(i, static_cast<Phase>(p));
          }
          sample.w = detail::work_of_particle(phase, neighbours);
          return sample;
        });
  }
  return samples;
}

}  // namespace sluice
