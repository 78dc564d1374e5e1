#pragma once

#include <functional>

#include "particle/geometry/lattice.hpp"
#include "particle/geometry/packing.hpp"
#include "particle/geometry/point_set.hpp"

namespace sluice {

/// A body where it stands in the case. In 1D and 2D it is seen in the section through its middle.
class PlacedSolid {
 public:
  /// `outer` is applied after the body's own placement.
  PlacedSolid(const BodySettings& body, const Placement& outer, const Ground& ground);

  const Box& bounds() const { return bounds_; }
  bool contains(const Vec3d& point) const { return solid_->contains(to_local(point)); }
  double signed_distance(const Vec3d& point, double reach) const {
    return solid_->signed_distance(to_local(point), reach);
  }

 private:
  Vec3d to_local(Vec3d point) const;

  std::shared_ptr<const Solid> solid_;
  Placement inner_, outer_;
  Vec3<bool> is_flat_;
  Box bounds_;
};

/// The particles of one entry of PARTICLE GEOMETRY, without regard to the others.
class Shape {
 public:
  Shape(const ShapeSettings& settings, const std::vector<ShapeSettings>& all, const Ground& ground);

  const ShapeSettings& settings() const { return *settings_; }
  double spacing() const { return spacing_; }
  Box bounds() const;
  double count() const;

  /// A bound from below that is known without going through the lattice. It is close where `count` would take long.
  double least_count() const { return least_count_; }

  /// Of the points that are left, if their file has radii.
  const std::vector<double>& radii() const { return radii_; }

  /// For a scattered shape: a box that holds it, within the domain, and whether a sphere lies wholly in it.
  const Box& scatter_box() const { return scatter_box_; }
  bool holds(const Sphere& sphere) const;

  /// With x running fastest, or in the order of the file. It stops when `visit` returns false.
  void for_each_position(const std::function<bool(const Vec3d&)>& visit) const;

  /// Whether a particle of this shape is in the way of one of the other.
  bool blocks(const Vec3d& position, const Shape& other) const;

  /// Whether the position is inside the material, which for an inside lining includes its hollow.
  bool encloses(const Vec3d& position) const;

 private:
  void take_points(const Ground& ground);
  void prepare_scattering(const Ground& ground);
  double estimate_least_count() const;
  bool survives_cuts(const Vec3d& position) const;
  bool is_plain_box() const { return settings_->has_own_lattice() && cut_.empty() && within_.empty(); }
  bool is_upright_box() const { return settings_->has_own_lattice() && !settings_->placement.rotation.turns(); }

  /// Zero or less if the position gets a particle from the body; else a distance within which none does.
  double gap_to_material(const Vec3d& position, double reach) const;

  const ShapeSettings* settings_;
  double spacing_ = 0, half_diagonal_ = 0, thickness_ = 0, clearance_ = 0, least_count_ = 0;
  std::optional<Lattice> lattice_;
  std::optional<PlacedSolid> body_;  ///< of a shape that is cut from a larger lattice
  std::vector<PlacedSolid> cut_, within_;
  PointSet points_;
  std::vector<double> radii_;
  Box scatter_box_;
};

}  // namespace sluice
