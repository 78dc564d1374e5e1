#include "core/parallel/mpi.hpp"

#include <mpi.h>
#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <thread>

#include "core/backend.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/parallel/gather_plan.hpp"
#include "core/timers.hpp"

namespace sluice::mpi {
namespace {

struct World {
  int rank = 0, size = 1, rank_on_node = 0;
  MPI_Comm node = MPI_COMM_NULL, letters = MPI_COMM_NULL, failure = MPI_COMM_NULL;
  int delivery_round = 0;
  double waiting_seconds = 0;
} world;

struct Waiting {
  Stopwatch watch;
  ~Waiting() { world.waiting_seconds += watch.seconds(); }
};

template <class T>
MPI_Datatype type_of() {
  if constexpr (std::is_same_v<T, int>) return MPI_INT;
  if constexpr (std::is_same_v<T, std::int64_t>) return MPI_INT64_T;
  if constexpr (std::is_same_v<T, std::uint64_t>) return MPI_UINT64_T;
  return MPI_DOUBLE;
}

int count_of(std::size_t items) {
  if (items > INT_MAX) throw RunError("a message between two ranks is too long for MPI; use more ranks");
  return static_cast<int>(items);
}

std::optional<bool> switch_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == 0 ? std::nullopt : std::optional(std::string_view(value) == "1");
}

bool is_complete(MPI_Request& request) {
  int complete = 0;
  MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
  return complete != 0;
}

bool completes_within(MPI_Request& request, double seconds) {
  for (const Stopwatch watch; !is_complete(request); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    if (watch.seconds() > seconds) return false;
  }
  return true;
}

}  // namespace

Session::Session() {
  if (!is_launched()) return;
  int thread_support = 0, is_running = 0;
  MPI_Initialized(&is_running);  // as by mpi4py
  has_started_mpi_ = is_running == 0;
  if (has_started_mpi_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_support);
  MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world.size);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &world.node);
  MPI_Comm_rank(world.node, &world.rank_on_node);
  MPI_Comm_dup(MPI_COMM_WORLD, &world.letters);
  MPI_Comm_dup(MPI_COMM_WORLD, &world.failure);
  if (!is_root()) log::silence();
}

Session::~Session() {
  int has_ended = 0;
  if (has_started_mpi_) MPI_Finalized(&has_ended);
  if (has_started_mpi_ && has_ended == 0) MPI_Finalize();
}

int rank() { return world.rank; }
int size() { return world.size; }
int rank_on_node() { return world.rank_on_node; }
double waiting_seconds() { return world.waiting_seconds; }

bool is_launched() {
  // Slurm's own variables are no sign: the shell of an interactive job has them too, and no PMI to start MPI with.
  constexpr std::array marks{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK",   "PMI_RANK",   "PMI_FD", "PMI_PORT",
                             "MV2_COMM_WORLD_SIZE",  "PALS_RANKID", "ALPS_APP_PE"};
  static const bool launched =
      switch_in_environment("SLUICE_MPI").value_or(std::ranges::any_of(marks, [](const char* name) {
        return std::getenv(name);
      }));
  return launched;
}

bool takes_device_buffers() {
  if (const auto asked = switch_in_environment("SLUICE_GPU_AWARE_MPI")) return *asked;
#ifdef MPICH_VERSION
  if (const auto enabled = switch_in_environment("MPICH_GPU_SUPPORT_ENABLED")) return *enabled;
#endif
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  if (backend_name() == "Cuda") return is_launched() && MPIX_Query_cuda_support() == 1;
#endif
#if defined(MPIX_ROCM_AWARE_SUPPORT) && MPIX_ROCM_AWARE_SUPPORT
  if (backend_name() == "HIP") return is_launched() && MPIX_Query_rocm_support() == 1;
#endif
  return false;
}

template <class T>
void combine(std::span<T> values, Combine how) {
  if (size() == 1) return;
  const Waiting waiting;
  const std::array operations{MPI_SUM, MPI_MIN, MPI_MAX};
  MPI_Allreduce(MPI_IN_PLACE, values.data(), count_of(values.size()), type_of<T>(), operations[static_cast<int>(how)],
                MPI_COMM_WORLD);
}

template void combine(std::span<int>, Combine);
template void combine(std::span<std::int64_t>, Combine);
template void combine(std::span<std::uint64_t>, Combine);
template void combine(std::span<double>, Combine);

void barrier() {
  const Waiting waiting;
  if (size() > 1) MPI_Barrier(MPI_COMM_WORLD);
}

std::vector<std::byte> gather_bytes(std::span<const std::byte> own, Among among) {
  if (size() == 1) return {own.begin(), own.end()};
  const Waiting waiting;
  MPI_Comm group = among == Among::Node ? world.node : MPI_COMM_WORLD;
  int members = 0, member = 0;
  MPI_Comm_size(group, &members);
  MPI_Comm_rank(group, &member);
  const std::int64_t own_size = std::ssize(own);
  std::vector<std::int64_t> sizes(members);
  MPI_Allgather(&own_size, 1, MPI_INT64_T, sizes.data(), 1, MPI_INT64_T, group);
  std::vector<std::byte> all(std::reduce(sizes.begin(), sizes.end()));
  for (const GatherWindow& window : plan_gather(sizes)) {
    MPI_Allgatherv(own.data(), window.counts[member], MPI_BYTE, all.data() + window.begin, window.counts.data(),
                   window.starts.data(), MPI_BYTE, group);
    own = own.subspan(window.counts[member]);
  }
  return all;
}

std::string first_text(std::string own) {
  const int speaker = combined(own.empty() ? size() : rank(), Combine::Min);
  if (size() == 1 || speaker == size()) return own;
  int length = count_of(own.size());
  MPI_Bcast(&length, 1, MPI_INT, speaker, MPI_COMM_WORLD);
  own.resize(length);
  MPI_Bcast(own.data(), length, MPI_CHAR, speaker, MPI_COMM_WORLD);
  return own;
}

void together(const std::function<void()>& action) {
  std::string input_error, run_error;
  try {
    action();
  } catch (const InputError& error) {
    input_error = error.what();
  } catch (const RunError& error) {
    run_error = error.what();
  }
  if (const std::string message = first_text(input_error); !message.empty()) throw InputError(message);
  if (const std::string message = first_text(run_error); !message.empty()) throw RunError(message);
}

std::map<int, std::vector<int>> deliver(const std::map<int, std::vector<int>>& letters) {
  if (size() == 1) return letters;
  const Waiting waiting;
  const int tag = world.delivery_round ^= 1;  // a fast rank may be one round ahead
  std::vector<MPI_Request> sends;
  for (const auto& [to_rank, numbers] : letters) {
    MPI_Issend(numbers.data(), count_of(numbers.size()), MPI_INT, to_rank, tag, world.letters, &sends.emplace_back());
  }
  std::map<int, std::vector<int>> received;
  MPI_Request all_delivered = MPI_REQUEST_NULL;
  for (int own_delivered = 0; own_delivered == 0 || !is_complete(all_delivered);) {
    int has_letter = 0;
    MPI_Status letter;
    MPI_Iprobe(MPI_ANY_SOURCE, tag, world.letters, &has_letter, &letter);
    if (has_letter != 0) {
      int count = 0;
      MPI_Get_count(&letter, MPI_INT, &count);
      std::vector<int>& numbers = received[letter.MPI_SOURCE] = std::vector<int>(count);
      MPI_Recv(numbers.data(), count, MPI_INT, letter.MPI_SOURCE, tag, world.letters, MPI_STATUS_IGNORE);
    }
    if (own_delivered != 0) continue;
    MPI_Testall(count_of(sends.size()), sends.data(), &own_delivered, MPI_STATUSES_IGNORE);
    if (own_delivered != 0) MPI_Ibarrier(world.letters, &all_delivered);
  }
  return received;
}

struct Messages::Requests : std::vector<MPI_Request> {};

Messages::Messages() : requests_(std::make_unique<Requests>()) {}
Messages::~Messages() = default;

void Messages::send(std::span<const std::uint64_t> words, int to_rank, int channel) {
  MPI_Isend(words.data(), count_of(words.size()), MPI_UINT64_T, to_rank, channel, MPI_COMM_WORLD,
            &requests_->emplace_back());
}

void Messages::receive(std::span<std::uint64_t> words, int from_rank, int channel) {
  MPI_Irecv(words.data(), count_of(words.size()), MPI_UINT64_T, from_rank, channel, MPI_COMM_WORLD,
            &requests_->emplace_back());
}

bool Messages::are_complete() {
  int complete = 1;
  if (!requests_->empty()) MPI_Testall(count_of(requests_->size()), requests_->data(), &complete, MPI_STATUSES_IGNORE);
  if (complete != 0) requests_->clear();
  return complete != 0;
}

void Messages::wait() {
  if (requests_->empty()) return;
  const Waiting waiting;
  MPI_Waitall(count_of(requests_->size()), requests_->data(), MPI_STATUSES_IGNORE);
  requests_->clear();
}

// The ranks that have not failed wait for something else, so nothing here may count on them.
void report_failure(const std::string& message, int exit_status) {
  constexpr double patience = 1.5;
  MPI_Request all_failed = MPI_REQUEST_NULL;
  if (size() > 1) MPI_Ibarrier(world.failure, &all_failed);
  if (size() > 1 && !completes_within(all_failed, patience)) {
    // The lowest of the failed ranks speaks: each tells those above it to keep quiet.
    std::vector<MPI_Request> notices(size());
    for (int above = rank() + 1; above < size(); ++above)
      MPI_Isend(nullptr, 0, MPI_BYTE, above, 0, world.failure, &notices[above]);
    if (!completes_within(all_failed, patience / 3)) {
      int is_hushed = 0;
      MPI_Iprobe(MPI_ANY_SOURCE, 0, world.failure, &is_hushed, MPI_STATUS_IGNORE);
      if (is_hushed != 0) std::this_thread::sleep_for(std::chrono::seconds(10));
      log::error(message);
      MPI_Abort(MPI_COMM_WORLD, exit_status);
    }
  }
  if (is_root()) log::error(message);
}

}  // namespace sluice::mpi
