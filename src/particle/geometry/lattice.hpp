#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "particle/domain.hpp"
#include "particle/geometry/grain_sizes.hpp"
#include "particle/input/shapes.hpp"

namespace sluice {

/// What shapes take from a model whose particles stand for the cells of a lattice.
struct LatticeDefaults {
  double spacing, reach;
  int dimension;
  double clearance = 0;  ///< between fluid and wall particles
  double steps = 0;      ///< by which a lining is thicker than the reach, to make up for its steps
};

/// The cells from `first` up to `end`, without those from zero up to `hollow_end`. A particle sits at a cell's centre.
struct Lattice {
  Placement placement;
  Vec3d corner;
  Vec3d spacing;  ///< zero in a direction in which the lattice is flat
  Vec3<long> first, end{1, 1, 1}, hollow_end;

  double pitch() const { return std::max({spacing.x, spacing.y, spacing.z}); }
  double cell_count() const;
  Box bounds() const;
  Vec3d position_of(const Vec3<long>& cell) const;
  bool is_hollow_at(const Vec3<long>& cell) const;

  /// Nothing if the point lies in none of the cells.
  std::optional<Vec3<long>> cell_at(const Vec3d& point) const;

  /// Whether `test` holds for any cell with its centre within a distance of less than one spacing.
  bool any_cell_near(const Vec3d& point, double distance, const std::function<bool(const Vec3<long>&)>& test) const;
};

/// What all shapes of a case share.
struct Ground {
  Ground(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& lattice_defaults,
         const DomainSettings& domain_settings, const GrainSizes* grain_sizes = nullptr);

  std::optional<LatticeDefaults> defaults;
  const DomainSettings& domain;
  const GrainSizes* grains;  ///< null unless the particles are grains

  /// Of the lattice that curved shapes are cut from, so that they fit each other and the first box of fluid.
  Vec3d corner;
  Vec3<bool> is_flat;

  double spacing_of(const ShapeSettings& shape) const;
  long layers_of(const ShapeSettings& shape) const;
};

Lattice lattice_of_box(const ShapeSettings& shape, const Ground& ground);

/// The part of the common lattice that covers the bounds, as far as they are near the domain.
Lattice lattice_around(const Box& bounds, const ShapeSettings& shape, const Ground& ground);

}  // namespace sluice
