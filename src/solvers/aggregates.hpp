#pragma once

#include "solvers/graph.hpp"

namespace sluice::solvers {

/// Joins the own nodes of a matrix into small groups of strongly linked neighbours, on the device. `strengths` has the
/// size of each entry, and is spoilt. `numbers` gets the group of each own node, or -1 if nothing is linked to it.
/// Returns the count of groups.
int find_aggregates(const Graph& graph, DualArray<float>& strengths, DualArray<int>& numbers);

}  // namespace sluice::solvers
