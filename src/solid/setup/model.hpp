#pragma once

#include "solid/setup/contact_surface.hpp"
#include "solid/setup/spring_patches.hpp"

namespace sluice::solid {

/// A rank's share of the problem on the host, with its input checked.
struct Model {
  /// Collective. All three must outlive it, and the mesh is left divided. Its InputError holds all mistakes that can be
  /// told apart, and is the same on all ranks.
  Model(ListedMesh& listed, const Input& solid_input, const Functions& all_functions);

  const Input& input;
  const Functions& functions;
  std::optional<ContactSurface> contact;
  Mesh mesh;
  std::vector<Constraint> constraints;
  std::vector<LoadPatches> loads;
  std::vector<SpringPatches> springs;
  std::vector<Vec3d> initial_velocities;

  /// A step of CentrDiff that is stable at rest. The limit itself is up to twice as long.
  double stable_step() const { return mesh.stable_step(input.dynamic, mesh.frequencies.highest); }

  bool moves_supports() const { return moves_supports_; }
  /// Whether it can do work by itself, as a muscle or a heated body does.
  bool has_inner_sources() const;
  /// Whether nothing at all would move it.
  bool is_at_ease() const;
  bool is_all_quadratic() const;
  bool has_symmetric_tangent() const;
  bool has_constant_tangent() const;

  /// Fails at the keys if the problem lacks one.
  void check_quantities(const std::vector<Quantity>& quantities, const input::Origin& origin) const;

 private:
  bool moves_supports_ = false;
};

}  // namespace sluice::solid
