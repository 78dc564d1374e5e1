#pragma once

#include "core/index_range.hpp"
#include "solid/elements/enhancement.hpp"
#include "solid/materials/material.hpp"
#include "solid/math/block_matrix.hpp"
#include "solid/math/shapes.hpp"
#include "solid/setup/formulation.hpp"

namespace sluice::solid {

/// The largest numbers of elements that have failed, or zero.
struct ElementFaults {
  int inverted = 0, not_converged = 0;
};

/// One pass over elements of one kind. All pointers are to the device.
struct ElementJob {
  Shapes shapes;
  Formulation formulation;
  const int *nodes, *numbers;
  const Vec3d *positions, *displacements;
  double time_step;
  const double* history_before;
  double* history_after;
  double* enhancements;
  Vec3d* forces;  ///< for each node of each element
  ElementFaults* faults;
  const Vec3d* directions;     ///< of fibres, at each point
  const double* activations;   ///< of each element
  bool takes_time;             ///< false at the start of a run, when nothing relaxes or contracts yet
  const double* temperatures;  ///< of the nodes, or null
  Expansion expansion;
  /// So many GPU threads share the points of an element, in a pass that finds only forces. It enters the order of sums.
  int team_size = 1;

  /// If it has values, the stiffness times the factor is added to it. No two elements of the pass may then share a
  /// node.
  BlockMatrix matrix{};
  solvers::PointTangents point_tangents{};  ///< if it has values, they get that stiffness at each point instead
  double stiffness_factor = 0;
  const int* order = nullptr;  ///< if given, the range is one of this list

  double* results =
      nullptr;  ///< if given, for each point of each element; history and enhancement then stay as they are
  Measures measures{};
  double* energies = nullptr;  ///< if given, the strain energy of each element; history and enhancement stay here too
};

void run_element_loop(const ElementJob& job, const Law& law, IndexRange range);
/// Its part for a formulation that `is_mixed`.
void run_mixed_loop(const ElementJob& job, const Law& law, IndexRange range);

}  // namespace sluice::solid
