#pragma once

#include "solid/data/partition.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// Collective. Nothing if the constraints keep each connected part from moving as a whole. `is_loose` gets a 1 for each
/// node of the rank in a part that can.
std::optional<std::string> find_loose_part(const Model& model, const Partition& partition,
                                           std::vector<int>* is_loose = nullptr);

}  // namespace sluice::solid
