#include <iostream>

#include "app/particle_driver.hpp"
#include "core/log.hpp"
#include "core/runtime.hpp"

namespace sluice {
namespace {

enum ExitStatus : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, run_failed = 3 };

InputFile read_input_file(const CommandLine& command_line) {
  input::Document document = input::Document::from_file(command_line.input);
  for (const std::string& assignment : command_line.assignments) document.set(assignment);
  return read_input(document);
}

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
    std::cout << *command_line.answer;
    return done;
  }
  const Runtime runtime(command_line.threads);
  apply_memory_options(command_line);
  const Report report = run_particle_problem(read_input_file(command_line), command_line);
  if (command_line.report) write_file(*command_line.report, report.json());
  return report.passed() ? done : check_failed;
}

}  // namespace
}  // namespace sluice

int main(int argc, char** argv) {
  try {
    return sluice::run({argv + 1, argv + argc});
  } catch (const sluice::InputError& error) {
    sluice::log::error(error.what());
    return sluice::bad_input;
  } catch (const std::bad_alloc&) {
    sluice::log::error("out of host memory");
  } catch (const std::exception& error) {
    sluice::log::error(error.what());
  }
  return sluice::run_failed;
}
