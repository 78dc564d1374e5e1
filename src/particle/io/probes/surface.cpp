#include "particle/io/probes/surface.hpp"

#include "core/geometry/filled_volume.hpp"
#include "core/loops.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace detail {

struct Sample {
  Vec3d position;
  double value;
};

/// It leaves no copy of a state on the host.
void append_samples(const Scene& scene, Phase phase, const std::optional<Quantity>& field, std::vector<Sample>& all) {
  const IndexRange range = scene.particles.range_of(phase);
  const bool has_field = field && field->is_in(scene.particles, phase);
  const QuantityReader value = has_field ? QuantityReader(scene.particles, phase, *field) : QuantityReader();
  const auto position = read<State::position>(scene.particles);
  const Domain domain = scene.domain;
  DualArray<Sample> samples("surface::samples", range.size());
  const auto sample = overwrite(samples);
  for_each(
      "surface::sample", range,
      KOKKOS_LAMBDA(int i) { sample(i - range.begin) = {domain.wrapped(load(position, i)), value(i)}; });
  all.resize(all.size() + samples.size());
  samples.copy_to_host(samples.indices(), all.data() + (all.size() - samples.size()));
}

}  // namespace detail

SurfaceMesh find_surface(const Scene& scene, const std::vector<Phase>& phases, const Box& region,
                         const std::optional<Quantity>& field) {
  const TimedRegion timer("output::surface");
  std::vector<detail::Sample> samples;
  for (const Phase phase : phases) detail::append_samples(scene, phase, field, samples);
  std::erase_if(samples, [&](const detail::Sample& sample) { return !region.contains(sample.position); });
  double largest = 0;
  for (const detail::Sample& sample : samples) largest = std::max(largest, std::abs(sample.value));

  const LatticeDefaults& lattice = scene.matter.lattice.value();
  const Box occupied = find_occupied_box(scene.particles);
  const Vec3d is_flat = thinnest_directions(occupied, 3 - lattice.dimension);
  FilledVolume volume(lattice.spacing, convert<bool>(is_flat), occupied.centre(),
                      mpi::combined(largest, mpi::Combine::Max));
  for (const detail::Sample& sample : samples) volume.add(sample.position, sample.value);
  if (mpi::size() == 1) return volume.surface();
  const std::vector<FilledVolume::Block> blocks = mpi::gather(volume.take_blocks());
  if (!mpi::is_root()) return {};
  for (const FilledVolume::Block& block : blocks) volume.add(block);
  return volume.surface();
}

}  // namespace sluice
