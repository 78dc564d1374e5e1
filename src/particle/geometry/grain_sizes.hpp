#pragma once

#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "particle/input/shapes.hpp"

namespace sluice {

struct ClumpShape;

enum class RadiusSource : std::uint8_t { Material, Input, Normal, LogNormal, Uniform };

/// The distribution of the radii of some spheres, unless the input gives each its own.
struct RadiusLaw {
  RadiusSource source = RadiusSource::Material;
  double typical = 0, deviation = 0;
  double smallest = 0, largest = 0;  ///< that it can give

  bool is_normal() const { return source == RadiusSource::Normal || source == RadiusSource::LogNormal; }
  double from_normal_deviate(double z) const;
  double draw(const RandomKey& key) const;
};

/// What shapes take from a model whose particles are spheres that must not overlap.
class GrainSizes {
 public:
  virtual ~GrainSizes() = default;

  virtual RadiusLaw radius_law(const ShapeSettings& shape) const = 0;
  /// Whether the radii in the shape's file count in place of that law.
  virtual bool takes_radii_from_file(const ShapeSettings& shape) const = 0;
  /// Null if its grains are single spheres. The radius of a clump is that of the sphere of its volume.
  virtual const ClumpShape* clump_of(const ShapeSettings& /*shape*/) const { return nullptr; }
  /// For each line of PARTICLES.
  virtual const std::vector<double>& line_radii() const = 0;
  virtual double largest_radius() const = 0;
  virtual std::uint32_t seed() const = 0;
};

}  // namespace sluice
