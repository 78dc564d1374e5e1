#pragma once

#include <memory>

#include "core/restart/folder.hpp"
#include "particle/engine/model.hpp"
#include "particle/models/peridynamics/input.hpp"

namespace sluice::pd {

/// Bond-based peridynamics for the particles of pdphase. What the input refers to must outlive it, and the restart is
/// null unless the run is continued.
std::unique_ptr<Model> make_model(const Input& input, const Restart* restart);

}  // namespace sluice::pd
