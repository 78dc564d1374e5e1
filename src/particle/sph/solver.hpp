#pragma once

#include <memory>

#include "particle/sph/model.hpp"
#include "particle/stepping/interaction.hpp"

namespace sluice::sph {

/// The model must outlive it.
std::unique_ptr<Interaction> make_solver(const Model& model, Precision precision, const Surroundings& surroundings);

}  // namespace sluice::sph
