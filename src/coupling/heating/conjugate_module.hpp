#pragma once

#include "core/simulation/problem.hpp"

namespace sluice::heating {

/// Particles against a mesh that conducts heat and stays where it is.
std::unique_ptr<Module> make_conjugate_module(Problem& problem);

}  // namespace sluice::heating
