#include "core/runtime.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/kokkos.hpp"
#include "core/ledger.hpp"
#include "core/log.hpp"
#include "core/parallel/layout.hpp"
#include "core/parallel/mpi.hpp"
#include "core/system/gpu.hpp"
#include "core/text.hpp"

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace sluice {
namespace {

constexpr bool has_threads = !std::is_same_v<HostExecution, SerialIfBuilt>;

RankRequest own_request(int threads, const Gpu& gpu) {
  const char* from_environment = std::getenv("OMP_NUM_THREADS");
  if (threads == 0 && from_environment != nullptr) threads = static_cast<int>(std::strtol(from_environment, {}, 10));
  RankRequest request{allowed_cores(), threads, gpu.fingerprint};
#ifdef KOKKOS_ENABLE_OPENMP
  // If it pins threads, OpenMP has already narrowed this one's mask to the first place.
  request.pins_threads = omp_get_proc_bind() != omp_proc_bind_false;
  for (int place = 0; request.pins_threads && place < omp_get_num_places(); ++place) {
    std::vector<int> cores(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cores.data());
    for (const int core : cores) request.cores[core % request.cores.size()] = true;
  }
#endif
  return request;
}

void set_memory_budgets(const std::vector<RankRequest>& ranks, const Gpu& gpu) {
  constexpr double usable = 0.95;  // the rest is for libraries and for the driver's own rounding
  MemoryLedger& ledger = memory_ledger();
  ledger.host_budget =
      usable * std::min(available_host_bytes() / static_cast<double>(ranks.size()), address_space_bytes());
  if (!gpu.name.empty()) ledger.device_budget = usable * gpu.free_bytes / ranks_on_gpu(ranks, gpu.fingerprint);
}

std::string counted(int count, const char* thing) { return text(count, ' ', thing, count == 1 ? "" : "s"); }

std::string describe_layout(const std::vector<RankRequest>& ranks, const Gpu& gpu) {
  using mpi::Combine;
  const auto earlier_ranks = std::vector(ranks.begin(), ranks.begin() + mpi::rank_on_node());
  const int nodes = mpi::combined(earlier_ranks.empty() ? 1 : 0, Combine::Sum);
  const int gpus = mpi::combined(ranks_on_gpu(earlier_ranks, gpu.fingerprint) == 0 ? 1 : 0, Combine::Sum);
  const int fewest = mpi::combined(host_thread_count(), Combine::Min);
  const int most = mpi::combined(host_thread_count(), Combine::Max);
  std::string words =
      text(backend_name(), ", ", counted(mpi::size(), "rank"), " x ", fewest < most ? text(fewest, " to ") : "",
           counted(most, "thread"), " on ", counted(nodes, "node"));
  if (gpu.name.empty()) return words;
  words += text(", ", counted(gpus, "GPU"), " (", gpu.name, ')');
  if (mpi::size() == 1) return words;
  return words + (mpi::takes_device_buffers() ? ", messages from the device" : ", messages through the host");
}

}  // namespace

Runtime::Runtime(int threads) {
  Gpu gpu;
  mpi::together([&] { gpu = open_gpu(mpi::rank_on_node()); });
  const std::vector<RankRequest> ranks = mpi::gather(std::vector{own_request(threads, gpu)}, mpi::Among::Node);
  const CoreSet job_cores = allowed_cores(mpi::is_launched() ? getppid() : 0);
  const Layout layout = lay_out(ranks, {job_cores, group_limits().cores, has_threads});
  std::istringstream warnings(mpi::first_text(joined(layout.warnings, "\n")));
  for (std::string warning; std::getline(warnings, warning);) log::warning(warning);
  if (threads > 1 && !has_threads) log::warning("--threads has no effect: this build runs one thread on the host");

  set_memory_budgets(ranks, gpu);
  initialise_kokkos(layout.threads[mpi::rank_on_node()], gpu.number);
  gpu_number_ = gpu.number;
  layout_ = describe_layout(ranks, gpu);
}

Runtime::~Runtime() { Kokkos::finalize(); }

}  // namespace sluice
