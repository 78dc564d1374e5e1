#include "app/continuation.hpp"

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"
#include "particle/restart.hpp"

namespace sluice {
namespace {

Inheritance inherit(const ProblemSettings& problem, const RestartPlace& place) {
  const bool is_named = problem.origin.has("NUMERICS") && problem.origin.is_sound({"NUMERICS"});
  const Restart restart(place);
  const Numerics numerics = read_numerics(restart, is_named && !problem.is_compatible);
  const bool was_compatible = numerics == Numerics::compatible();
  if (is_named && problem.is_compatible != was_compatible) {
    problem.origin.fail("NUMERICS", text("the run of the restart '", place.folder().string(), "' began with ",
                                         was_compatible ? "Compatible" : "Corrected",
                                         ", and a continuation keeps that; leave the key out, or start a new run"));
  }
  return {numerics, read_flow(restart)};
}

}  // namespace

Beginning find_beginning(const ProblemSettings& problem, const CommandLine& command_line) {
  if (!command_line.check_only) mpi::on_root([&] { check_no_run_goes_on(command_line.prefix); });
  const int step = command_line.restart_step.value_or(problem.restart_step);
  if (step == 0 && !command_line.restarts_from_last) {
    if (command_line.restart_from) throw InputError("--restartfrom needs --restart=N or --restart=last_possible");
    return {};
  }
  const std::filesystem::path source = command_line.restart_from.value_or(command_line.prefix);
  Beginning beginning{OutputPrefix::Use::Continuation,
                      find_restart(source, command_line.restarts_from_last ? std::nullopt : std::optional(step)),
                      {}};
  if (beginning.restart) {
    mpi::together([&] { beginning.inherited = inherit(problem, *beginning.restart); });
  } else if (source != command_line.prefix) {
    throw InputError(text("nothing to restart: the run '", source.string(), "' wrote no restart"));
  } else {
    log::warning(text("the run '", source.string(), "' wrote no restart, so this one starts at step 0"));
  }
  return beginning;
}

}  // namespace sluice
