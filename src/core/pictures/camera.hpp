#pragma once

#include "core/pictures/settings.hpp"

namespace sluice {

/// A parallel projection onto a grid of samples, of which a pixel has `samples_per_pixel` in each direction.
struct Camera {
  static constexpr int samples_per_pixel = 2;

  /// It frames `box`. `occupied` holds all particles, and tells whether the flow is flat.
  Camera(const PictureSettings& picture, const Box& box, const Box& occupied, const Vec3d& gravity);

  /// Zooms out or in, so that the box fills a picture of the same size.
  void frame(const Box& box);

  Vec3d right, down, away;  ///< unit vectors
  Vec3d origin;             ///< the upper left corner, in front of everything
  double samples_per_length = 1;
  int width = 0, height = 0;  ///< in samples
  bool sees_depth = false;

  /// Column, row and depth, all in samples.
  SLUICE_INLINE Vec3d project(const Vec3d& x) const {
    return samples_per_length * Vec3d{dot(x - origin, right), dot(x - origin, down), dot(x - origin, away)};
  }
};

}  // namespace sluice
