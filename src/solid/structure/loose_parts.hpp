#pragma once

#include "solid/data/partition.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// Collective. Nothing if the constraints keep each connected part from moving as a whole.
std::optional<std::string> find_loose_part(const Model& model, const Partition& partition);

}  // namespace sluice::solid
