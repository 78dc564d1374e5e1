#pragma once

#include "solid/data/partition.hpp"
#include "solid/data/vectors.hpp"
#include "solid/setup/model.hpp"

namespace sluice::solid {

/// Collective. For a solid without contact: says where it lies within itself, if it has deformed so far.
std::optional<std::string> find_self_crossing(const Model& model, const Partition& partition,
                                              const Vectors& displacements);

}  // namespace sluice::solid
