#include "particle/models/fluid/setup/occupancy.hpp"

#include <algorithm>
#include <array>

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
  cells_.try_emplace(wrapped(cell), Content{position}).first->second.is_all_fluid &= is_fluid;
  bounds_.include(position);
}

bool Occupancy::has_exposed_fluid(const std::function<bool(const Vec3d&, double)>& has_wall) const {
  // The flow takes place along the axes in which the particles extend most.
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](int axis) { return std::pair(-bounds_.size()[axis], axis); });
  for (const auto& [cell, content] : cells_) {
    for (int k = 0; k < 2 * dimension_ && content.is_all_fluid; ++k) {
      const int axis = axes[k / 2], direction = k % 2 == 0 ? -1 : 1;
      Vec3<long> next = cell;
      next[axis] += direction;
      if (cells_.contains(wrapped(next))) continue;
      // The way leads from a particle through the empty cell. A wall beside it, as in a narrow tank, closes nothing.
      bool is_closed = false;
      for (int quarters = 1; quarters <= 8 && !is_closed; ++quarters) {
        Vec3d point = content.first_particle;
        point[axis] += direction * quarters * edge_[axis] / 4;
        is_closed = has_wall(point, 0.55 * edge_[axis]);
      }
      if (!is_closed) return true;
    }
  }
  return false;
}

}  // namespace sluice::sph
