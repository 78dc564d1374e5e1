#pragma once

#include "app/command_line.hpp"
#include "app/continuation.hpp"
#include "app/input_file.hpp"
#include "app/report.hpp"

namespace sluice {

/// What a command line asks for, read and checked.
struct Problem {
  InputFile file;
  Beginning beginning;
  OutputNames outputs;
};

/// For the start of a run: the values of keys that were left out, by section.
std::string list_choices(const input::Choices& choices);

/// Collective.
Problem load_problem(const CommandLine& command_line);

/// Collective. Runs the problem, or with --check only looks at it.
Report run_problem(const Problem& problem, const CommandLine& command_line);

}  // namespace sluice
