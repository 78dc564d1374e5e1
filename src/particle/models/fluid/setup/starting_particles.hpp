#pragma once

#include "particle/geometry/geometry.hpp"
#include "particle/models/fluid/setup/input.hpp"
#include "particle/walls/walls.hpp"

namespace sluice::sph {

/// The particles and walls that a run will begin with, for the defaults that go by them.
class StartingParticles {
 public:
  /// The input and the functions must outlive it. The supports must have been chosen.
  StartingParticles(const Input& input, const Functions& functions);
  StartingParticles(const StartingParticles&) = delete;
  StartingParticles& operator=(const StartingParticles&) = delete;

  double reach() const { return reach_; }
  /// Null without mesh walls.
  const wall::Walls* walls() const { return walls_.get(); }
  const Geometry& geometry() const { return geometry_; }
  /// At most. Nothing if they are too many to visit, for which the run is refused when they are created.
  std::optional<double> count() const { return count_; }

 private:
  double reach_;
  std::unique_ptr<wall::Walls> walls_;
  Geometry geometry_;
  std::optional<double> count_;
};

}  // namespace sluice::sph
