#include "app/program.hpp"

#include <iostream>

#include "app/command_line.hpp"
#include "app/simulation.hpp"
#include "core/log.hpp"
#include "core/output/file.hpp"
#include "core/parallel/mpi.hpp"
#include "core/runtime.hpp"
#include "core/system/signals.hpp"
#include "particle/io/particle_field.hpp"

namespace sluice {
namespace {

enum ExitStatus : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, run_failed = 3 };

input::Document load_document(const CommandLine& command_line) {
  std::optional<input::Document> document;
  mpi::together([&] {
    document.emplace(input::Document::from_file(command_line.input));
    for (const std::string& assignment : command_line.assignments) document->set(assignment);
  });
  return std::move(document.value());
}

ExitStatus run(const std::vector<std::string>& arguments, const Catalogue& catalogue) {
  const CommandLine command_line = parse_command_line(arguments, catalogue);
  if (command_line.answer) {
    if (mpi::is_root()) std::cout << *command_line.answer;
    return done;
  }
  const Runtime runtime(command_line.threads);
  input::Document document = load_document(command_line);
  const std::optional<std::filesystem::path>& report_file = command_line.report;
  if (report_file) mpi::on_root([&] { check_report_file(*report_file); });
  log::info("layout:    " + runtime.layout());

  Simulation simulation(std::move(document), command_line, catalogue);
  if (const auto* particles = simulation.assembly().find<ParticleField>()) {
    for (const auto& part : particles->steered_parts())
      part.second->origin().warn("STEERED", "only a script can steer, so in this run the part keeps its rates");
  }
  if (!command_line.check_only) {
    if (report_file) mpi::on_root([&] { check_writable(*report_file); });
    catch_stop_signals();
  }
  const Report report = simulation.run();
  if (report_file) mpi::on_root([&] { write_report_file(*report_file, report.json()); });
  return report.passed() ? done : check_failed;
}

ExitStatus fail(const char* message, ExitStatus status) {
  mpi::report_failure(message, status);
  return status;
}

}  // namespace

int run_command_line(int argc, char** argv, const Catalogue& catalogue) {
  const mpi::Session session;
  set_up_hdf5();
  survive_file_size_limit();
  try {
    return run({argv + 1, argv + argc}, catalogue);
  } catch (const InputError& error) {
    return fail(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return fail("out of host memory", run_failed);
  } catch (const std::exception& error) {
    return fail(error.what(), run_failed);
  }
}

}  // namespace sluice
