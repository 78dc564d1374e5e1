#include "app/particle_driver.hpp"

#include <chrono>

#include "app/check.hpp"
#include "app/continuation.hpp"
#include "app/run_output.hpp"
#include "core/log.hpp"
#include "core/output/progress.hpp"
#include "core/runtime.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"
#include "particle/output/state_hash.hpp"
#include "particle/stepping/blow_up.hpp"

namespace sluice {
namespace {

using mpi::Combine;

std::uint32_t choose_seed(const InputFile& file) {
  if (file.problem.seed >= 0) return file.problem.seed;
  const int seed = mpi::combined(
      static_cast<int>(std::chrono::system_clock::now().time_since_epoch().count() & 0x7FFFFFFF), Combine::Max);
  if (file.particles.draws_random_numbers()) log::info(text("seed from the clock: RANDSEED ", seed));
  return seed;
}

ParticleSolver make_solver(const InputFile& file, const std::optional<RestartPlace>& place) {
  if (!place) return {file.particles, {file.functions, file.problem.corrects_4c, choose_seed(file)}};
  log::info("restart:   " + place->folder().string());
  const Restart restart(*place);
  return {file.particles, {file.functions, file.problem.corrects_4c, 0, &restart}};
}

std::vector<std::pair<std::string, std::int64_t>> count_particles(const ParticleSolver& solver,
                                                                  const DynamicSettings& dynamic) {
  std::vector<std::pair<std::string, std::int64_t>> counts;
  for (const Phase phase : dynamic.phases())
    counts.emplace_back(name_of(phase),
                        mpi::combined<std::int64_t>(solver.particles().range_of(phase).size(), Combine::Sum));
  return counts;
}

void print_summary(ParticleSolver& solver, const DynamicSettings& dynamic, const Report& report) {
  std::vector<std::string> counts;
  counts.reserve(report.particles.size());
  for (const auto& [name, count] : report.particles) counts.push_back(text(count, ' ', name));
  log::info(text("particles: ", joined(counts), "; precision ", report.precision));
  const Scene scene = solver.scene();
  if (scene.walls != nullptr) log::info(text("facets:    ", scene.walls->mesh().facets.size()));
  if (scene.bodies != nullptr) log::info(text("bodies:    ", scene.bodies->with_particles().size()));
  const std::optional<double> stable = solver.stable_step();
  const Clock& clock = solver.clock();
  const std::string size = dynamic.is_adaptive
                               ? text("at most ", std::setprecision(3), clock.usual_step(), ", adaptive")
                               : text(clock.usual_step());
  log::info(text("steps:     ", dynamic.is_adaptive ? "about " : "", clock.final_step() - solver.step(), " of ", size,
                 stable ? text(" (", dynamic.name_of_step_limit(), ": about ", std::setprecision(3), *stable, ')')
                        : " (no interaction limits the step)"));
}

void run_steps(ParticleSolver& solver, const InputFile& file, const std::optional<RestartPlace>& earlier,
               Report& report) {
  const DynamicSettings& dynamic = file.particles.dynamic;
  RunOutput output(solver, file, report.prefix, earlier);
  const auto counting_transfers = [&](void (ParticleSolver::*action)()) {
    const std::size_t transferred = memory_ledger().transfer_bytes;
    (solver.*action)();
    report.loop_transfer_bytes += memory_ledger().transfer_bytes - transferred;
  };
  if (!earlier) {
    output.write_contacts();
    solver.finish_step();
    output.write_states();
  }
  output.wait();

  take_region_times();
  Progress progress(solver.step(), file.progress_every);
  const Stopwatch watch;
  const double waited_before = mpi::waiting_seconds();
  for (; !solver.is_finished() && report.stopped_by.empty(); ++report.steps) {
    counting_transfers(&ParticleSolver::advance);
    if (solver.stop_signal() != 0 && !solver.is_finished()) report.stopped_by = signal_name(solver.stop_signal());
    output.write_contacts();
    counting_transfers(&ParticleSolver::finish_step);
    output.write_states();
    if (dynamic.restarts.is_due(solver.clock().now()) || !report.stopped_by.empty()) {
      output.wait();  // a continuation lists the results up to its restart
      solver.write_restart(report.prefix);
    }
    progress.after_step(solver.step(), solver.clock().final_step(), solver.time());
  }
  output.wait();
  wait_for_device();
  report.loop_seconds = watch.seconds();
  report.timers = take_region_times();
  report.waiting_seconds = mpi::combined(mpi::waiting_seconds() - waited_before, Combine::Sum) / mpi::size();
  report.loop_transfer_bytes = mpi::combined<std::uint64_t>(report.loop_transfer_bytes, Combine::Sum);
}

void simulate(ParticleSolver& solver, const InputFile& file, const std::optional<RestartPlace>& earlier,
              Report& report) {
  try {
    solver.start();
    run_steps(solver, file, earlier, report);
    solver.verify();
  } catch (const BlowUp& blow_up) {
    std::string note = text("the state is in ", report.prefix, "-failure-*.pvd");
    try {
      write_failed_state(report.prefix, file.particles.dynamic, file.vtk, solver.particles(), solver.step(),
                         solver.time());
    } catch (const RunError& error) {
      note = error.what();
    }
    throw RunError(text(blow_up.what(), '\n', note));
  }
}

void print_timing(const Report& report) {
  if (report.steps == 0) return;
  log::info('\n' + timer_table(report.timers, report.loop_seconds) + '\n');
  if (mpi::size() == 1) return;
  const BalanceRecord& balance = report.decomposition.balance;
  log::info(text(std::fixed, std::setprecision(1), "ranks:     ", 100 * report.waiting_seconds / report.loop_seconds,
                 " % waiting; imbalance ", 100 * balance.mean_imbalance, " %, at most ",
                 100 * balance.largest_imbalance, " %; ", balance.rebalances, " rebalances"));
}

void warn_of_departures(const Departures& departures) {
  std::vector<std::string> counts;
  for (std::size_t face = 0; face < face_names().size(); ++face) {
    if (departures.by_face[face] > 0) counts.push_back(text(departures.by_face[face], " through ", face_names()[face]));
  }
  if (!counts.empty())
    log::warning(text(departures.total(), " particles left the domain and were removed: ", joined(counts)));
}

std::vector<Report::Result> check_results(const Scene& scene, const std::vector<ResultCheck>& checks) {
  std::vector<Report::Result> results;
  int failures = 0;
  for (const std::optional<double>& value : find_results(scene, checks)) {
    const ResultCheck& check = checks[results.size()];
    results.push_back({check.quantity, value, value && std::abs(*value - check.expected) <= check.tolerance});
    if (results.back().passed) continue;
    ++failures;
    const std::string found = value ? text(std::setprecision(17), "is ", *value, ", expected ", check.expected,
                                           std::setprecision(3), " within ", check.tolerance)
                                    : "does not exist";
    if (!mpi::is_root()) continue;
    log::error(check.origin.section.describe(
        text(check.label.empty() ? "" : check.label + ": ", check.quantity, " of ", check.subject_name(), ' ', found)));
  }
  if (!checks.empty()) log::info(text("results:   ", checks.size() - failures, " of ", checks.size(), " checks hold"));
  return results;
}

}  // namespace

Report run_particle_problem(const InputFile& file, const CommandLine& command_line) {
  const DynamicSettings& dynamic = file.particles.dynamic;
  const Beginning beginning = find_beginning(file.problem, command_line);
  ParticleSolver solver = make_solver(file, beginning.restart);
  Report report;
  report.precision =
      dynamic.precision == Precision::Mixed && dynamic.interaction != InteractionType::Dem ? "Mixed" : "Double";
  report.particles = count_particles(solver, dynamic);
  print_summary(solver, dynamic, report);
  if (command_line.check_only) {
    describe_start(solver, command_line.prefix);
    log::info("The input is valid.");
    return report;
  }
  if (command_line.report) mpi::on_root([&] { check_writable(*command_line.report); });

  catch_stop_signals();
  const OutputPrefix prefix(command_line.prefix, beginning.use);
  report.prefix = prefix.path();
  simulate(solver, file, beginning.restart, report);
  if (NeighbourList* lists = solver.neighbours()) {
    report.search = lists->walks_cells() ? "Cells" : "Lists";
    report.decomposition = lists->decomposition().conclude();
  }
  print_timing(report);
  warn_of_departures(solver.departures());
  report.particles = count_particles(solver, dynamic);
  report.state_hash = state_hash(solver.particles());
  if (report.stopped_by.empty()) {
    report.results = check_results(solver.scene(), file.checks);
  } else {
    log::warning(text("stopped by ", report.stopped_by, " after step ", solver.step(), ", with a restart in ",
                      RestartPlace{prefix.path(), solver.step()}.folder().string(),
                      "; go on with --restart=last_possible"));
  }
  return report;
}

}  // namespace sluice
