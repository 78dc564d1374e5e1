#pragma once

#include "solid/data/incidence.hpp"
#include "solid/data/partition.hpp"
#include "solid/math/block_matrix.hpp"
#include "solid/math/shapes.hpp"
#include "solid/setup/spring_patches.hpp"

namespace sluice::solid {

/// An elastic support on the faces that this rank has, on the device.
class Springs {
 public:
  Springs(const SpringPatches& patches, const Partition& partition, const Vectors& positions);

  /// Adds what they resist with to the forces. Without `has_dashpots`, the velocities do not count.
  void add_resistance(double time, const Motion& motion, bool has_dashpots, Vectors& forces);
  /// These refer to the last such call. The second adds their force on the solid.
  void add_stiffness(const Stiffness& stiffness) const;
  void add_to(Vectors& loads) const { incidence_.gather(forces_, {-1, -1, -1}, true, loads); }
  /// The most by which they have been stiff and viscous, per area, on this rank.
  std::pair<double, double> largest_coefficients() const;
  /// Adds the area that each node stands for, to each of its components.
  void add_areas(Vectors& areas) const;

 private:
  Springs(const SpringPatches& patches, const std::vector<int>& nodes, int own_count, const Vectors& positions);

  const SpringPatches& patches_;
  const Vectors& positions_;
  ShapeTable shapes_;
  DualArray<Shapes::Row> shape_rows_{"solid::springs::shapes"};
  DualArray<int> nodes_{"solid::springs::nodes"};
  Incidence incidence_;
  Vectors forces_{"solid::springs::forces"};
  Vectors directions_{"solid::springs::directions"};  ///< at each point, times the root of its area
  DualArray<double> slopes_{"solid::springs::slopes"};
  double viscosity_ = 0;
};

}  // namespace sluice::solid
