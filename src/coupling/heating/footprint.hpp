#pragma once

#include "maxwell/setup/layout.hpp"

namespace sluice::heating {

/// The edges that a particle covers, with the weights of a tent. On a lattice of particles these add up to one inside,
/// and to a half on the surface. A metal side mirrors them, so that matter fills the space up to it.
class Footprint {
 public:
  Footprint(const maxwell::Layout& layout, double spacing, double reach)
      : domain_(layout.domain),
        cells_(layout.shape.cells),
        corner_(layout.shape.corner),
        per_length_(1 / layout.spacing()),
        radius_(reach / layout.spacing()),
        height_(std::pow(spacing / reach, layout.dimension)) {
    for (int face = 0; face < 6; ++face) sides_[face] = layout.sides[face];
  }

  SLUICE_INLINE double radius() const { return radius_; }
  SLUICE_INLINE bool is_flat(int axis) const { return cells_[axis] == 1; }

  /// The grid does not feel what lies behind a metal side, or beyond its absorbing layers.
  SLUICE_INLINE bool feels(const Vec3d& position) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (is_flat(axis) || sides_[2 * axis] == maxwell::Side::Periodic) continue;
      const double place = (position[axis] - corner_[axis]) * per_length_;
      if (place <= (is_metal(2 * axis) ? domain_.lower[axis] : -radius_)) return false;
      if (place >= (is_metal(2 * axis + 1) ? domain_.upper[axis] : cells_[axis] + radius_)) return false;
    }
    return true;
  }

  /// The cell whose edge along `along` stands for that of a cell beyond a side.
  SLUICE_INLINE grid::Cell folded(grid::Cell cell, int along) const {
    for (int axis = 0; axis < 3; ++axis) {
      const int half = axis == along ? 1 : 0, count = cells_[axis];
      if (is_flat(axis) || sides_[2 * axis] == maxwell::Side::Periodic) {
        cell[axis] = (cell[axis] % count + count) % count;
      } else if (is_metal(2 * axis) && cell[axis] < domain_.lower[axis]) {
        cell[axis] = 2 * domain_.lower[axis] - cell[axis] - half;
      } else if (is_metal(2 * axis + 1) && cell[axis] + half > domain_.upper[axis]) {
        cell[axis] = 2 * domain_.upper[axis] - cell[axis] - half;
      }
    }
    return cell;
  }

  /// Calls `visit(cell, axis, weight)`.
  template <class Visit>
  SLUICE_INLINE void for_each_edge(const Vec3d& position, const Visit& visit) const {
    for (int along = 0; along < 3; ++along) {
      Vec3d place = per_length_ * (position - corner_);
      place[along] -= 0.5;
      grid::Cell first, last;
      for (int axis = 0; axis < 3; ++axis) {
        if (is_flat(axis)) place[axis] = 0;
        first[axis] = is_flat(axis) ? 0 : static_cast<int>(std::floor(place[axis] - radius_)) + 1;
        last[axis] = is_flat(axis) ? 0 : static_cast<int>(std::ceil(place[axis] + radius_)) - 1;
      }
      const auto tent = [this](double offset) { return 1 - std::abs(offset) / radius_; };
      for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
          const double of_row = height_ * tent(z - place.z) * tent(y - place.y);
          for (int x = first.x; x <= last.x; ++x) visit(folded({x, y, z}, along), along, of_row * tent(x - place.x));
        }
      }
    }
  }

 private:
  SLUICE_INLINE bool is_metal(int face) const { return sides_[face] == maxwell::Side::Metal; }

  grid::Block domain_;
  grid::Cell cells_;
  Vec3d corner_;
  double per_length_, radius_, height_;
  maxwell::Side sides_[6];
};

}  // namespace sluice::heating
