#include "porting_stages.hpp"

#include <benchmark/benchmark.h>

#include "core/runtime.hpp"
#include "docs/porting_stages.hpp"

namespace sluice {
namespace {

void register_stage(const char* name, TimeLoop& loop, ParticleContainer& particles,
                    void (*add_term)(ParticleContainer&), bool steps = true) {
  const auto measure = [=, &loop, &particles](benchmark::State& state) {
    const auto repeat = [&] {
      if (steps) loop.advance();
      add_term(particles);
      wait_for_device();
    };
    repeat();
    const std::size_t before = memory_ledger().transfer_bytes;
    for ([[maybe_unused]] const auto repetition : state) repeat();
    state.counters["copied"] = {static_cast<double>(memory_ledger().transfer_bytes - before),
                                benchmark::Counter::kAvgIterations};
  };
  benchmark::RegisterBenchmark(name, measure)->Iterations(backend_is_gpu() ? 20 : 3);
}

}  // namespace

// The coefficient is zero, so that all stages see the same flow.
void register_porting_stages(TimeLoop& loop, ParticleContainer& particles) {
  const auto on_host = [](ParticleContainer& own) { porting::damp_on_host(own, 0); };
  register_stage("porting::fused", loop, particles, [](ParticleContainer& /*particles*/) {});
  register_stage("porting::kernel", loop, particles, [](ParticleContainer& own) { porting::damp_on_device(own, {0}); });
  register_stage("porting::side_by_side", loop, particles, on_host);
  register_stage("porting::host_loop_alone", loop, particles, on_host, false);
}

}  // namespace sluice
