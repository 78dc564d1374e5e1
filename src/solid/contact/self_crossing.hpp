#pragma once

#include "solid/data/partition.hpp"
#include "solid/data/vectors.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// Collective. For a solid whose faces do not all touch: says which two have crossed, if any have.
std::optional<std::string> find_self_crossing(const Model& model, const Partition& partition,
                                              const Vectors& displacements);

}  // namespace sluice::solid
