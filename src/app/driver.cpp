#include "app/driver.hpp"

#include "app/coupled_simulation.hpp"
#include "app/output_names.hpp"
#include "core/log.hpp"
#include "core/output/progress.hpp"
#include "core/runtime.hpp"
#include "core/system/pages.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using mpi::Combine;

std::unique_ptr<Simulation> make_simulation(const InputFile& file, const std::optional<RestartPlace>& place) {
  if (place) log::info("restart:   " + place->folder().string());
  const std::unique_ptr<Restart> restart = place ? std::make_unique<Restart>(*place) : nullptr;
  if (file.problem.has_solid() && !file.solid.dynamic.is_explicit()) keep_freed_pages();  // for MueLu
  if (!file.problem.has_solid()) return std::make_unique<ParticleSimulation>(file, restart.get());
  if (!file.problem.has_particles()) return std::make_unique<SolidSimulation>(file, restart.get());
  return std::make_unique<CoupledSimulation>(file, restart.get());
}

void print_choices(const Problem& problem) {
  const Numerics& numerics = problem.file.numerics;
  const std::string name = numerics == Numerics::compatible()  ? "Compatible"
                           : numerics == Numerics::corrected() ? "Corrected"
                                                               : "Corrected, except for " + joined(numerics.names());
  log::info("numerics:  " + name + (problem.beginning.inherited ? "; kept from the restart" : ""));
  if (!problem.file.choices.all().empty()) log::info(list_choices(problem.file.choices));
}

void run_steps(Simulation& simulation, const InputFile& file, Report& report) {
  const auto counting_transfers = [&](const auto& action) {
    const std::size_t transferred = memory_ledger().transfer_bytes;
    action();
    report.loop_transfer_bytes += memory_ledger().transfer_bytes - transferred;
  };
  take_region_times();
  Progress progress(simulation.now().step, file.progress_every);
  const Stopwatch watch;
  const double waited_before = mpi::waiting_seconds();
  for (; !simulation.is_finished() && report.stopped_by.empty(); ++report.steps) {
    counting_transfers([&] {
      if (const int signal = simulation.advance(); signal != 0 && !simulation.is_finished())
        report.stopped_by = signal_name(signal);
    });
    simulation.write_contacts();
    counting_transfers([&] { simulation.finish_step(); });
    simulation.write_states();
    if (simulation.is_restart_due() || !report.stopped_by.empty()) {
      simulation.wait_for_output();  // a continuation lists the results up to its restart
      simulation.write_restart(report.prefix);
    }
    progress.after_step(simulation.now().step, simulation.final_step(), simulation.now().time);
  }
  simulation.wait_for_output();
  wait_for_device();
  report.loop_seconds = watch.seconds();
  report.timers = take_region_times();
  report.waiting_seconds = mpi::combined(mpi::waiting_seconds() - waited_before, Combine::Sum) / mpi::size();
  report.loop_transfer_bytes = mpi::combined<std::uint64_t>(report.loop_transfer_bytes, Combine::Sum);
}

[[noreturn]] void fail_with_state(Simulation& simulation, const std::string& prefix, const char* reason) {
  std::string note = text("the state is in ", prefix, "-failure-*.pvd");
  try {
    simulation.write_failed_state(prefix);
  } catch (const RunError& error) {
    note = error.what();
  }
  throw RunError(text(reason, '\n', note));
}

void simulate(Simulation& simulation, const InputFile& file, const std::optional<RestartPlace>& earlier,
              Report& report) {
  try {
    simulation.start();
    simulation.open_output(report.prefix, earlier);
    if (!earlier) {
      simulation.write_contacts();
      simulation.finish_step();
      simulation.write_states();
    }
    simulation.wait_for_output();
    run_steps(simulation, file, report);
    simulation.verify();
  } catch (const Breakdown& breakdown) {
    fail_with_state(simulation, report.prefix, breakdown.what());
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

template <class Check>
Report::Result judge(const Check& check, const std::string& quantity, const std::string& subject,
                     const std::optional<double>& value) {
  if (value && std::abs(*value - check.expected) <= check.tolerance) return {quantity, value, true};
  const std::string found = value ? text(std::setprecision(17), "is ", *value, ", expected ", check.expected,
                                         std::setprecision(3), " within ", check.tolerance)
                                  : "does not exist";
  if (mpi::is_root())
    log::error(check.origin.section.describe(
        text(check.label.empty() ? "" : check.label + ": ", quantity, " of ", subject, ' ', found)));
  return {quantity, value, false};
}

std::vector<Report::Result> check_results(Simulation& simulation, const std::vector<AnyCheck>& checks) {
  if (checks.empty()) return {};
  std::vector<std::optional<double>> values(checks.size());
  simulation.find_results(values);
  std::vector<Report::Result> results;
  for (const auto& [of_particles, of_solid] : checks) {
    const std::optional<double>& value = values[results.size()];
    results.push_back(of_solid
                          ? judge(*of_solid, of_solid->quantities.front().name,
                                  of_solid->address.node ? text("node ", *of_solid->address.node) : "the solid", value)
                          : judge(of_particles, of_particles.quantity, of_particles.subject_name(), value));
  }
  log::info(text("results:   ", std::ranges::count_if(results, &Report::Result::passed), " of ", checks.size(),
                 " checks hold"));
  return results;
}

}  // namespace

std::string list_choices(const input::Choices& choices) {
  std::vector<std::string> sections, lines;
  for (const input::Choices::Choice& choice : choices.all()) {
    if (std::ranges::count(sections, choice.section) == 0) sections.push_back(choice.section);
  }
  for (const std::string& section : sections) {
    const std::string indent = section.empty() ? "" : "  ";
    if (!section.empty()) lines.push_back(section + ':');
    for (const input::Choices::Choice& choice : choices.all()) {
      if (choice.section == section) lines.push_back(text(indent, choice.key, ": ", choice.value));
    }
  }
  return "chosen:    " + joined(lines, "\n           ");
}

Problem load_problem(const CommandLine& command_line) {
  std::optional<input::Document> document;
  mpi::together([&] {
    document.emplace(input::Document::from_file(command_line.input));
    for (const std::string& assignment : command_line.assignments) document->set(assignment);
  });
  Problem problem;
  problem.beginning = find_beginning(read_problem(*document), command_line);
  mpi::together([&] { problem.file = read_input(*document, problem.beginning.inherited); });
  problem.file.particles.is_only_checked = command_line.check_only;
  problem.outputs = name_outputs(problem.file, *document);
  return problem;
}

Report run_problem(const Problem& problem, const CommandLine& command_line) {
  const InputFile& file = problem.file;
  const Beginning& beginning = problem.beginning;
  print_choices(problem);
  const std::unique_ptr<Simulation> simulation = make_simulation(file, beginning.restart);
  Report report;
  simulation->introduce();
  if (command_line.check_only) {
    simulation->inspect(command_line.prefix);
    simulation->count(report);
    log::info("The input is valid.");
    return report;
  }
  if (command_line.report) mpi::on_root([&] { check_writable(*command_line.report); });

  catch_stop_signals();
  OutputPrefix prefix(command_line.prefix, beginning.use, problem.outputs, beginning.restart);
  report.prefix = prefix.path();
  simulate(*simulation, file, beginning.restart, report);
  prefix.release_unused_names();
  simulation->count(report);
  simulation->conclude(report);
  print_timing(report);
  if (report.stopped_by.empty()) {
    report.results = check_results(*simulation, file.checks);
    const bool may_be_4cs = !file.problem.origin.has("NUMERICS") && file.numerics != Numerics::compatible();
    if (!report.passed() && may_be_4cs && mpi::is_root())
      log::error(
          "if the expected values are 4C's, run the case with its defaults and defects: "
          "--set 'PROBLEM TYPE:NUMERICS=Compatible'");
  } else {
    const int step = simulation->now().step;
    log::warning(text("stopped by ", report.stopped_by, " after step ", step, ", with a restart in ",
                      RestartPlace{prefix.path(), step}.folder().string(), "; go on with --restart=last_possible"));
  }
  return report;
}

}  // namespace sluice
