#include "maxwell/setup/couplings.hpp"

namespace sluice::maxwell {
namespace {

double harmonic_mean(double a, double b) { return a > 0 && b > 0 ? 2 * a * b / (a + b) : 0; }

/// The factor on the entries off the diagonal up to which the matrix stays positive definite, with some room. No
/// eigenvalue of a 3 x 3 matrix without a trace exceeds sqrt(2/3) of its Frobenius norm.
double safe_factor(const Vec3d& diagonal, const Vec3d& off_diagonal) {
  constexpr double room = 0.9;
  double squares = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (off_diagonal[axis] != 0)
      squares += off_diagonal[axis] * off_diagonal[axis] / (diagonal[(axis + 1) % 3] * diagonal[(axis + 2) % 3]);
  }
  return std::min(1.0, room / std::sqrt(4.0 / 3 * squares));
}

}  // namespace

void Couplings::note(const Cell& cell, int axis, const EdgeMedium& medium) {
  if (plan_.layout.is_flat(axis) || medium.is_metal) return;
  noted_.emplace_back(cell, axis);
  media_.emplace(key_of(cell, axis), medium);
}

std::int64_t Couplings::key_of(const Cell& cell, int axis) const {
  const Vec3<std::int64_t> own = convert<std::int64_t>(plan_.layout.wrapped(cell)),
                           cells = convert<std::int64_t>(plan_.layout.shape.cells);
  return axis + 3 * (own.x + cells.x * (own.y + cells.y * own.z));
}

const EdgeMedium& Couplings::medium_at(const Cell& cell, int axis) {
  const auto [entry, is_new] = media_.try_emplace(key_of(cell, axis));
  if (is_new) entry->second = finder_.at(cell, axis);
  return entry->second;
}

/// The curl that the coupling takes has neither the terms of the absorbing layers nor those that launch a wave.
bool Couplings::may_couple(const Cell& node) const {
  const Layout& layout = plan_.layout;
  if (plan_.has_loads()) return false;  // a load changes the diagonal, against which the limit is drawn
  for (int axis = 0; axis < 3; ++axis) {
    if (!layout.is_flat(axis) && !layout.shape.is_periodic[axis] &&
        (node[axis] <= layout.domain.lower[axis] || node[axis] >= layout.domain.upper[axis]))
      return false;
  }
  return true;
}

std::optional<CoupledNode> Couplings::couple(const Cell& node) {
  const Layout& layout = plan_.layout;
  const Cell own = layout.wrapped(node);
  if (!may_couple(own)) return std::nullopt;
  const Vec3d position = layout.position_of(convert<double>(own));
  const Scene::Surroundings near = finder_.around(own, plan_.scene.along_row(position));
  if (near.surfaces.empty()) return std::nullopt;
  CoupledNode coupled{.index = 0,
                      .off_diagonal = plan_.smoothing().off_diagonal(plan_.scene.contents_of(position, near)),
                      .conductance = {}};
  if (norm(coupled.off_diagonal) < 1e-9) return std::nullopt;

  const double limit = 1 / (layout.dimension * layout.courant * layout.courant);
  Vec3d diagonal, to_limit;
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.is_flat(axis)) continue;
    double inverse[2];
    for (int side = 0; side < 2; ++side) {
      const EdgeMedium& medium = medium_at(node - (1 - side) * unit(axis), axis);
      if (medium.is_metal || medium.dispersive != nullptr || medium.loss_factor > medium.permittivity)
        return std::nullopt;
      inverse[side] = 1 / medium.permittivity;
      coupled.conductance[2 * axis + side] = medium.loss_factor * plan_.step_angle() / layout.courant;
    }
    diagonal[axis] = harmonic_mean(inverse[0], inverse[1]);
    to_limit[axis] = harmonic_mean(limit - inverse[0], limit - inverse[1]);
  }
  const Vec3d& entries = coupled.off_diagonal;
  coupled.off_diagonal = std::min(safe_factor(diagonal, entries), safe_factor(to_limit, entries)) * entries;
  return coupled;
}

std::vector<Couplings::Spread> Couplings::spread_of(const Cell& cell, int axis) {
  std::vector<Spread> all;
  for (const Cell& node : {cell, cell + unit(axis)}) {
    const std::optional<CoupledNode> coupled = couple(node);
    for (int other = 0; other < 3 && coupled; ++other) {
      const double entry = other == axis ? 0 : coupled->off_diagonal[3 - axis - other];
      if (entry == 0) continue;
      for (const Cell& edge : {node - unit(other), node})
        all.push_back({plan_.layout.wrapped(edge), other, medium_at(edge, other).permittivity * entry / 4});
    }
  }
  return all;
}

void Couplings::add_to(Edges& edges, const grid::Indexing& indexing) {
  std::unordered_map<int, int> numbers;
  const auto number_of = [&](const Cell& node) {
    const auto [entry, is_new] = numbers.try_emplace(indexing(node), -1);
    if (const std::optional<CoupledNode> coupled = is_new ? couple(node) : std::nullopt) {
      entry->second = static_cast<int>(edges.coupled_nodes.size());
      edges.coupled_nodes.emplace_back(*coupled).index = indexing(node);
    }
    return entry->second;
  };
  for (const auto& [cell, axis] : noted_) {
    const int below = number_of(cell), above = number_of(cell + unit(axis));
    if (below < 0 && above < 0) continue;
    const EdgeMedium& medium = medium_at(cell, axis);
    const double damping = 1 + medium.loss_factor * plan_.step_angle() / (2 * medium.permittivity);
    edges.coupled_edges.push_back({indexing(cell), axis, {below, above}, plan_.layout.courant / (2 * damping)});
  }
}

}  // namespace sluice::maxwell
