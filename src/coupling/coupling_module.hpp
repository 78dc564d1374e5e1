#pragma once

#include <memory>

#include "core/simulation/problem.hpp"

namespace sluice::coupling {

/// The section PASI DYNAMIC, and the exchange of motion and force between particles and a solid. The problem must
/// outlive it, and have the modules of both fields before it.
std::unique_ptr<Module> make_module(Problem& problem);

}  // namespace sluice::coupling
