#include "maxwell/setup/edges.hpp"

#include <unordered_map>

#include "core/parallel/mpi.hpp"
#include "maxwell/setup/couplings.hpp"

namespace sluice::maxwell {
namespace {

PoleSteps steps_of(const Medium& medium, const Plan& plan) {
  const double step = plan.layout.time_step;
  PoleSteps steps;
  for (const Pole& pole : medium.poles) {
    const double mass = 2 * pole.inertia / (step * step), divisor = mass + pole.friction / step + pole.stiffness / 2;
    const PoleStep& own =
        steps.poles[steps.count++] = {pole.strength / divisor, pole.stiffness / divisor, mass / divisor};
    const std::complex<double> susceptibility = pole.susceptibility(plan.step_angle() / step);
    steps.real += susceptibility.real();
    steps.imaginary += susceptibility.imag() - own.conductance / plan.step_angle();
  }
  return steps;
}

/// Collects the rows of a share.
class RowWriter {
 public:
  RowWriter(const Plan& plan, const Block& own, Edges& edges)
      : plan_(plan), step_angle_(plan.step_angle()), own_(own), edges_(edges), row_(6UL * own.size().x) {}

  void set(const Cell& cell, int axis, const EdgeMedium& medium) {
    double conductance = medium.loss_factor * step_angle_;
    if (medium.dispersive != nullptr) {
      const auto [entry, is_new] = media_.try_emplace(medium.dispersive, media_.size());
      if (is_new) edges_.pole_steps.push_back(steps_of(*medium.dispersive, plan_));
      const auto share = static_cast<float>(medium.share_of_poles);
      edges_.dispersive.push_back({cell, axis, entry->second, share});
      for (const PoleStep& pole : edges_.pole_steps[entry->second].poles) conductance += share * pole.conductance;
    }
    const double inverse = medium.is_metal ? 0 : 1 / (medium.permittivity + conductance / 2);
    const int length = own_.size().x, place = axis * length + cell.x - own_.lower.x;
    row_[place] = plan_.layout.courant * inverse;
    row_[3 * length + place] = conductance * inverse;
  }

  void finish_row() {
    if (!plan_.is_double) floats_.assign(row_.begin(), row_.end());
    const void* data = plan_.is_double ? static_cast<const void*>(row_.data()) : floats_.data();
    const std::string_view bytes(static_cast<const char*>(data), row_.size() * plan_.real_bytes());
    const auto count = static_cast<int>(edges_.rows.size() / bytes.size());
    int number = known_.try_emplace(std::hash<std::string_view>{}(bytes), count).first->second;
    if (number < count && edges_.rows.compare(number * bytes.size(), bytes.size(), bytes) != 0) number = count;
    if (number == count) edges_.rows += bytes;
    edges_.row_numbers.push_back(number);
  }

 private:
  const Plan& plan_;
  double step_angle_;
  Block own_;
  Edges& edges_;
  std::vector<double> row_;
  std::vector<float> floats_;
  std::map<const Medium*, int> media_;
  std::unordered_map<std::size_t, int> known_;
};

void refuse_unfelt_shapes(const Plan& plan, const EdgeFinder& finder) {
  std::vector<int> is_felt;
  for (const ShapeSettings& shape : plan.input.shapes) is_felt.push_back(finder.felt_shapes().contains(&shape) ? 1 : 0);
  mpi::combine(std::span(is_felt), mpi::Combine::Max);
  Mistakes mistakes;
  for (std::size_t k = 0; k < is_felt.size(); ++k) {
    if (is_felt[k] == 0) {
      mistakes.add({plan.input.shapes[k].origin.section,
                    "the grid has nothing of the shape: it lies outside the domain, is far smaller than a cell, is cut "
                    "away, or is hidden by a later one"});
    }
  }
  mistakes.throw_if_any();
}

}  // namespace

/// A cell whose centre is in metal is all metal, and so is a face that parts two centres with metal between them. That
/// moves a wall to the nearest plane of the grid, and leaves no leak in a thin one.
const Body* EdgeFinder::find_metal(const Cell& cell, int axis, const Scene::Surroundings& near) const {
  const auto is_metal = [](const Body* body) { return body != nullptr && body->medium().is_metal; };
  if (!is_metal(near.filling) && std::ranges::none_of(near.surfaces, is_metal)) return nullptr;
  const Layout& layout = plan_.layout;
  const Vec3d middle = convert<double>(cell) + 0.5 * unit(axis);
  if (const Body* body = plan_.scene.body_at(layout.position_of(middle), near); is_metal(body)) return body;
  const Cell first = unit((axis + 1) % 3), second = unit((axis + 2) % 3);
  const std::array<Cell, 4> turn{first + second, second - first, -1 * (first + second), first - second};
  for (int k = 0; k < 4; ++k) {
    const Vec3d from = layout.position_of(middle + 0.5 * turn[k]),
                to = layout.position_of(middle + 0.5 * turn[(k + 1) % 4]);
    if (const Body* body = plan_.scene.metal_between(from, to, near)) return body;
  }
  return nullptr;
}

EdgeMedium EdgeFinder::at(const Cell& cell, int axis, const Scene::Surroundings& near) {
  const auto feel = [this](const Body* body) {
    if (body != nullptr) felt_.insert(&body->shape());
  };
  if (is_wall(plan_.layout, plan_.waves, cell, axis)) return {.is_metal = true};
  if (const Body* metal = near.surfaces.empty() ? near.filling : find_metal(cell, axis, near);
      metal != nullptr || near.surfaces.empty()) {
    feel(metal);
    return smoothing_.inside(metal);
  }
  const Vec3d middle = plan_.layout.position_of(cell, axis);
  const Scene::Contents contents = plan_.scene.contents_of(middle, near);
  for (const auto& [body, share] : contents.shares) {
    if (body != nullptr && !body->medium().is_metal) feel(body);
  }
  return smoothing_.of_edge(contents, plan_.scene.body_at(middle, near), axis);
}

Scene::Surroundings EdgeFinder::around(const Cell& cell, const Scene::Bodies& candidates) const {
  return plan_.scene.around(plan_.layout.position_of(convert<double>(cell)), candidates);
}

EdgeMedium EdgeFinder::at(const Cell& cell, int axis) {
  const Cell own = plan_.layout.wrapped(cell);
  return at(own, axis, around(own, plan_.scene.along_row(plan_.layout.position_of(convert<double>(own)))));
}

Edges find_edges(const Plan& plan, const grid::Grid& grid) {
  const Layout& layout = plan.layout;
  const Block& own = grid.own();
  // Where no edge can be part of a side.
  const Block interior =
      layout.domain.grown({layout.is_flat(0) ? 0 : -1, layout.is_flat(1) ? 0 : -1, layout.is_flat(2) ? 0 : -1});
  Edges edges;
  EdgeFinder finder(plan);
  Couplings couplings(plan, finder);
  RowWriter writer(plan, own, edges);
  grid::visit_cells(
      {own.lower, {own.empty() ? own.lower.x : own.lower.x + 1, own.upper.y, own.upper.z}}, [&](Cell cell) {
        const Scene::Bodies candidates = plan.scene.along_row(layout.position_of(convert<double>(cell)));
        while (cell.x < own.upper.x) {
          const Scene::Surroundings near = finder.around(cell, candidates);
          const int alike =
              static_cast<int>(std::min<double>(near.clearance / layout.spacing() + 1, own.upper.x - cell.x));
          std::optional<EdgeMedium> uniform;
          for (const int end = cell.x + alike; cell.x < end; ++cell.x) {
            const bool is_plain = near.surfaces.empty() && interior.contains(cell);
            if (is_plain && !uniform) uniform = finder.at(cell, 0, near);
            for (int axis = 0; axis < 3; ++axis) {
              const EdgeMedium medium = is_plain ? *uniform : finder.at(cell, axis, near);
              writer.set(cell, axis, medium);
              if (!near.surfaces.empty()) couplings.note(cell, axis, medium);
            }
          }
        }
        writer.finish_row();
      });
  refuse_unfelt_shapes(plan, finder);
  couplings.add_to(edges, grid.indexing());
  return edges;
}

}  // namespace sluice::maxwell
