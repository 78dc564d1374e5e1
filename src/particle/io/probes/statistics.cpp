#include "particle/io/probes/statistics.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/parallel/combined_arrays.hpp"
#include "particle/extent.hpp"
#include "particle/io/probes/watched.hpp"

namespace sluice {
namespace detail {

/// The sums of mass, and of mass times the first and the second power of the difference from a centre.
std::array<double, 3> sum_moments(const Scene& scene, const ProbeSettings& probe, const std::vector<Phase>& phases,
                                  const Quantity& field, double centre) {
  std::vector<std::array<double, 3>> terms;
  for (const Phase phase : phases) {
    const Watched watched(scene, probe.region, phase);
    const QuantityReader value(scene.particles, phase, field);
    const auto body = KOKKOS_LAMBDA(int i, double* sums) {
      if (!watched.includes(i)) return;
      const double difference = value(i) - centre;
      sums[0] += watched.mass(i);
      sums[1] += watched.mass(i) * difference;
      sums[2] += watched.mass(i) * difference * difference;
    };
    terms.push_back(sum_up<3>("probes::moments", scene.particles.range_of(phase), body));
  }
  return summed_over_ranks(terms);
}

std::array<double, 2> find_range(const Scene& scene, const ProbeSettings& probe, const std::vector<Phase>& phases,
                                 const Quantity& field) {
  std::array extremes{-HUGE_VAL, -HUGE_VAL};
  for (const Phase phase : phases) {
    const Watched watched(scene, probe.region, phase);
    const QuantityReader value(scene.particles, phase, field);
    const auto body = KOKKOS_LAMBDA(int i, double* largest) {
      if (!watched.includes(i)) return;
      largest[0] = at_least(largest[0], -value(i));
      largest[1] = at_least(largest[1], value(i));
    };
    const std::array<double, 2> own = find_largest<2, double>("probes::range", scene.particles.range_of(phase), body);
    extremes = {std::max(extremes[0], own[0]), std::max(extremes[1], own[1])};
  }
  mpi::combine(std::span<double>(extremes), mpi::Combine::Max);
  return {-extremes[0], extremes[1]};
}

/// Cubes that are aligned with the origin. If a splash makes them too many, distant ones share a counter.
struct SampleCells {
  static constexpr std::uint64_t most = (1 << 22) - 3;  // a prime

  double edge;
  Vec3d first;
  Vec3<std::uint64_t> counts;

  SampleCells(const Box& box, double cell_edge) : edge(cell_edge) {
    for (int axis = 0; axis < 3; ++axis) {
      first[axis] = std::floor(box.lower[axis] / edge);
      counts[axis] = static_cast<std::uint64_t>(std::floor(box.upper[axis] / edge) - first[axis]) + 1;
    }
  }

  std::size_t size() const {
    const Vec3d sides = convert<double>(counts);
    return static_cast<std::size_t>(std::min<double>(sides.x * sides.y * sides.z, most));
  }

  SLUICE_INLINE std::uint64_t operator()(const Vec3d& x) const {
    std::uint64_t number = 0;
    for (int axis = 0; axis < 3; ++axis)
      number = number * counts[axis] + static_cast<std::uint64_t>(std::floor(x[axis] / edge) - first[axis]);
    return number % most;
  }
};

/// For each cell, how many particles it has, and how many of them are of the probe's phase.
void count_by_cell(const Scene& scene, const ProbeSettings& probe, DualArray<int>& counts) {
  constexpr double usual_edge = 5;
  Box box = find_occupied_box(scene.particles);
  for (int axis = 0; axis < 3; ++axis) {
    if (!scene.domain.periodic[axis]) continue;
    box.lower[axis] = scene.domain.lower[axis];
    box.upper[axis] = scene.domain.upper[axis];
  }
  if (!box.overlaps(probe.region)) return;
  const SampleCells cell_of(box.within(probe.region), probe.cell.value_or(usual_edge * scene.matter.size));
  counts.resize_for_overwrite(cell_of.size());
  clear_on_device(counts);
  int* count = counts.write(MemorySpace::Device);
  for (const Phase phase : scene.input.dynamic.phases()) {
    if (!is_bulk(phase)) continue;
    const Watched watched(scene, probe.region, phase);
    const bool is_marked = phase == probe.phase;
    for_each(
        "probes::mixing", scene.particles.range_of(phase), KOKKOS_LAMBDA(int i) {
          if (!watched.includes(i)) return;
          const std::uint64_t cell = cell_of(watched.position(i));
          Kokkos::atomic_add(&count[2 * cell], 1);
          if (is_marked) Kokkos::atomic_add(&count[2 * cell + 1], 1);
        });
  }
  mpi::combine(counts, mpi::Combine::Sum);
}

/// Pearson's chi-squared of the counts is their total if no cell has both kinds, and one less than the number of cells
/// for a random mixture. Lacey's index (1954) runs from 0 to 1 between the two.
std::optional<double> find_lacey_index(const Scene& scene, const ProbeSettings& probe) {
  DualArray<int> counts("probes::mixing", 0, 2);
  count_by_cell(scene, probe, counts);
  const int* count = counts.read(MemorySpace::Device);
  const auto body = KOKKOS_LAMBDA(int cell, double* sums) {
    const double all = count[2L * cell], marked = count[2L * cell + 1];
    if (all == 0) return;
    sums[0] += 1;
    sums[1] += all;
    sums[2] += marked;
    sums[3] += marked * marked / all;
  };
  const auto [cells, all, marked, squares] = sum_up<4>("probes::mixing", counts.indices(), body);
  if (marked == 0 || marked == all) return std::nullopt;
  const double share = marked / all, chi_squared = (squares - share * marked) / (share * (1 - share));
  return (all - chi_squared) / (all - (cells - 1));
}

}  // namespace detail

CsvRow find_statistics(const Scene& scene, const ProbeSettings& probe, const Quantity& field) {
  std::vector<Phase> phases = probe.phases_among(scene.input.dynamic.phases());
  std::erase_if(phases, [&](Phase phase) { return !field.is_in(scene.particles, phase); });
  const std::array<double, 3> about_zero = detail::sum_moments(scene, probe, phases, field, 0);
  if (about_zero[0] == 0) return CsvRow(4);
  // A second pass, since a small variance would be lost beside the square of a large mean.
  const double mean = about_zero[1] / about_zero[0];
  const double variance = detail::sum_moments(scene, probe, phases, field, mean)[2] / about_zero[0];
  const auto [least, greatest] = detail::find_range(scene, probe, phases, field);
  return {mean, variance, least, greatest};
}

std::optional<double> find_mixing_index(const Scene& scene, const ProbeSettings& probe) {
  if (probe.fields.empty()) return detail::find_lacey_index(scene, probe);
  const CsvRow found = find_statistics(scene, probe, probe.fields.front());
  constexpr double overshoot = 0.01;
  if (!found[0]) return std::nullopt;
  if (*found[2] < -overshoot || *found[3] > 1 + overshoot) {
    probe.origin.warn("FIELD", "is no fraction from 0 to 1, so the index stays empty; STATISTICS gives its variance");
    return std::nullopt;
  }
  const double when_apart = *found[0] * (1 - *found[0]);
  return when_apart > 0 ? std::optional(1 - *found[1] / when_apart) : std::nullopt;
}

}  // namespace sluice
