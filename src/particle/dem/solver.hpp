#pragma once

#include <memory>

#include "particle/dem/model.hpp"
#include "particle/stepping/interaction.hpp"

namespace sluice::dem {

/// The discrete element method. The model must outlive it.
std::unique_ptr<Interaction> make_solver(const Model& model, const Surroundings& surroundings);

}  // namespace sluice::dem
