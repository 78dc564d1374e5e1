#pragma once

#include "solid/setup/load_patches.hpp"

namespace sluice::solid {

/// One component of a condition of springs and dashpots, on the faces of one shape.
struct SpringPatches {
  /// A value, times a function of time or not.
  struct Factor {
    double value;
    const Function* function;

    double at(double time) const { return function != nullptr ? value * function->at(time).scalar({}).value : value; }
  };

  int width;
  std::vector<int> nodes;
  int axis;  ///< -1 for the normal at rest
  Factor stiffness, viscosity, offset;
  const Function* law;  ///< if given, the traction by the stretch
};

/// Collective, as `find_load_patches` is.
std::vector<SpringPatches> find_spring_patches(const Mesh& mesh, const Input& input, const Functions& functions);

}  // namespace sluice::solid
