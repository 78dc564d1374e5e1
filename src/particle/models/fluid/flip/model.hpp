#pragma once

#include "core/restart/folder.hpp"
#include "particle/engine/matter.hpp"
#include "particle/models/fluid/flip/parameters.hpp"

namespace sluice::flip {

/// A liquid that keeps its volume: particles carry it, and a grid finds its pressure. docs/flip.md has the method. The
/// input must outlive the model, and the restart may be null.
std::unique_ptr<Matter> make_model(const sph::Input& input, const States& states, const Restart* restart);

}  // namespace sluice::flip
