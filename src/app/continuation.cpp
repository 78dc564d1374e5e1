#include "app/continuation.hpp"

#include "core/log.hpp"
#include "core/parallel/mpi.hpp"
#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

Numerics inherit(const ProblemSettings& problem, const RestartPlace& place) {
  const bool is_named = problem.origin.has("NUMERICS") && problem.origin.is_sound({"NUMERICS"});
  const Restart restart(place);
  const Numerics numerics = read_numerics(restart, is_named && !problem.is_compatible);
  const bool was_compatible = numerics == Numerics::compatible();
  if (is_named && problem.is_compatible != was_compatible) {
    problem.origin.fail("NUMERICS", text("the run of the restart '", place.folder().string(), "' began with ",
                                         was_compatible ? "Compatible" : "Corrected",
                                         ", and a continuation keeps that; leave the key out, or start a new run"));
  }
  return numerics;
}

}  // namespace

OutputPrefix::Use find_beginning(Problem& problem, const RunOptions& options) {
  if (!options.check_only) mpi::on_root([&] { check_no_run_goes_on(options.prefix); });
  const int step = options.restart_step.value_or(problem.settings.restart_step);
  if (step == 0 && !options.restarts_from_last) {
    if (options.restart_from) throw InputError("--restartfrom needs --restart=N or --restart=last_possible");
    return OutputPrefix::Use::Fresh;
  }
  const std::filesystem::path source = options.restart_from.value_or(options.prefix);
  problem.restart = find_restart(source, options.restarts_from_last ? std::nullopt : std::optional(step));
  if (problem.restart) {
    mpi::together([&] { problem.numerics = inherit(problem.settings, *problem.restart); });
  } else if (source != options.prefix) {
    throw InputError(text("nothing to restart: the run '", source.string(), "' wrote no restart"));
  } else {
    log::warning(text("the run '", source.string(), "' wrote no restart, so this one starts at step 0"));
  }
  return OutputPrefix::Use::Continuation;
}

}  // namespace sluice
