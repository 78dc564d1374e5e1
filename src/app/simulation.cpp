#include "app/simulation.hpp"

#include "app/continuation.hpp"
#include "app/input_file.hpp"
#include "app/summary.hpp"
#include "core/backend.hpp"
#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/system/signals.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using mpi::Combine;

const char* const stopped_by_program = "script";

void apply_memory_options(const RunOptions& options) {
  MemoryLedger& ledger = memory_ledger();
  ledger.checking |= options.check_memory;
  if (!options.device_memory) return;
  ledger.device_limit = *options.device_memory;
  if (!has_device()) log::warning("--device-memory has no effect: this build has no device");
}

}  // namespace

Simulation::Simulation(input::Document document, RunOptions options, const Catalogue& catalogue)
    : options_(std::move(options)) {
  const Context::Scope scope(context_);
  apply_memory_options(options_);
  problem_ = open_problem(std::move(document), catalogue);
  problem_->is_only_checked = options_.check_only;
  use_ = find_beginning(*problem_, options_);
  mpi::together([&] { read_sections(*problem_); });

  print_choices(*problem_);
  if (problem_->restart) log::info("restart:   " + problem_->restart->folder().string());
  loop_.emplace(*problem_);
  for (Participant* participant : assembly().participants()) participant->introduce(loop_->clock());
}

Report Simulation::run() {
  if (options_.check_only) return inspect();
  start();
  while (!is_finished()) advance();
  return finish();
}

Report Simulation::inspect() {
  const Context::Scope scope(context_);
  for (const std::unique_ptr<Field>& field : assembly().fields) field->inspect();
  draw_start(*loop_, options_.prefix);
  count();
  log::info("The input is valid.");
  return report_;
}

void Simulation::guarded(const std::function<void()>& action) {
  const Context::Scope scope(context_);
  try {
    action();
  } catch (const Breakdown& breakdown) {
    std::string note = text("the state is in ", report_.prefix, "-failure-*.pvd");
    try {
      output_.value().write_failed_state();
    } catch (const RunError& error) {
      note = error.what();
    }
    throw RunError(text(breakdown.what(), '\n', note));
  }
}

void Simulation::start() {
  guarded([&] {
    RunOutput& output = output_.emplace(*problem_, *loop_, options_.prefix, use_, readings_);
    report_.prefix = output.prefix();
    loop_->start();
    output.open();
    if (!problem_->restart) {
      output.write(OutputStage::Forces);
      loop_->finish_step();
      output.write(OutputStage::States);
    }
    output.wait();
    take_region_times();
    progress_.emplace(now().step, problem_->progress_every);
  });
}

void Simulation::advance() {
  guarded([&] {
    RunOutput& output = output_.value();
    const Stopwatch watch;
    const double waited_before = mpi::waiting_seconds();
    const auto counting_transfers = [&](void (TimeLoop::*part)()) {
      const std::size_t transferred = memory_ledger().transfer_bytes;
      ((*loop_).*part)();
      report_.loop_transfer_bytes += memory_ledger().transfer_bytes - transferred;
    };

    counting_transfers(&TimeLoop::advance);
    if (const int signal = loop_->stop_signal(); signal != 0 && !is_finished())
      report_.stopped_by = signal_name(signal);
    output.write(OutputStage::Forces);
    counting_transfers(&TimeLoop::finish_step);
    output.write(OutputStage::States);
    if (problem_->schedule.restarts.is_due(now()) || !report_.stopped_by.empty()) {
      output.wait();  // a continuation lists the results up to its restart
      loop_->write_restart(output.prefix());
    }
    progress_->after_step(now().step, loop_->clock().final_step(), now().time);

    ++report_.steps;
    report_.loop_seconds += watch.seconds();
    report_.balance.waiting_seconds += mpi::waiting_seconds() - waited_before;
  });
}

void Simulation::stop() {
  if (is_finished()) return;
  report_.stopped_by = stopped_by_program;
  guarded([&] {
    output_.value().wait();
    const bool has_restart = problem_->schedule.restarts.is_due(now()) || report_.steps == 0;
    if (!has_restart) loop_->write_restart(output_->prefix());
  });
}

void Simulation::wait_for_output() {
  guarded([&] { output_.value().wait(); });
}

Report Simulation::finish() {
  guarded([&] {
    const Stopwatch watch;
    output_.value().wait();
    wait_for_device();
    report_.loop_seconds += watch.seconds();
    report_.timers = take_region_times();
    loop_->verify();
  });
  const Context::Scope scope(context_);
  output_->close();
  report_.balance.waiting_seconds = mpi::combined(report_.balance.waiting_seconds, Combine::Sum) / mpi::size();
  report_.loop_transfer_bytes = mpi::combined<std::uint64_t>(report_.loop_transfer_bytes, Combine::Sum);
  for (Participant* participant : assembly().participants()) participant->conclude(report_);
  print_timing(report_);
  if (report_.stopped_by.empty()) {
    report_.results = check_results(*problem_, assembly());
  } else if (report_.stopped_by != stopped_by_program) {
    log::warning(text("stopped by ", report_.stopped_by, " after step ", now().step, ", with a restart in ",
                      RestartPlace{output_->prefix(), now().step}.folder().string(),
                      "; go on with --restart=last_possible"));
  }
  count();
  output_.reset();  // which gives the prefix free
  return report_;
}

void Simulation::count() {
  for (const std::unique_ptr<Field>& field : assembly().fields) field->count(report_);
  report_.peak_device_bytes = mpi::combined<std::uint64_t>(memory_ledger().peak_device_bytes, Combine::Max);
  report_.peak_host_bytes = mpi::combined<std::uint64_t>(peak_host_bytes(), Combine::Max);
}

}  // namespace sluice
