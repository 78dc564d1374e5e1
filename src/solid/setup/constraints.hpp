#pragma once

#include "solid/setup/mesh.hpp"

namespace sluice::solid {

/// One component of a condition: a value, scaled by a function or not.
struct Amplitude {
  bool is_on = false;
  double value = 0;
  const Function* function = nullptr;
  int component = 0;  ///< of the function

  Amplitude() = default;
  Amplitude(const VectorCondition& condition, int axis, const Functions& functions);

  double at(const Vec3d& position, double time) const {
    return function != nullptr ? value * function->at(time).component(component, position).value : value;
  }
};

/// A node with prescribed components, along the columns of its frame.
struct Constraint {
  int node;
  Mat3 frame = Mat3::identity();
  Amplitude components[3]{};
};

/// By ascending node.
std::vector<Constraint> find_constraints(const Mesh& mesh, const Input& input, const Functions& functions);

/// For each node, or empty if there is no condition.
std::vector<Vec3d> find_initial_velocities(const Mesh& mesh, const Input& input, const Functions& functions);

}  // namespace sluice::solid
