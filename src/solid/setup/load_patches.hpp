#pragma once

#include "solid/setup/constraints.hpp"

namespace sluice::solid {

/// The points, edges, faces or cells of one shape that a Neumann condition acts on.
struct LoadPatches {
  NeumannCondition::Type type;
  Amplitude components[3];
  int dimension, width;
  std::vector<int> nodes;
  bool scales_diagonal;  ///< a volume is loaded as its mass is lumped, so that a body falls as a whole
  const NeumannCondition* total = nullptr;  ///< if given, the load is divided by the size of all its patches
};

/// Collective. Every rank gets the same list, with those patches in it that touch its own nodes.
std::vector<LoadPatches> find_load_patches(const Mesh& mesh, const Input& input, const Functions& functions);

}  // namespace sluice::solid
