#pragma once

// All that sluice asks of MPI. A process that no launcher started never initialises it and is the only rank.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sluice::mpi {

class Session {
 public:
  Session();
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

 private:
  bool has_started_mpi_ = false;
};

int rank();
int size();
inline bool is_root() { return rank() == 0; }

/// Whether mpirun, srun or their like started this process.
bool is_launched();

/// The rank among those that share this machine.
int rank_on_node();

/// Whether buffers in the GPU's memory can be sent. SLUICE_GPU_AWARE_MPI=1 or 0 overrides what the library says.
bool takes_device_buffers();

/// How long this rank has waited for others so far.
double waiting_seconds();

// The following are collective: every rank must call them, in the same order.

enum class Combine : std::uint8_t { Sum, Min, Max };

/// For int, std::int64_t, std::uint64_t and double.
template <class T>
void combine(std::span<T> values, Combine how);

template <class T>
T combined(T value, Combine how) {
  combine(std::span<T>(&value, 1), how);
  return value;
}

inline bool on_any_rank(bool condition) { return combined(condition ? 1 : 0, Combine::Max) != 0; }

void barrier();

enum class Among : std::uint8_t { All, Node };

/// The bytes of all ranks, one after the other, on every rank.
std::vector<std::byte> gather_bytes(std::span<const std::byte> own, Among among);

template <class T>
std::vector<T> gather(const std::vector<T>& own, Among among = Among::All) {
  const std::vector<std::byte> bytes = gather_bytes(std::as_bytes(std::span(own)), among);
  const T* first = reinterpret_cast<const T*>(bytes.data());
  const std::size_t count = bytes.size() / sizeof(T);
  return {first, first + count};
}

/// The text of the lowest rank that has one, on every rank.
std::string first_text(std::string own);

/// Runs the action, which must not communicate. If it throws an InputError or a RunError on any rank, all throw that.
void together(const std::function<void()>& action);

/// The same for an action that only the first rank runs.
inline void on_root(const std::function<void()>& action) {
  together([&] {
    if (is_root()) action();
  });
}

/// Delivers a few numbers to some ranks, which need not expect them, and returns what this rank got from whom.
/// It is the non-blocking consensus of Hoefler, Siebert & Lumsdaine (2010), which involves no other rank.
std::map<int, std::vector<int>> deliver(const std::map<int, std::vector<int>>& letters);

/// Messages under way.
class Messages {
 public:
  Messages();
  ~Messages();

  void send(std::span<const std::uint64_t> words, int to_rank, int channel);
  void receive(std::span<std::uint64_t> words, int from_rank, int channel);
  void wait();

  /// Also moves them on: most libraries do that only inside their own calls.
  bool are_complete();

 private:
  struct Requests;
  std::unique_ptr<Requests> requests_;
};

/// Prints the error once, however many ranks call this. It returns if all do; otherwise it ends the whole run.
void report_failure(const std::string& message, int exit_status);

}  // namespace sluice::mpi
