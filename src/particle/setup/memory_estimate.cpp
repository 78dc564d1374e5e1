#include "particle/setup/memory_estimate.hpp"

#include <climits>

#include "core/parallel/mpi.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

/// The sites, the cell table and two records.
double search_bytes(const DynamicSettings& dynamic) {
  if (dynamic.interaction == InteractionType::None) return 0;
  return 16 + 4 + 2 * (dynamic.precision == Precision::Mixed ? 16 : 32);
}

/// In a dense bed of similar grains, with the arrays for sorting.
double bytes_of_contacts(const dem::Settings& settings) {
  constexpr double listed = 11, touching = 5, work_bytes = 210;
  const int histories =
      int{settings.has_friction} + int{settings.rolling_law == dem::RollingLaw::Coulomb} + int{settings.adheres()};
  return work_bytes + listed * (sizeof(int) + histories * sizeof(dem::Spring)) +
         touching * histories * sizeof(ContactRecord);
}

}  // namespace

MemoryEstimate estimate_memory(const PerPhase<double>& counts, const ParticleContainer& particles,
                               const DynamicSettings& dynamic, const Physics& physics) {
  const auto& sph = physics.sph;
  const double least = total(counts) * (static_cast<double>(particles.bytes_per_particle()) + search_bytes(dynamic));
  if (physics.dem) return {least, least + total(counts) * bytes_of_contacts(physics.dem->settings())};
  if (!sph || dynamic.search == SearchMode::Cells) return {least, least};
  constexpr double work_bytes = 130, ball[] = {2, std::numbers::pi, 4 * std::numbers::pi / 3};
  constexpr double longest_to_mean = 1.2, share_at_wall = 0.45, padding = 20;
  const int dimension = sph->settings().dimension;
  const double radius = (1 + ListPlan::usual_skin) * sph->reach() / sph->settings().spacing;
  const double row = longest_to_mean * ball[dimension - 1] * std::pow(radius, dimension);
  double indices = 0;
  for (const Phase phase : all_phases)
    indices += counts[phase] * ((is_mobile(phase) || sph->is_heated(phase) ? 1 : share_at_wall) * row + padding);
  const double thermal_records = !sph->settings().thermal.is_on() ? 0 : dynamic.precision == Precision::Mixed ? 32 : 64;
  return {least, least + thermal_records * total(counts) + work_bytes * total(counts) + sizeof(int) * indices};
}

void check_particles_fit(double count, const ParticleContainer& particles, const DynamicSettings& dynamic) {
  const double own_count = count / mpi::size();
  const auto check = [&](double bytes_each, double room, const char* memory) {
    if (own_count * bytes_each <= room) return;
    throw RunError(text("the case is too large: ", std::fixed, std::setprecision(0), count, " particles need at least ",
                        byte_size(own_count * bytes_each), " of ", memory, mpi::size() > 1 ? " on each rank" : "",
                        ", and ", byte_size(room), " is available; use a coarser spacing, or more nodes or GPUs"));
  };
  const auto state_bytes = static_cast<double>(particles.bytes_per_particle());
  const bool has_device = backend_is_gpu() || memory_ledger().checking;
  check(state_bytes + search_bytes(dynamic), room_for_kernels(), has_device ? "device memory" : "memory");
  constexpr double bytes_at_creation = 96;  // the states that start at zero are never made on the host
  if (has_device) check(bytes_at_creation, memory_ledger().host_budget, "host memory");

  constexpr int most_on_a_rank = INT_MAX / 4;
  if (own_count > most_on_a_rank)
    throw RunError(text("the case is too large: a rank can hold ", most_on_a_rank, " particles; use more ranks"));
}

}  // namespace sluice
