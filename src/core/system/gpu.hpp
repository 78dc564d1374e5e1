#pragma once

// What needs the GPU's own runtime, because Kokkos does not offer it or answers by aborting.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace sluice {

struct Gpu {
  int number = 0;
  std::string name;
  std::size_t fingerprint = 0;  ///< the same for all processes that use this card
  double free_bytes = 0;
};

/// Takes the visible GPUs in turn. A missing or unfit GPU or driver is a RunError. Without a GPU backend the name is
/// empty.
Gpu open_gpu(int rank_on_node);

/// A GPU works on all three at once. Ordinary kernels are in the first.
enum class Queue : std::uint8_t { Work, Fetch, WriteBack };

/// A point in a queue of the device. The host can wait for it while later kernels run.
class DeviceMark {
 public:
  void set(Queue queue = Queue::Work);
  void wait() const;

  /// What is put into the queue from now on starts only once the mark is reached. The host does not wait.
  void hold(Queue queue) const;

 private:
  std::shared_ptr<void> event_;
};

}  // namespace sluice
