#pragma once

#include "solid/setup/load_patches.hpp"

namespace sluice::solid {

/// The whole problem on the host, with its input checked. Every rank has it.
struct Model {
  /// All three must outlive it. Its InputError holds all mistakes that can be told apart.
  Model(const ListedMesh& listed, const Input& solid_input, const Functions& all_functions);

  const Input& input;
  const Functions& functions;
  Mesh mesh;
  std::vector<Constraint> constraints;
  std::vector<LoadPatches> loads;
  std::vector<Vec3d> initial_velocities;

  /// A step of CentrDiff that is stable at rest. The limit itself is up to twice as long.
  double stable_step() const { return mesh.stable_step(input.dynamic, mesh.highest_frequency); }

  bool moves_supports() const;
  bool has_symmetric_tangent() const;
  bool has_constant_tangent() const;

  /// Fails at the keys if the address or the measure of a quantity does not exist.
  std::vector<int> nodes_at(const Address& address, const std::vector<Quantity>& quantities,
                            const input::Origin& origin) const;
};

}  // namespace sluice::solid
