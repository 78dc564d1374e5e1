#pragma once

#include <vector>

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"

namespace sluice {

/// Fills `indices` with several lists, one after the other. List k holds in ascending order the i below `count` for
/// which `belongs(i, k)` is true on the device. Returns where each list begins, and last where the last one ends.
template <class Belongs>
std::vector<int> select_lists(const char* label, int count, int list_count, const Belongs& belongs,
                              DualArray<int>& indices, DualArray<int>& work) {
  constexpr int chunk = 32;
  const int chunks = count / chunk + 1;
  const IndexRange tasks{0, chunks * list_count};
  work.resize_for_overwrite(tasks.end + 1);
  int* offset = work.overwrite(MemorySpace::Device);
  for_each(
      label, {0, tasks.end + 1}, KOKKOS_LAMBDA(int task) {
        const int list = task / chunks, begin = task % chunks * chunk;
        int found = 0;
        for (int i = begin; i < begin + chunk && i < count && list < list_count; ++i) found += belongs(i, list) ? 1 : 0;
        offset[task] = found;
      });
  exclusive_scan(work);

  indices.resize_for_overwrite(list_count + 1);
  int* start = indices.overwrite(MemorySpace::Device);
  for_each(label, {0, list_count + 1}, KOKKOS_LAMBDA(int list) { start[list] = offset[list * chunks]; });
  std::vector<int> starts(list_count + 1);
  indices.copy_to_host({0, list_count + 1}, starts.data());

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
