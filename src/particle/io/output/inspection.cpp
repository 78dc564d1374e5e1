#include "particle/io/output/inspection.hpp"

#include <iomanip>

#include "core/backend.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "particle/engine/memory_estimate.hpp"
#include "particle/io/setup/population.hpp"

namespace sluice {
namespace {

void print_step_limits(const ParticleSet& set) {
  std::vector<std::string> limits;
  for (const StepLimit& limit : set.models().step_limits({.acceleration = norm(set.input().dynamic.gravity)})) {
    if (std::isfinite(limit.step)) limits.push_back(text(limit.cause, ' ', std::setprecision(3), limit.step));
  }
  if (!limits.empty()) log::info("limits:    " + joined(limits));
}

void print_memory(const ParticleSet& set) {
  PerPhase<double> counts;
  for (const Phase phase : set.input().dynamic.phases())
    counts[phase] = mpi::combined<double>(set.particles().range_of(phase).size(), mpi::Combine::Sum) / mpi::size();
  const MemoryEstimate estimate = estimate_memory(counts, set.particles(), set.input(), set.models());
  const double room = room_for_kernels() + (backend_is_gpu() ? 0 : static_cast<double>(memory_ledger().host_bytes));
  log::info(text("memory:    about ", byte_size(estimate.usual),
                 set.models().interact() ? ", at least " + byte_size(estimate.least) : "",
                 backend_is_gpu() ? " on the GPU" : "", mpi::size() > 1 ? " for each rank; " : "; ", byte_size(room),
                 " is available"));
}

void print_overlaps(const ParticleSet& set) {
  if (!mpi::is_root()) return;
  const std::vector<std::string> overlaps =
      make_geometry(set.input(), set.models().properties(), set.walls()).describe_overlaps();
  log::info("overlaps:  " + (overlaps.empty() ? "none between shapes" : joined(overlaps, "\n           ")));
}

}  // namespace

void describe_start(ParticleSet& set) {
  print_step_limits(set);
  print_memory(set);
  print_overlaps(set);
  set.models().matter().inspect(set);
}

}  // namespace sluice
