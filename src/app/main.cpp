#include <iostream>

#include "app/driver.hpp"
#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/restart/hdf5_file.hpp"
#include "core/runtime.hpp"
#include "core/system/signals.hpp"

namespace sluice {
namespace {

enum ExitStatus : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, run_failed = 3 };

void apply_memory_options(const CommandLine& command_line) {
  memory_ledger().checking = command_line.check_memory;
  if (!command_line.device_memory) return;
  memory_ledger().device_limit = *command_line.device_memory;
  if (!backend_is_gpu() && !command_line.check_memory)
    log::warning("--device-memory has no effect: this build has no device");
}

ExitStatus run(const std::vector<std::string>& arguments) {
  const CommandLine command_line = parse_command_line(arguments);
  if (command_line.answer) {
    if (mpi::is_root()) std::cout << *command_line.answer;
    return done;
  }
  const Runtime runtime(command_line.threads);
  apply_memory_options(command_line);
  const Problem problem = load_problem(command_line);
  if (command_line.report) mpi::on_root([&] { check_report_file(*command_line.report); });
  log::info("layout:    " + runtime.layout());
  const Report report = run_problem(problem, command_line);
  if (command_line.report) {
    const std::string json = report.json();
    mpi::on_root([&] { write_report_file(*command_line.report, json); });
  }
  return report.passed() ? done : check_failed;
}

ExitStatus fail(const char* message, ExitStatus status) {
  mpi::report_failure(message, status);
  return status;
}

}  // namespace
}  // namespace sluice

int main(int argc, char** argv) {
  const sluice::mpi::Session session;
  sluice::set_up_hdf5();
  sluice::survive_file_size_limit();
  try {
    return sluice::run({argv + 1, argv + argc});
  } catch (const sluice::InputError& error) {
    return sluice::fail(error.what(), sluice::bad_input);
  } catch (const std::bad_alloc&) {
    return sluice::fail("out of host memory", sluice::run_failed);
  } catch (const std::exception& error) {
    return sluice::fail(error.what(), sluice::run_failed);
  }
}
