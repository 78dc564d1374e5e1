// sluice_micro_benchmarks INPUT [SECTION:KEY=VALUE]... [--benchmark_...]: times the parts of a step of that input.

#include <benchmark/benchmark.h>

#include <iostream>

#include "app/input_file.hpp"
#include "buffered_loops.hpp"
#include "core/runtime.hpp"
#include "core/timers.hpp"
#include "particle/io/particle_field.hpp"
#include "porting_stages.hpp"

namespace sluice {
namespace {

constexpr int particle_count = 1 << 13;

// Of several short repetitions, one is likely to escape the other work of a shared machine.
constexpr int repetitions = 9;
constexpr double short_seconds = 1e-3;

/// Not inlined, so that both kinds of storage run the very same instructions once they have their pointers.
[[gnu::noinline]] void drift(double* position, const double* velocity) {
  for (int k = 0; k < 3 * particle_count; ++k) position[k] += 1e-3 * velocity[k];
}

void drift_in_vectors(benchmark::State& state) {
  std::vector<double> position(3 * particle_count), velocity(3 * particle_count);
  for ([[maybe_unused]] const auto repetition : state) {
    drift(position.data(), velocity.data());
    benchmark::ClobberMemory();
  }
}
BENCHMARK(drift_in_vectors)->Name("access::std_vector")->MinTime(short_seconds)->Repetitions(repetitions);

void drift_in_container(benchmark::State& state) {
  ParticleContainer particles;
  particles.add_states(Phase::phase1, {State::position, State::velocity});
  particles.resize(particle_count);
  for ([[maybe_unused]] const auto repetition : state) {
    drift(particles.get_ptr_to_state_writable(State::position), particles.get_ptr_to_state(State::velocity));
    benchmark::ClobberMemory();
  }
}
BENCHMARK(drift_in_container)->Name("access::host_pointer")->MinTime(short_seconds)->Repetitions(repetitions);

/// Reports the time that the action spends in one region.
void register_region(const char* region, const std::function<void()>& action) {
  const auto measure = [=](benchmark::State& state) {
    for ([[maybe_unused]] const auto repetition : state) {
      take_region_times();
      action();
      state.SetIterationTime(take_region_times().at(region).seconds);
    }
  };
  benchmark::RegisterBenchmark(region, measure)
      ->UseManualTime()
      ->Iterations(backend_is_gpu() ? 20 : 1)
      ->Repetitions(backend_is_gpu() ? 1 : repetitions);
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw InputError("usage: sluice_micro_benchmarks INPUT [SECTION:KEY=VALUE]...");
  const Runtime runtime;
  input::Document document = input::Document::from_file(arguments.front());
  for (const std::string& assignment : std::span(arguments).subspan(1)) document.set(assignment);
  const std::unique_ptr<Problem> problem = read_problem(std::move(document));
  TimeLoop loop(*problem);
  const auto* field = loop.assembly().find<ParticleField>();
  if (field == nullptr || field->sets().front()->neighbours() == nullptr)
    throw InputError("the input needs particles that interact");
  ParticleSet& set = *field->sets().front();
  loop.start();

  for (const char* region : {"search::sort", "search::list"})
    register_region(region, [&] { set.neighbours()->build(set.particles()); });
  for (const char* region : {"sph::density", "sph::boundary", "sph::momentum"})
    register_region(region, [&] { loop.advance(); });
  if (backend_is_gpu()) {
    register_porting_stages(loop, set.particles());
    register_buffered_loops();
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();  // they hold arrays, which must go before the runtime
}

}  // namespace
}  // namespace sluice

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  try {
    sluice::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
