#pragma once

#include "app/command_line.hpp"
#include "app/input_file.hpp"
#include "core/output/prefix.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// Where a run begins.
struct Beginning {
  OutputPrefix::Use use = OutputPrefix::Use::Fresh;
  std::optional<RestartPlace> restart;
  std::optional<Inheritance> inherited;
};

/// Collective. Follows --restart, --restartfrom and PROBLEM TYPE:RESTART.
Beginning find_beginning(const ProblemSettings& problem, const CommandLine& command_line);

}  // namespace sluice
