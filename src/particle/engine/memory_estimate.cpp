#include "particle/engine/memory_estimate.hpp"

#include <climits>

#include "core/backend.hpp"
#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "particle/engine/features.hpp"

namespace sluice {
namespace {

constexpr double vector_bytes = sizeof(Vec3d);
constexpr double cell_table_bytes = sizeof(CellEntry) + sizeof(int);
/// An unsorted and a sorted entry of the cell table, three indices, and one state on its way.
constexpr double sorting_bytes = 2 * sizeof(CellEntry) + 3 * sizeof(int) + vector_bytes;

/// For one particle, when the sweeps walk cells.
double least_bytes(const ParticleContainer& particles, const Models& models) {
  const auto states = static_cast<double>(particles.bytes_per_particle());
  return states + (models.interact() ? cell_table_bytes : 0) + models.needs().record_bytes;
}

constexpr double longest_to_mean = 1.2;

/// Zero for particles without a lattice, whose neighbours cannot be foreseen.
double longest_row(const Models& models) {
  constexpr double ball[] = {2, std::numbers::pi, 4 * std::numbers::pi / 3};
  const std::optional<LatticeDefaults>& lattice = models.properties().lattice;
  if (!lattice) return 0;
  const double radius = (1 + ListPlan::usual_skin) * models.needs().reach / lattice->spacing;
  return longest_to_mean * ball[lattice->dimension - 1] * std::pow(radius, lattice->dimension);
}

std::optional<std::string> obstacle_to_streaming(const ParticleInput& input, const Models& models) {
  if (!models.interact()) return "only particles with neighbour lists are streamed";
  if (input.dynamic.search == SearchMode::Lists) return "streaming cannot have NEIGHBOUR_SEARCH: Lists";
  return obstacle_to(streaming_feature(), features_of_set(input, models));
}

/// When regions are drawn anew, most particles of a rank may leave and as many arrive, all through messages.
double safe_bytes(double own_count, const ParticleContainer& particles, const Models& models) {
  return (mpi::size() > 1 ? 3 : 1.04) * own_count * least_bytes(particles, models);
}

}  // namespace

MemoryEstimate estimate_memory(const PerPhase<double>& counts, const ParticleContainer& particles,
                               const ParticleInput& input, const Models& models) {
  const Needs& needs = models.needs();
  const double least = total(counts) * least_bytes(particles, models) + counts[Phase::pd] * needs.bond_bytes;
  if (needs.remembers_pairs) return {least, least + total(counts) * needs.pair_bytes};
  if (!models.interact() || input.dynamic.search == SearchMode::Cells) return {least, least};

  // Measured on the dam break: the work arrays of sorting, and how much of a wall's surroundings is fluid.
  constexpr double work_bytes = 55, share_at_wall = 0.45;
  // On a CPU every row is as long as the longest. On a GPU it has the mean length, and an index takes three bytes.
  const double row = backend_is_gpu() ? longest_row(models) / longest_to_mean : longest_row(models);
  const double padding = backend_is_gpu() ? 10 : 20, index_bytes = backend_is_gpu() ? 3 : sizeof(int);
  double indices = 0;
  for (const Phase phase : all_phases) {
    const bool has_full_rows = is_mobile(phase) || needs.partnerships[phase][phase];
    const bool has_rows = std::ranges::count(needs.partnerships[phase].values, true) > 0;
    indices += counts[phase] * ((has_full_rows ? 1 : has_rows ? share_at_wall : 0) * row + padding);
  }
  return {least, least + work_bytes * total(counts) + index_bytes * indices};
}

void check_particles_fit(double count, const ParticleContainer& particles, const ParticleInput& input,
                         const Models& models) {
  const double own_count = count / mpi::size();
  const auto check = [&](double bytes_each, double room, const char* memory,
                         const std::optional<std::string>& obstacle = {}) {
    if (own_count * bytes_each <= room) return;
    throw RunError(text("the case is too large: ", std::fixed, std::setprecision(0), count, " particles need at least ",
                        byte_size(own_count * bytes_each), " of ", memory, mpi::size() > 1 ? " on each rank" : "",
                        ", and ", byte_size(room), " is available", obstacle ? text(" (", *obstacle, ')') : "",
                        "; use a coarser spacing, or more nodes or GPUs"));
  };
  const double least = least_bytes(particles, models), host_room = memory_ledger().host_budget;
  const std::optional<std::string> obstacle = obstacle_to_streaming(input, models);
  if (!has_device()) {
    check(least, room_for_kernels(), "memory");
  } else if (!obstacle && own_count * least > room_for_kernels()) {
    check(2 * static_cast<double>(particles.bytes_per_particle()) + sorting_bytes, host_room, "host memory");
  } else {
    constexpr double bytes_at_creation = 96;  // the states that start at zero are never made on the host
    check(least, room_for_kernels(), "device memory", obstacle);
    check(bytes_at_creation, host_room, "host memory");
  }

  constexpr int most_on_a_rank = INT_MAX / 4;
  if (own_count > most_on_a_rank)
    throw RunError(text("the case is too large: a rank can hold ", most_on_a_rank, " particles; use more ranks"));
}

bool choose_streaming(const ParticleContainer& particles, const ParticleInput& input, const Models& models) {
  if (!has_device()) return false;
  const double own_count = mpi::combined<double>(particles.size(), mpi::Combine::Sum) / mpi::size();
  const double needed = safe_bytes(own_count, particles, models);
  const double room = mpi::combined(room_for_kernels(), mpi::Combine::Min);
  const bool streams = needed > room && !obstacle_to_streaming(input, models);
  log::info(text("states:    ", streams ? "streamed from the host" : "on the device",
                 "; without lists they need about ", byte_size(needed), " of device memory, and ", byte_size(room),
                 " is available"));
  return streams;
}

SlabCost estimate_slab_cost(const ParticleContainer& particles, const ParticleInput& input, const Models& models) {
  constexpr double for_compression = 1.25, padding = 32;
  const auto phases = static_cast<int>(input.dynamic.phases().size());
  const bool has_list_positions = particles.stores(State::position_at_list_build);
  return {static_cast<double>(particles.bytes_per_particle()) + (has_list_positions ? 0 : vector_bytes) +
              (input.measures_forces() ? 1.125 * vector_bytes : 0),
          sorting_bytes + models.needs().record_bytes,
          backend_is_gpu()
              ? 0
              : phases * static_cast<double>(sizeof(int)) * (for_compression * longest_row(models) + phases * padding),
          phases};
}

}  // namespace sluice
