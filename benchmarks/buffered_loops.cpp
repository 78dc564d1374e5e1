#include "buffered_loops.hpp"

#include <benchmark/benchmark.h>

#include "core/buffering/buffered_loops.hpp"
#include "core/buffering/pipeline.hpp"
#include "core/runtime.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace detail {

struct Iterate {
  int rounds;

  KOKKOS_INLINE_FUNCTION void operator()(int i, const View<double*>& values) const {
    double x = values(i) + i;
    for (int k = 0; k < rounds; ++k) x = 0.5 * x + 1;
    values(i) = x;
  }
};

struct Discard {
  KOKKOS_INLINE_FUNCTION void operator()(int /*i*/, const View<const double*>& /*values*/) const {}
};

}  // namespace detail

namespace {

constexpr int gibibyte = 1 << 30;
constexpr Buffering through_buffers{.most_bytes = gibibyte / 8}, resident{.data = MemorySpace::Device};

double seconds_of(DualArray<double>& values, const Buffering& buffering, int rounds) {
  values.read(buffering.data);
  wait_for_device();
  const Stopwatch watch;
  buffered_parallel_for("benchmark::iterate", buffering, values.indices(), detail::Iterate{rounds}, updates(values));
  wait_for_device();
  return watch.seconds();
}

/// One plain copy to the device, and if asked one back at the same time: what the link can do at best.
double seconds_on_link(DualArray<double>& there, DualArray<double>& back, bool both_ways) {
  using Pinned = Kokkos::View<double*, Kokkos::LayoutRight, PinnedMemory, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const auto on_host = [](DualArray<double>& array) {
    array.pin_host_side();
    return Pinned(array.overwrite(), array.size());
  };
  const Pinned source = on_host(there), target = on_host(back);
  const View<double*> arriving = overwrite(there), leaving = overwrite(back);
  const Stopwatch watch;
  Kokkos::deep_copy(instance_of(Queue::Fetch), arriving, source);
  if (both_ways) Kokkos::deep_copy(instance_of(Queue::WriteBack), target, leaving);
  Kokkos::fence();
  return watch.seconds();
}

}  // namespace

void register_buffered_loops() {
  const auto values = std::make_shared<DualArray<double>>("benchmark::values", gibibyte / sizeof(double));
  seconds_of(*values, through_buffers, 0);
  double copying = seconds_of(*values, through_buffers, 0);
  for (int k = 0; k < 4; ++k) copying = std::min(copying, seconds_of(*values, through_buffers, 0));
  int rounds = 1000;
  for (int k = 0; k < 4; ++k) rounds = static_cast<int>(rounds * copying / seconds_of(*values, resident, rounds));

  const auto add = [](const char* name, const std::function<double()>& measure) {
    benchmark::RegisterBenchmark(name,
                                 [=](benchmark::State& state) {
                                   for ([[maybe_unused]] const auto repetition : state)
                                     state.SetIterationTime(measure());
                                 })
        ->UseManualTime()
        ->Iterations(10);
  };
  add("buffered::computing", [=] { return seconds_of(*values, resident, rounds); });
  add("buffered::copying", [=] { return seconds_of(*values, through_buffers, 0); });
  add("buffered::both", [=] { return seconds_of(*values, through_buffers, rounds); });
  const auto others = std::make_shared<DualArray<double>>("benchmark::others", values->size());
  add("link::both_ways", [=] { return seconds_on_link(*values, *others, true); });
  add("link::one_way", [=] { return seconds_on_link(*values, *others, false); });
  add("buffered::fetching", [=] {
    values->read();
    const Stopwatch watch;
    buffered_parallel_for("benchmark::fetch", through_buffers, values->indices(), detail::Discard{}, reads(*values));
    return watch.seconds();
  });
}

}  // namespace sluice
