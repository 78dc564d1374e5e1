#pragma once

// Asks the GPU's driver what Kokkos does not tell, or tells by aborting.

#include <cstddef>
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

}  // namespace sluice
