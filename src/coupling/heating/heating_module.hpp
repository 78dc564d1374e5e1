#pragma once

#include "core/simulation/problem.hpp"

namespace sluice::heating {

/// The section MAXWELL HEATING. It must come after the modules of the particles and the electromagnetic field.
std::unique_ptr<Module> make_module(Problem& problem);

}  // namespace sluice::heating
