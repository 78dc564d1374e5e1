#include "particle/setup/memory_estimate.hpp"

#include <climits>

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

constexpr double site_and_bucket_bytes = 16 + 4;

/// Points, three indices, a site, and one state on its way.
constexpr double sorting_bytes = 16 + 3 * 4 + 16 + 24;

double record_bytes(const DynamicSettings& dynamic, const sph::Model* model) {
  int records = 2;
  if (model != nullptr) {
    records += int{model->settings().transport != sph::Transport::None} + int{model->has_individual_sizes()} +
               (!model->mixture().diffusing().empty() ? 3
                : model->settings().thermal.is_on()   ? 2
                                                      : 0);
  }
  return records * (dynamic.precision == Precision::Mixed ? 16 : 32);
}

/// For one particle, when the sweeps walk cells.
double least_bytes(const ParticleContainer& particles, const DynamicSettings& dynamic, const Physics& physics) {
  const auto states = static_cast<double>(particles.bytes_per_particle());
  if (!physics.interacts()) return states;
  return states + site_and_bucket_bytes + record_bytes(dynamic, physics.sph ? &*physics.sph : nullptr);
}

double longest_row(const sph::Model& model) {
  constexpr double longest_to_mean = 1.2, ball[] = {2, std::numbers::pi, 4 * std::numbers::pi / 3};
  const int dimension = model.settings().dimension;
  const double radius = (1 + ListPlan::usual_skin) * model.reach() / model.settings().spacing;
  return longest_to_mean * ball[dimension - 1] * std::pow(radius, dimension);
}

/// In a dense bed of similar grains, with the arrays for sorting.
double bytes_of_contacts(const dem::Settings& settings) {
  constexpr double listed = 11, touching = 5, work_bytes = 210;
  const int histories =
      int{settings.has_friction} + int{settings.rolling_law == dem::RollingLaw::Coulomb} + int{settings.adheres()};
  return work_bytes + listed * (sizeof(int) + histories * sizeof(dem::Spring)) +
         touching * histories * sizeof(ContactRecord);
}

/// Null if there is none.
const char* obstacle_to_streaming(const ParticleInput& input, const Physics& physics) {
  if (!physics.sph) return "only SPH can be streamed from the host";
  if (input.has_mesh_walls()) return "mesh walls cannot be streamed from the host";
  if (input.dynamic.moves_bodies) return "rigid bodies cannot be streamed from the host";
  if (physics.sph->settings().phase_change.is_on()) return "phase change cannot be streamed from the host";
  if (!physics.sph->open_layers().empty()) return "open boundaries cannot be streamed from the host";
  if (physics.sph->mixture().count() > 0) return "species cannot be streamed from the host";
  if (physics.sph->is_incompressible()) return "PCISPH cannot be streamed from the host";
  if (input.dynamic.search == SearchMode::Lists) return "NEIGHBOUR_SEARCH: Lists cannot be streamed from the host";
  return nullptr;
}

/// When regions are drawn anew, most particles of a rank may leave and as many arrive, all through messages.
double safe_bytes(double own_count, const ParticleContainer& particles, const DynamicSettings& dynamic,
                  const Physics& physics) {
  return (mpi::size() > 1 ? 3 : 1.04) * own_count * least_bytes(particles, dynamic, physics);
}

}  // namespace

MemoryEstimate estimate_memory(const PerPhase<double>& counts, const ParticleContainer& particles,
                               const DynamicSettings& dynamic, const Physics& physics) {
  const auto& sph = physics.sph;
  const double least = total(counts) * least_bytes(particles, dynamic, physics);
  if (physics.dem) return {least, least + total(counts) * bytes_of_contacts(physics.dem->settings())};
  if (!sph || dynamic.search == SearchMode::Cells) return {least, least};
  constexpr double work_bytes = 130, share_at_wall = 0.45, padding = 20;
  double indices = 0;
  for (const Phase phase : all_phases)
    indices +=
        counts[phase] * ((is_mobile(phase) || sph->is_heated(phase) ? 1 : share_at_wall) * longest_row(*sph) + padding);
  return {least, least + work_bytes * total(counts) + sizeof(int) * indices};
}

void check_particles_fit(double count, const ParticleContainer& particles, const ParticleInput& input,
                         const Physics& physics) {
  const double own_count = count / mpi::size();
  const auto check = [&](double bytes_each, double room, const char* memory, const char* obstacle = nullptr) {
    if (own_count * bytes_each <= room) return;
    throw RunError(text("the case is too large: ", std::fixed, std::setprecision(0), count, " particles need at least ",
                        byte_size(own_count * bytes_each), " of ", memory, mpi::size() > 1 ? " on each rank" : "",
                        ", and ", byte_size(room), " is available",
                        obstacle != nullptr ? text(" (", obstacle, ')') : "",
                        "; use a coarser spacing, or more nodes or GPUs"));
  };
  const double least = least_bytes(particles, input.dynamic, physics), host_room = memory_ledger().host_budget;
  const char* obstacle = obstacle_to_streaming(input, physics);
  if (!has_device()) {
    check(least, room_for_kernels(), "memory");
  } else if (obstacle == nullptr && own_count * least > room_for_kernels()) {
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

bool choose_streaming(const ParticleContainer& particles, const ParticleInput& input, const Physics& physics) {
  if (!has_device()) return false;
  const double own_count = mpi::combined<double>(particles.size(), mpi::Combine::Sum) / mpi::size();
  const double needed = safe_bytes(own_count, particles, input.dynamic, physics);
  const double room = mpi::combined(room_for_kernels(), mpi::Combine::Min);
  const bool streams = needed > room && obstacle_to_streaming(input, physics) == nullptr;
  log::info(text("states:    ", streams ? "streamed from the host" : "on the device",
                 "; without lists they need about ", byte_size(needed), " of device memory, and ", byte_size(room),
                 " is available"));
  return streams;
}

SlabCost estimate_slab_cost(const ParticleContainer& particles, const ParticleInput& input, const sph::Model& model) {
  constexpr double vector_bytes = 24, for_compression = 1.25, padding = 32;
  const auto phases = static_cast<int>(model.phases().size());
  const bool has_sites = particles.stores(State::position_at_list_build);
  return {static_cast<double>(particles.bytes_per_particle()) + (has_sites ? 0 : vector_bytes) +
              (input.measures_forces() ? 1.125 * vector_bytes : 0),
          sorting_bytes + record_bytes(input.dynamic, &model),
          backend_is_gpu()
              ? 0
              : phases * static_cast<double>(sizeof(int)) * (for_compression * longest_row(model) + phases * padding),
          phases};
}

}  // namespace sluice
