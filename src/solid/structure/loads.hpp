#pragma once

#include "solid/data/incidence.hpp"
#include "solid/data/partition.hpp"
#include "solid/math/block_matrix.hpp"
#include "solid/math/shapes.hpp"
#include "solid/setup/load_patches.hpp"

namespace sluice::solid {

namespace detail {
struct Patches;
}

/// The patches of a Neumann condition that this rank has, on the device.
class Load {
 public:
  Load(const LoadPatches& patches, const Partition& partition, const Vectors& positions);

  /// Subtracts a share of the load from the forces. The displacements must outlive the next two calls.
  void subtract(double time, double share, const Vectors& displacements, const Vectors& displacements_before,
                Vectors& forces);

  /// Subtracts the factor times the derivative of that load by the displacements from a matrix; or its product with a
  /// change of them from the forces.
  void subtract_stiffness(const BlockMatrix& matrix, double factor) const;
  void subtract_change(double factor, const Vectors& change, Vectors& forces);

  /// Adds the length, area or volume at rest that each node stands for, to each of its components.
  void add_sizes(Vectors& sizes);
  void divide_by(double size) { per_size_ = 1 / size; }

  /// Adds the load as `subtract` last found it.
  void add_to(Vectors& forces) const { incidence_.gather(forces_, share_ * amplitudes_, true, forces); }

 private:
  Load(const LoadPatches& patches, const std::vector<int>& nodes, int own_count, const Vectors& positions);

  /// With the amplitude of a component, or without any.
  detail::Patches view(const Amplitude* amplitude) const;

  double time_ = 0, share_ = 1, per_size_ = 1;
  const Vectors* displacements_ = nullptr;  ///< that a pressure follows
  const LoadPatches& patches_;
  const Vectors& positions_;
  ShapeTable shapes_;
  DualArray<Shapes::Row> shape_rows_{"solid::loads::shapes"};
  DualArray<int> nodes_{"solid::loads::nodes"};
  Incidence incidence_;
  Vectors forces_{"solid::loads::forces"}, changes_{"solid::loads::changes"};
  Vec3d amplitudes_{1, 1, 1};  ///< the factors on those forces

  /// A dead load that is the same everywhere is integrated once, and then only scaled.
  bool is_uniform_, is_integrated_ = false;
};

}  // namespace sluice::solid
