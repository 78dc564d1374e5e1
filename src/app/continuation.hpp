#pragma once

#include "app/run_options.hpp"
#include "core/simulation/prefix.hpp"
#include "core/simulation/problem.hpp"

namespace sluice {

/// Collective. Follows --restart, --restartfrom and PROBLEM TYPE:RESTART. If it finds a restart, the problem gets that
/// and its numerics.
OutputPrefix::Use find_beginning(Problem& problem, const RunOptions& options);

}  // namespace sluice
