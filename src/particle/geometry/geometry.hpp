#pragma once

#include <functional>

#include "core/mesh/mesh_interior.hpp"
#include "particle/geometry/clump_shape.hpp"
#include "particle/geometry/shape.hpp"
#include "particle/input/particle_lines.hpp"

namespace sluice {

namespace wall {
class Walls;
}

/// What shapes make room for, or take their grains from. Each may be null, and must outlive the Geometry.
struct GeometryContext {
  const GrainSizes* grains = nullptr;
  const wall::Walls* walls = nullptr;
  const ListedMesh* solid = nullptr;
};

/// The particles of PARTICLE GEOMETRY. Except for grains they are generated on demand, so that nobody has to hold them.
class Geometry {
 public:
  /// The settings must outlive it. No fluid is placed among the walls in `lines`, and no grain overlaps any of them. It
  /// reports all its mistakes at once.
  Geometry(const std::vector<ShapeSettings>& given, const std::optional<LatticeDefaults>& defaults,
           const DomainSettings& domain, const std::vector<ParticleSeed>& lines = {}, const Vec3d& gravity = {},
           const GeometryContext& context = {});

  /// In the order of the shapes. Where they overlap, fixed walls win over moving ones, those over bodies, all of them
  /// over openings, those over fluid and grains, and earlier shapes over later ones.
  void for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const;

  /// Whose place a point is: that of the shape with this position in the list, other than the asking one; or that of
  /// listed or mesh walls, which is negative. Nothing if it is empty.
  std::optional<int> occupant_at(const Vec3d& point, int asking) const;

  /// The count without regard to overlaps, for each phase.
  PerPhase<double> most_particles() const;

  /// A quick bound from below on the sum of those counts.
  double fewest_particles() const;

  /// One sentence for each shape that loses particles to another.
  std::vector<std::string> describe_overlaps() const;

 private:
  static constexpr int nobody = -1, listed_walls = -2, mesh_walls = -3, solid = -4;

  /// The shape that takes the place of a particle of the given one.
  int winner_at(const Vec3d& position, int shape) const;
  /// The potential of gravity at the top of the shape's highest particle.
  double surface_potential_of(int shape) const;
  bool is_near_mesh_wall(const Sphere& sphere) const;

  /// The particles of a shape that no other shape takes the place of. Their radius is zero unless they are grains.
  void for_each_grain(int shape, const std::function<void(const Grain&)>& visit) const;
  /// Whether its particles are grains that must find room.
  bool is_packed(int shape) const;
  const std::vector<std::vector<Grain>>& packed_grains() const;
  const ClumpShape& clump_of(int shape) const { return grain_shape_of(context_.grains, shapes_[shape].settings()); }
  Vec3d wrapped(Vec3d point) const;
  RandomKey key_of(int shape) const;

  GeometryContext context_;
  std::vector<ShapeSettings> with_layers_;  ///< a copy of the settings, if they have openings
  std::vector<Shape> shapes_;
  std::vector<int> bodies_;
  std::vector<BoxNode> tree_;
  std::optional<MeshInterior> solid_;
  PointSet listed_walls_;
  double reach_of_listed_walls_ = 0;
  Vec3d gravity_;
  Box domain_;
  Vec3<bool> is_periodic_;

  std::vector<Sphere> listed_grains_;
  std::vector<std::vector<double>> scattered_radii_;       ///< by shape
  mutable std::vector<std::vector<Grain>> packed_grains_;  ///< by shape; placed when first needed
};

/// The body of each shape of rigidphase or pdphase: its RIGIDCOLOR or PDBODYID, or else a number above all that the
/// input names.
std::vector<int> bodies_of_shapes(const std::vector<ShapeSettings>& shapes, const std::vector<ParticleSeed>& lines);

}  // namespace sluice
