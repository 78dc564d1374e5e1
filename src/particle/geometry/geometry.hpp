#pragma once

#include "particle/geometry/shape.hpp"
#include "particle/setup/particle_lines.hpp"

namespace sluice {

/// The particles of PARTICLE GEOMETRY. They are generated on demand, so that nobody has to hold them all.
class Geometry {
 public:
  /// The settings must outlive it. No fluid is placed among the walls in `lines`. It reports all its mistakes at once.
  Geometry(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& defaults,
           const DomainSettings& domain, const std::vector<ParticleSeed>& lines = {}, const Vec3d& gravity = {});

  /// In the order of the shapes. Where they overlap, fixed walls win over moving ones, walls over fluid, and earlier
  /// shapes over later ones.
  void for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const;

  /// The count without regard to overlaps, for each phase.
  PerPhase<double> most_particles() const;

  /// One sentence for each shape that loses particles to another.
  std::vector<std::string> describe_overlaps() const;

 private:
  static constexpr int nobody = -1, listed_walls = -2;

  /// The shape that takes the place of a particle of the given one.
  int winner_at(const Vec3d& position, int shape) const;

  std::vector<Shape> shapes_;
  std::vector<BoxNode> tree_;
  PointSet listed_walls_;
  double reach_of_listed_walls_ = 0;
  Vec3d gravity_;
  std::vector<double> surface_potentials_;  ///< of the hydrostatic shapes
};

/// The value of the state 'dirichlet function' for the particles of a shape with a MOTION.
inline int motion_flag_of(std::size_t shape) { return -1 - static_cast<int>(shape); }

/// The value of the state 'part' for the particles of a shape. Those of PARTICLES have 0.
inline int part_number_of(std::size_t shape) { return 1 + static_cast<int>(shape); }

}  // namespace sluice
