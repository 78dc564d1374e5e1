#pragma once

#include <bit>

#include "core/loops.hpp"
#include "core/simd/intrinsics.hpp"
#include "core/simd/team.hpp"

namespace sluice {

/// How many threads of a kernel a GPU's multiprocessor should hold, which decides the registers of each.
enum class Occupancy : std::uint16_t { Low = 512, Fair = 640, Medium = 896, High = 1024 };

/// Like `for_each`, for bodies that visit neighbours and so take long and unequal times.
/// A CPU thread takes `chunk` indices at a time.
template <Occupancy occupancy = Occupancy::High, int chunk = 64, class Body>
void for_each_receiver(const char* label, IndexRange range, const Body& body) {
  if (range.empty()) return;
#ifdef SLUICE_GPU
  // CUDA reads the second number as blocks per multiprocessor, and HIP as wavefronts per SIMD unit. On an H100 and on
  // gfx90a, both leave a thread the same number of registers.
  using Bounds = Kokkos::LaunchBounds<128, static_cast<unsigned>(occupancy) / 128>;
  Kokkos::parallel_for(label, range_policy<DeviceExecution, Bounds>(range), detail::Cancellable<Body>{body});
#else
  if (SpeculativeLaunch::is_cancelled_now()) return;

  const auto run_chunk = [&](int k) {
    [[maybe_unused]] const FlushSubnormals flush;
    const int begin = range.begin + k * chunk, end = begin + std::min(chunk, range.end - begin);
    for (int i = begin; i < end; ++i) body(i);
  };
  const int chunk_count = (range.size() - 1) / chunk + 1;
  if (chunk_count == 1) return run_chunk(0);
  Kokkos::parallel_for(label, range_policy<DeviceExecution, Kokkos::Schedule<Kokkos::Dynamic> >({0, chunk_count}),
                       run_chunk);
#endif
}

namespace detail {

template <class Body>
struct ByTeams {
  Body body;
  int first, size_bits;

  SLUICE_INLINE void operator()(int thread) const { body(first + (thread >> size_bits), Team(thread, 1 << size_bits)); }
};

}  // namespace detail

/// The same as `body(i, team)`, with so many GPU threads for each index.
template <Occupancy occupancy = Occupancy::High, class Body>
void for_each_team(const char* label, IndexRange range, int team_size, const Body& body) {
  const int size_bits = on_gpu ? std::countr_zero(static_cast<unsigned>(team_size)) : 0, most = INT_MAX >> size_bits;
  for (int done = 0; done < range.size(); done += std::min(most, range.size() - done)) {
    for_each_receiver<occupancy>(label, {0, std::min(most, range.size() - done) << size_bits},
                                 detail::ByTeams<Body>{body, range.begin + done, size_bits});
  }
}

}  // namespace sluice
