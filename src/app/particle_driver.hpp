#pragma once

#include "app/command_line.hpp"
#include "app/input_file.hpp"
#include "app/report.hpp"

namespace sluice {

/// Runs a problem of type Particle from set-up to result checks. With --check it stops before the first step.
Report run_particle_problem(const InputFile& file, const CommandLine& command_line);

}  // namespace sluice
