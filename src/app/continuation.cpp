#include "app/continuation.hpp"

#include "core/log.hpp"
#include "core/text.hpp"

namespace sluice {

Beginning find_beginning(const ProblemSettings& problem, const CommandLine& command_line) {
  const int step = command_line.restart_step.value_or(problem.restart_step);
  if (step == 0 && !command_line.restarts_from_last) {
    if (command_line.restart_from) throw InputError("--restartfrom needs --restart=N or --restart=last_possible");
    return {};
  }
  const std::filesystem::path source = command_line.restart_from.value_or(command_line.prefix);
  const auto restart = find_restart(source, command_line.restarts_from_last ? std::nullopt : std::optional(step));
  if (!restart && source != command_line.prefix)
    throw InputError(text("nothing to restart: the run '", source.string(), "' wrote no restart"));
  if (!restart) log::warning(text("the run '", source.string(), "' wrote no restart, so this one starts at step 0"));
  return {OutputPrefix::Use::Continuation, restart};
}

}  // namespace sluice
