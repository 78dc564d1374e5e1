#include "particle/models/fluid/setup/occupancy.hpp"

#include <algorithm>

namespace sluice::sph {

Occupancy::Occupancy(const DomainSettings& domain, double spacing, int dimension, double particle_count)
    : corner_(domain.lower), spacing_(spacing), dimension_(dimension) {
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

Vec3<long> Occupancy::cell_of(const Vec3d& position) const {
  Vec3<long> cell;
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = std::lround(std::floor(std::clamp((position[axis] - corner_[axis]) / edge_[axis], -1e15, 1e15)));
  return wrapped(cell);
}

void Occupancy::add(const Vec3d& position, bool is_fluid) {
  Content& content = cells_.try_emplace(cell_of(position), Content{position, {}}).first->second;
  bounds_.include(position);
  if (!is_fluid) return content.others.push_back(position);
  for (int side = 0; side < 6; ++side) {
    OuterLayer& layer = outer_layers_[side];
    const double level = (side % 2 == 0 ? -1 : 1) * position[side / 2], thickness = 0.1 * spacing_;
    if (level > layer.level + thickness) {
      layer.level = level;
      layer.particles.clear();
    }
    if (level > layer.level - thickness) layer.particles.push_back(position);
  }
}

bool Occupancy::has_other_near(const Vec3d& point, double distance) const {
  for (int corner = 0; corner < 8; ++corner) {
    const auto cell = cells_.find(cell_of(Box{point, point}.widened(distance).corner(corner)));
    const auto is_near = [&](const Vec3d& other) { return norm(other - point) < distance; };
    if (cell != cells_.end() && std::ranges::any_of(cell->second.others, is_near)) return true;
  }
  return false;
}

/// Whether a cell with only fluid lies next to an empty one, with no wall on the way there.
bool Occupancy::borders_on_empty_cell(int axis, int direction, const WallTest& has_wall) const {
  for (const auto& [cell, content] : cells_) {
    Vec3<long> next = cell;
    next[axis] += direction;
    if (!content.others.empty() || cells_.contains(wrapped(next))) continue;
    // The way leads from a particle through the empty cell. A wall beside it, as in a narrow tank, closes nothing.
    bool is_closed = false;
    for (int quarters = 1; quarters <= 8 && !is_closed; ++quarters) {
      Vec3d point = content.first_particle;
      point[axis] += direction * quarters * edge_[axis] / 4;
      is_closed = has_wall(point, 0.55 * edge_[axis]);
    }
    if (!is_closed) return true;
  }
  return false;
}

/// The steps of a lattice along a curved wall leave such gaps here and there, and a closed flow bears those. It does
/// not bear one along a whole side, as under the lid of a vessel that is nearly full.
bool Occupancy::borders_on_thin_gap(int axis, int direction, const WallTest& has_wall) const {
  if (period_[axis] > 0) return false;
  const std::vector<Vec3d>& layer = outer_layers_[2 * axis + int{direction > 0}].particles;
  Vec3d step;
  step[axis] = direction * spacing_;
  const auto covered = std::ranges::count_if(layer, [&](const Vec3d& particle) {
    return has_other_near(particle + step, 0.9 * spacing_) || has_wall(particle + 0.45 * step, 0.45 * spacing_);
  });
  return 10 * covered < std::ssize(layer);
}

bool Occupancy::has_exposed_fluid(const WallTest& has_wall) const {
  // The flow takes place along the axes in which the particles extend most.
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](int axis) { return std::pair(-bounds_.size()[axis], axis); });
  for (int k = 0; k < 2 * dimension_; ++k) {
    const int axis = axes[k / 2], direction = k % 2 == 0 ? -1 : 1;
    if (borders_on_thin_gap(axis, direction, has_wall) || borders_on_empty_cell(axis, direction, has_wall)) return true;
  }
  return false;
}

}  // namespace sluice::sph
