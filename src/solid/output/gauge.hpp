#pragma once

#include "solid/output/element_results.hpp"
#include "solid/schemes/solver.hpp"

namespace sluice::solid {

/// What several gauges of one step have in common. Each part is found when it is first needed.
struct Readings {
  Solver& solver;
  std::optional<ElementResults> results{};
  std::optional<Vectors> reactions{};

  const ElementResults& element_results() { return results ? *results : results.emplace(solver.structure()); }
};

/// Measures quantities at the nodes of an address.
class Gauge {
 public:
  Gauge(const Structure& structure, const Address& address, const std::vector<Quantity>& quantities,
        const input::Origin& origin);

  /// Collective.
  std::vector<std::optional<double>> measure(Readings& readings) const;

 private:
  double measure(Readings& readings, const Quantity& quantity) const;

  Address::Operation operation_;
  std::vector<Quantity> quantities_;
  std::size_t total_count_;
  DualArray<int> own_nodes_{"solid::gauge::nodes"};
};

}  // namespace sluice::solid
