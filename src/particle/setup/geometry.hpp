#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "particle/setup/particle_lines.hpp"

namespace sluice {

struct BoxSettings {
  Phase phase = Phase::phase1;
  Vec3d lower, upper;
  std::optional<double> spacing;
  input::Origin origin;
};

struct TankSettings : BoxSettings {
  TankSettings() { phase = Phase::boundary; }

  std::optional<int> layers;
  std::array<bool, 6> is_open{};
};

/// An entry of PARTICLE GEOMETRY: one shape.
struct ShapeSettings {
  std::optional<BoxSettings> box;
  std::optional<TankSettings> tank;
  input::Origin origin;

  const BoxSettings& common() const;
};

void declare(input::Keys& keys, ShapeSettings& settings);

/// What shapes take from the interaction, where there is one.
struct LatticeDefaults {
  double spacing, reach;
  int dimension;
};

/// The particles of PARTICLE GEOMETRY. They are generated on demand, so that nobody has to hold them all.
class Geometry {
 public:
  Geometry(const std::vector<ShapeSettings>& shapes, const std::optional<LatticeDefaults>& defaults);

  /// In the order of the shapes, and within one with x fastest. Where shapes overlap, walls win over fluid and earlier
  /// shapes over later ones.
  void for_each_particle(const std::function<void(const ParticleSeed&)>& visit) const;

  /// The count without regard to overlaps, for each phase.
  PerPhase<double> most_particles() const;

 private:
  /// The lattice cells from `first` up to `end`, without those from zero up to `hollow_end`.
  struct Shape {
    Phase phase;
    Vec3d corner;
    Vec3d spacing;  ///< zero in a direction in which the shape is flat
    Vec3<long> first, end, hollow_end;

    bool is_hollow_at(const Vec3<long>& cell) const;
    bool contains(const Vec3d& position) const;
  };

  static Shape make_shape(const ShapeSettings& settings, const std::optional<LatticeDefaults>& defaults);

  std::vector<Shape> shapes_;
};

}  // namespace sluice
