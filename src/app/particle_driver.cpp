#include "app/particle_driver.hpp"

#include <chrono>

#include "core/log.hpp"
#include "core/output/progress.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"
#include "particle/output/state_hash.hpp"
#include "particle/output/vtk_output.hpp"
#include "particle/solver.hpp"

namespace sluice {
namespace {

std::uint32_t choose_seed(const InputFile& file) {
  if (file.problem.seed >= 0) return file.problem.seed;
  const auto seed =
      static_cast<std::uint32_t>(std::chrono::system_clock::now().time_since_epoch().count() & 0x7FFFFFFF);
  if (file.particles.dynamic.perturbation != Vec3d{}) log::info(text("seed from the clock: RANDSEED ", seed));
  return seed;
}

std::vector<std::pair<std::string, std::int64_t>> count_particles(const ParticleSolver& solver,
                                                                  const DynamicSettings& dynamic) {
  std::vector<std::pair<std::string, std::int64_t>> counts;
  for (const Phase phase : dynamic.phases())
    counts.emplace_back(name_of(phase), solver.particles().range_of(phase).size());
  return counts;
}

void print_summary(const ParticleSolver& solver, const DynamicSettings& dynamic, const Report& report) {
  std::vector<std::string> counts;
  counts.reserve(report.particles.size());
  for (const auto& [name, count] : report.particles) counts.push_back(text(count, ' ', name));
  log::info(
      text("backend:   ", backend_name(), ", ", host_thread_count(), " host threads, precision ", report.precision));
  log::info("particles: " + joined(counts));
  const std::optional<double> stable = solver.stable_step();
  log::info(text("steps:     ", dynamic.final_step(solver.step(), solver.time()) - solver.step(), " of ",
                 dynamic.time_step, stable ? text(" (stable step: about ", std::setprecision(3), *stable, ')') : ""));
}

void run_steps(ParticleSolver& solver, const InputFile& file, const std::filesystem::path& prefix, Report& report) {
  const DynamicSettings& dynamic = file.particles.dynamic;
  ParticleVtkOutput output(prefix, dynamic, file.vtk);
  if (dynamic.writes_results_at(0)) {
    log::info(text("output:    ", prefix.string(), "-particle-*.pvd"));
    output.write(solver.particles(), 0, 0);
  }
  take_region_times();
  Progress progress(solver.step(), dynamic.final_step(solver.step(), solver.time()), file.progress_every);
  const Stopwatch watch;
  for (; !solver.is_finished(); ++report.steps) {
    const std::size_t transferred = memory_ledger().transfer_bytes;
    solver.advance();
    report.loop_transfer_bytes += memory_ledger().transfer_bytes - transferred;
    if (dynamic.writes_results_at(solver.step())) output.write(solver.particles(), solver.step(), solver.time());
    progress.after_step(solver.step(), solver.time());
  }
  wait_for_device();
  report.loop_seconds = watch.seconds();
  report.timers = take_region_times();
}

void warn_of_departures(const Departures& departures) {
  std::vector<std::string> counts;
  for (std::size_t face = 0; face < face_names().size(); ++face) {
    if (departures.by_face[face] > 0) counts.push_back(text(departures.by_face[face], " through ", face_names()[face]));
  }
  if (!counts.empty())
    log::warning(text(departures.total(), " particles left the domain and were removed: ", joined(counts)));
}

std::vector<Report::Result> check_results(const ParticleContainer& particles,
                                          const std::vector<ParticleCheck>& checks) {
  std::vector<Report::Result> results;
  int failures = 0;
  for (const std::optional<double>& value : find_results(particles, checks)) {
    const ParticleCheck& check = checks[results.size()];
    results.push_back({check.quantity, value, value && std::abs(*value - check.expected) <= check.tolerance});
    if (results.back().passed) continue;
    ++failures;
    const std::string found = value ? text(std::setprecision(17), "is ", *value, ", expected ", check.expected,
                                           std::setprecision(3), " within ", check.tolerance)
                                    : "does not exist";
    log::error(check.origin.section.describe(text(check.label.empty() ? "" : check.label + ": ", check.quantity,
                                                  " of particle ", check.identifier, ' ', found)));
  }
  if (!checks.empty()) log::info(text("results:   ", checks.size() - failures, " of ", checks.size(), " checks hold"));
  return results;
}

}  // namespace

Report run_particle_problem(const InputFile& file, const CommandLine& command_line) {
  const DynamicSettings& dynamic = file.particles.dynamic;
  if (command_line.restart || command_line.restart_from) throw InputError(input::lacking("--restart", "restart files"));
  if (file.problem.restart_step > 0) file.problem.origin.fail("RESTART", input::lacking("RESTART", "restart files"));
  if (dynamic.restart_every > 0) dynamic.origin.warn("RESTARTEVERY", "this version of sluice writes no restart files");

  ParticleSolver solver(file.particles, {file.functions, file.problem.corrects_4c, choose_seed(file)});
  Report report;
  report.precision = dynamic.precision == Precision::Mixed ? "Mixed" : "Double";
  report.particles = count_particles(solver, dynamic);
  print_summary(solver, dynamic, report);
  if (command_line.check_only) {
    log::info("The input is valid.");
    return report;
  }
  if (command_line.report) write_file(*command_line.report, "");  // fails now, and not after the run

  solver.start();
  run_steps(solver, file, command_line.prefix, report);
  if (report.steps > 0) log::info('\n' + timer_table(report.timers, report.loop_seconds) + '\n');
  warn_of_departures(solver.departures());
  report.particles = count_particles(solver, dynamic);
  report.state_hash = state_hash(solver.particles());
  report.results = check_results(solver.particles(), file.checks);
  return report;
}

}  // namespace sluice
