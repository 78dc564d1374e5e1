#pragma once

// The sections DESIGN ... CONDITIONS.

#include "core/mesh/listed_mesh.hpp"

namespace sluice::solid {

struct Condition {
  NodeSetChoice node_set;
  input::Origin origin;
};

void declare_place(input::Keys& keys, Condition& condition);
/// 0 for none.
int function_number(const input::Value& value);

struct VectorCondition : Condition {
  int count = 0;
  std::vector<double> is_on, values;
  std::vector<int> functions;
};

struct DirichletCondition : VectorCondition {};

struct NeumannCondition : VectorCondition {
  enum class Type : std::uint8_t { Dead, Pressure, LaggingPressure };

  Type type = Type::Dead;
  bool is_total = false;  ///< the values are spread over the set
};

struct FrameCondition : Condition {
  Vec3d rotation;
};

struct VelocityCondition : Condition {
  int function = 0;
};

struct SpringCondition : Condition {
  bool is_along_normal = false;
  std::map<std::string, std::vector<double>> lists;  ///< by key, each with an entry for each component
};

template <class Kind>
using ByDimension = std::array<std::vector<Kind>, 4>;

struct Conditions {
  ByDimension<DirichletCondition> dirichlet;
  ByDimension<NeumannCondition> neumann;
  ByDimension<FrameCondition> frames;
  ByDimension<VelocityCondition> velocities;
  std::vector<SpringCondition> springs;
};

void declare(input::Keys& keys, DirichletCondition& condition);
void declare(input::Keys& keys, NeumannCondition& condition);
void declare(input::Keys& keys, FrameCondition& condition);
void declare(input::Keys& keys, VelocityCondition& condition);
void declare(input::Keys& keys, SpringCondition& condition);
void declare(input::Keys& sections, Conditions& conditions);

}  // namespace sluice::solid
