#pragma once

#include "solid/output/element_results.hpp"
#include "solid/output/selection.hpp"
#include "solid/schemes/solver.hpp"

namespace sluice::solid {

/// What several gauges of one step have in common. Each part is found when it is first needed.
struct Readings {
  Solver& solver;
  std::optional<ElementResults> results{};
  std::optional<Vectors> reactions{};

  const ElementResults& element_results() { return results ? *results : results.emplace(solver.structure()); }
};

/// Collective.
double measure(Readings& readings, const Selection& selection, const Quantity& quantity);
/// The array that holds a quantity of the nodes.
const DualBuffer& values_of(Readings& readings, const Quantity& quantity);

}  // namespace sluice::solid
