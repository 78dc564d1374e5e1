#include "particle/models/fluid/setup/occupancy.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace sluice::sph {

Occupancy::Occupancy(const DomainSettings& domain, double spacing, int dimension, double particle_count)
    : corner_(domain.lower), dimension_(dimension) {
  constexpr double most_cells = 2e6;
  const double edge = spacing * std::max(2.0, std::pow(particle_count / most_cells, 1.0 / dimension));
  for (int axis = 0; axis < 3; ++axis) {
    const double length = domain.upper[axis] - domain.lower[axis];
    period_[axis] = domain.periodic[axis] != 0 ? static_cast<long>(std::clamp(length / edge, 1.0, 1e15)) : 0;
    edge_[axis] = period_[axis] > 0 ? length / static_cast<double>(period_[axis]) : edge;
  }
}

Vec3<long> Occupancy::wrapped(Vec3<long> cell) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (period_[axis] > 0) cell[axis] = (cell[axis] % period_[axis] + period_[axis]) % period_[axis];
  }
  return cell;
}

void Occupancy::add(const Vec3d& position, bool is_fluid) {
  Vec3<long> cell;
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = std::lround(std::floor(std::clamp((position[axis] - corner_[axis]) / edge_[axis], -1e15, 1e15)));
  has_only_fluid_.try_emplace(wrapped(cell), true).first->second &= is_fluid;
  bounds_.include(position);
}

bool Occupancy::has_exposed_fluid(const std::function<bool(const Vec3d&, double)>& has_wall) const {
  // The flow takes place along the axes in which the particles extend most.
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](int axis) { return std::pair(-bounds_.size()[axis], axis); });
  for (const auto& [cell, is_fluid] : has_only_fluid_) {
    for (int k = 0; k < 2 * dimension_ && is_fluid; ++k) {
      Vec3<long> next = cell;
      next[axes[k / 2]] += k % 2 == 0 ? -1 : 1;
      if (has_only_fluid_.contains(wrapped(next))) continue;
      Vec3d centre = bounds_.centre();
      double diagonal = 0;
      for (const int axis : std::span(axes).first(dimension_)) {
        centre[axis] = corner_[axis] + (static_cast<double>(cell[axis] + next[axis] + 1) / 2) * edge_[axis];
        diagonal = std::hypot(diagonal, edge_[axis]);
      }
      if (!has_wall(centre, 0.8 * diagonal)) return true;
    }
  }
  return false;
}

}  // namespace sluice::sph
