#pragma once

// What a run prints at its start and at its end.

#include <string>

#include "core/simulation/assembly.hpp"

namespace sluice {

/// The values of keys that were left out, by section.
std::string list_choices(const input::Choices& choices);

void print_choices(const Problem& problem);
void print_timing(const Report& report);

/// Collective. Asks each field for the values of RESULT DESCRIPTION, and prints those that fail.
std::vector<Report::Result> check_results(const Problem& problem, const Assembly& assembly);

}  // namespace sluice
