#pragma once

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/selection.hpp"

namespace sluice {

template <class Belongs>
std::vector<int> Selection::fill(const char* label, int count, int list_count, const Belongs& belongs,
                                 DualArray<int>& indices) {
  const int chunk = on_gpu && count < 1 << 16 ? 4 : 32;  // a small case waits for one thread
  const int chunks = count / chunk + 1;
  const IndexRange tasks{0, chunks * list_count};
  offsets_.resize_for_overwrite(tasks.end + 1);
  int* offset = offsets_.overwrite(MemorySpace::Device);
  for_each(
      label, {0, tasks.end + 1}, KOKKOS_LAMBDA(int task) {
        const int list = task / chunks, begin = task % chunks * chunk;
        int found = 0;
        for (int i = begin; i < begin + chunk && i < count && list < list_count; ++i) found += belongs(i, list) ? 1 : 0;
        offset[task] = found;
      });
  exclusive_scan(offsets_);

  std::vector<int> starts;
  for (int first = 0; first <= list_count; first += Starts::most) {
    const int batch = std::min(Starts::most, list_count + 1 - first);
    Starts* found = starts_.pointer();
    for_each(label, {0, batch}, KOKKOS_LAMBDA(int k) { found->values[k] = offset[(first + k) * chunks]; });
    const Starts on_host = starts_.get();
    starts.insert(starts.end(), on_host.values, on_host.values + batch);
  }

  indices.resize_for_overwrite(starts.back());
  int* index = indices.overwrite(MemorySpace::Device);
  for_each(
      label, tasks, KOKKOS_LAMBDA(int task) {
        for (int i = task % chunks * chunk, next = offset[task]; next < offset[task + 1]; ++i) {
          if (belongs(i, task / chunks)) index[next++] = i;
        }
      });
  return starts;
}

}  // namespace sluice
