#pragma once

#include "solid/math/tensors.hpp"
#include "solvers/element_operator.hpp"

namespace sluice::solid {

/// The neighbours of the nodes that a rank owns.
struct GraphView : solvers::GraphView {
  /// If given, the entries of each row in the order of the mesh. A sum in that order does not depend on the ranks.
  const int* summing_order = nullptr;

  SLUICE_INLINE int entry_to_sum(int k) const { return summing_order != nullptr ? summing_order[k] : k; }
};

/// A Mat3 for each entry of the graph.
struct BlockMatrix : GraphView {
  Mat3* values = nullptr;

  SLUICE_INLINE void add(int entry, const Mat3& block) const { values[entry] = values[entry] + block; }
};

/// Where an evaluation puts the derivative of the forces by the displacements, if anywhere.
struct Stiffness {
  BlockMatrix matrix{};                           ///< it is added to this, if that has values
  solvers::ElementOperator<3>* points = nullptr;  ///< or stored here
  double factor = 1;
  double by_velocity = 0;  ///< how the velocities change with the displacements
};

}  // namespace sluice::solid
