#pragma once

#include "app/command_line.hpp"
#include "app/input_file.hpp"
#include "app/report.hpp"

namespace sluice {

/// Collective. Runs the problem, or with --check only looks at it.
Report run_problem(const InputFile& file, const CommandLine& command_line);

}  // namespace sluice
