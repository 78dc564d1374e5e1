#include "solid/setup/constraints.hpp"

#include <algorithm>

#include "core/geometry/placement.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

Mat3 frame_of(const Vec3d& turn) {
  if (turn == Vec3d{}) return Mat3::identity();
  const Rotation rotation{unit_vector(turn), std::sin(norm(turn)), std::cos(norm(turn))};
  return Mat3::identity() + transposed(from_rows(rotation.change_of({1, 0, 0}), rotation.change_of({0, 1, 0}),
                                                 rotation.change_of({0, 0, 1})));
}

bool agree(const Amplitude& a, const Amplitude& b, const Vec3d& position, const DynamicSettings& dynamic) {
  if (a.value == b.value && a.function == b.function) return true;
  const double end = std::min(dynamic.end_time, dynamic.start_time + dynamic.last_step * dynamic.time_step);
  return std::ranges::all_of(std::array{0.0, 0.37, 1.0}, [&](double share) {
    const double time = dynamic.start_time + share * (end - dynamic.start_time);
    return std::abs(a.at(position, time) - b.at(position, time)) <= 1e-13;
  });
}

/// Only the conditions of the lowest dimension that has a node count for it.
void add_condition(const DirichletCondition& condition, int dimension, const Mesh& mesh, const Input& input,
                   const Functions& functions, std::map<int, std::pair<int, Constraint>>& found) {
  const Amplitude amplitudes[3]{{condition, 0, functions}, {condition, 1, functions}, {condition, 2, functions}};
  for (const int node : mesh.nodes_of(condition.node_set, dimension, condition.origin)) {
    auto& [lowest, constraint] = found.try_emplace(node, dimension, Constraint{node}).first->second;
    for (int axis = 0; axis < 3 && lowest == dimension; ++axis) {
      Amplitude& own = constraint.components[axis];
      if (!amplitudes[axis].is_on) continue;
      if (own.is_on && !agree(own, amplitudes[axis], mesh.positions[node], input.dynamic))
        condition.origin.fail(
            "VAL", text("another condition gives node ", mesh.node_numbers[node], " another value in ", "xyz"[axis]));
      own = amplitudes[axis];
    }
  }
}

}  // namespace

Amplitude::Amplitude(const VectorCondition& condition, int axis, const Functions& functions)
    : is_on(condition.is_on[axis] != 0) {
  if (!is_on) return;
  value = condition.values[axis];
  if (condition.functions[axis] == 0) return;
  function = &functions.get(condition.functions[axis], condition.origin.of("FUNCT"));
  component = function->component_count() > 1 ? axis : 0;
  if (component >= function->component_count())
    condition.origin.fail("FUNCT", text("FUNCT", condition.functions[axis], " has no component ", component));
}

std::vector<Constraint> find_constraints(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::map<int, std::pair<int, Constraint>> found;
  Mistakes mistakes;
  for (int dimension = 0; dimension < 4; ++dimension) {
    for (const DirichletCondition& condition : input.conditions.dirichlet[dimension])
      mistakes.attempt([&] { add_condition(condition, dimension, mesh, input, functions, found); });
  }
  for (int dimension = 3; dimension >= 0; --dimension) {
    for (const FrameCondition& condition : input.conditions.frames[dimension]) {
      if (input.dynamic.is_plane && (condition.rotation.x != 0 || condition.rotation.y != 0))
        mistakes.add({condition.origin.of("ROTANGLE"), "with PLANE_STRAIN a frame can turn only about z"});
      mistakes.attempt([&] {
        for (const int node : mesh.nodes_of(condition.node_set, dimension, condition.origin)) {
          if (found.contains(node)) found.at(node).second.frame = frame_of(condition.rotation);
        }
      });
    }
  }
  mistakes.throw_if_any();
  for (int node = 0; input.dynamic.is_plane && node < mesh.node_count(); ++node)
    found.try_emplace(node, 0, Constraint{node}).first->second.second.components[2].is_on = true;
  std::vector<Constraint> constraints;
  for (const auto& entry : found) constraints.push_back(entry.second.second);
  return constraints;
}

std::vector<Vec3d> find_initial_velocities(const Mesh& mesh, const Input& input, const Functions& functions) {
  std::vector<Vec3d> velocities;
  for (int dimension = 3; dimension >= 0; --dimension) {
    for (const VelocityCondition& condition : input.conditions.velocities[dimension]) {
      if (input.dynamic.is_static()) condition.origin.warn("FIELD", "has no effect in Statics");
      velocities.resize(mesh.node_count());
      const Function* function =
          condition.function > 0 ? &functions.get(condition.function, condition.origin.of("FUNCT")) : nullptr;
      if (function != nullptr && function->component_count() == 2)
        condition.origin.fail("FUNCT", "expected a function of 1 or 3 components");
      const FunctionAtTime field = function != nullptr ? function->at(0) : FunctionAtTime{};
      for (const int node : mesh.nodes_of(condition.node_set, dimension, condition.origin)) {
        for (int axis = 0; axis < 3; ++axis)
          velocities[node][axis] =
              function != nullptr
                  ? field.component(function->component_count() > 1 ? axis : 0, mesh.positions[node]).value
                  : 0;
      }
    }
  }
  return velocities;
}

}  // namespace sluice::solid
