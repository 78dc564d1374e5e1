#pragma once

#include <numeric>

#include "core/memory/dual_array.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice {

/// A short list of each rank, and those of all ranks one after the other. With one rank it stays on the device.
template <class T>
class GatheredArray {
 public:
  explicit GatheredArray(const std::string& label) : own_(label + "::own"), all_(label + "::all") {}

  /// For a kernel to fill.
  T* overwrite_own(int size) {
    own_.resize_for_overwrite(size);
    return own_.overwrite(MemorySpace::Device);
  }

  /// Collective.
  const DualArray<T>& gather() {
    if (mpi::size() == 1) return own_;
    const std::vector<int> sizes = mpi::gather(std::vector{own_.indices().end});
    own_begin_ = std::reduce(sizes.begin(), sizes.begin() + mpi::rank());
    const T* own = own_.read();
    all_.assign(mpi::gather(std::vector<T>(own, own + own_.size())));
    return all_;
  }

  /// Where this rank's items are among the gathered ones.
  int own_begin() const { return own_begin_; }

 private:
  DualArray<T> own_, all_;
  int own_begin_ = 0;
};

}  // namespace sluice
