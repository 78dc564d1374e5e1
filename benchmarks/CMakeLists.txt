find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark was not found, so there are no micro-benchmarks. utilities/benchmark installs it.")
  return()
endif()

add_executable(sluice_micro_benchmarks)
sluice_add_sources(sluice_micro_benchmarks HOST micro_benchmarks.cpp USES sluice::app benchmark::benchmark)
set_target_properties(sluice_micro_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
