#pragma once

#include <unordered_map>

#include "maxwell/setup/edges.hpp"

namespace sluice::maxwell {

/// Finds the entries of the smoothed inverse permittivity that lie off its diagonal. They stand at the nodes and couple
/// the means of the two edges along each axis, which makes the whole matrix symmetric (Werner & Cary 2007). They are
/// limited so that it is also positive definite and within the Courant limit, so the scheme is stable at any contrast.
class Couplings {
 public:
  Couplings(const Plan& plan, EdgeFinder& finder) : plan_(plan), finder_(finder) {}

  /// For each edge of the share that has a surface near it.
  void note(const Cell& cell, int axis, const EdgeMedium& medium);
  void add_to(Edges& edges, const grid::Indexing& indexing);

  /// A current on one edge acts on others, as if they had a share of it.
  struct Spread {
    Cell cell;
    int axis;
    double share;
  };
  std::vector<Spread> spread_of(const Cell& cell, int axis);

 private:
  std::int64_t key_of(const Cell& cell, int axis) const;
  const EdgeMedium& medium_at(const Cell& cell, int axis);
  bool may_couple(const Cell& node) const;
  std::optional<CoupledNode> couple(const Cell& node);

  const Plan& plan_;
  EdgeFinder& finder_;
  std::vector<std::pair<Cell, int>> noted_;
  std::unordered_map<std::int64_t, EdgeMedium> media_;
};

}  // namespace sluice::maxwell
