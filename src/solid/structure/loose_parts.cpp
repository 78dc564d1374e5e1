#include "solid/structure/loose_parts.hpp"

#include <climits>
#include <numeric>

#include "core/geometry/box.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// Which rigid motions of a part the constraints suppress.
class Hold {
 public:
  using Row = std::array<double, 6>;

  Box bounds;

  void add(const Vec3d& position, const Vec3d& direction) {
    const Vec3d lever = cross(1 / norm(bounds.size()) * (position - bounds.centre()), direction);
    add({direction.x, direction.y, direction.z, lever.x, lever.y, lever.z});
  }

  void add(Row row) {
    if (const double length = remove_known(row); basis_.size() < 6 && length > 1e-7) {
      for (double& value : row) value /= length;
      basis_.push_back(row);
    }
  }

  const std::vector<Row>& basis() const { return basis_; }
  void clear() { basis_.clear(); }

  std::optional<std::string> free_motion() const {
    if (basis_.size() == 6) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis) {
      Row shift{};
      shift[axis] = 1;
      if (remove_known(shift) > 1 - 1e-9) return text("move in ", "xyz"[axis]);
    }
    return "turn or slide";
  }

 private:
  /// Returns the length of what is left.
  double remove_known(Row& row) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const auto& known : basis_) {
        const double share = std::inner_product(row.begin(), row.end(), known.begin(), 0.0);
        for (int k = 0; k < 6; ++k) row[k] -= share * known[k];
      }
    }
    return std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
  }

  std::vector<Row> basis_;
};

template <class T>
struct OfPart {
  int name;
  T value;
};

}  // namespace

std::optional<std::string> find_loose_part(const Model& model, const Partition& partition, std::vector<int>* is_loose) {
  const Mesh& mesh = model.mesh;
  const std::vector<int> names = name_bodies(mesh.listed, partition);
  std::map<int, Hold> holds;
  for (int node = 0; node < mesh.node_count(); ++node) holds[names[node]].bounds.include(mesh.positions[node]);
  std::vector<OfPart<Box>> bounds;
  for (const auto& [name, hold] : holds) bounds.push_back({name, hold.bounds});
  for (const auto& [name, box] : mpi::gather(bounds)) holds[name].bounds.include(box);

  for (const Constraint& constraint : model.constraints) {
    for (int axis = 0; axis < 3; ++axis) {
      if (constraint.components[axis].is_on)
        holds[names[constraint.node]].add(mesh.positions[constraint.node], constraint.frame.column(axis));
    }
  }
  for (const SpringPatches& springs : model.springs) {
    if (springs.stiffness.value == 0 && springs.law == nullptr) continue;
    for (std::size_t k = 0; k < springs.nodes.size(); ++k) {
      const auto corner = [&](std::size_t a) { return mesh.positions[springs.nodes[k - k % springs.width + a]]; };
      const Vec3d direction = springs.axis >= 0 ? Mat3::identity().row(springs.axis)
                                                : unit_vector(cross(corner(1) - corner(0), corner(2) - corner(0)));
      holds[names[springs.nodes[k]]].add(mesh.positions[springs.nodes[k]], direction);
    }
  }
  std::vector<OfPart<Hold::Row>> rows;
  for (auto& [name, hold] : holds) {
    for (const Hold::Row& row : hold.basis()) rows.push_back({name, row});
    hold.clear();  // so that all ranks add the same rows in the same order
  }
  for (const auto& [name, row] : mpi::gather(rows)) holds[name].add(row);

  for (int node = 0; is_loose != nullptr && node < partition.count(); ++node)
    is_loose->push_back(holds[names[partition.in_mesh(node)]].basis().size() < 6 ? 1 : 0);
  for (const auto& [name, hold] : holds) {
    if (const auto motion = hold.free_motion())
      return text("the body with node ", name, ", from ", hold.bounds.lower, " to ", hold.bounds.upper,
                  ", is not held: its Dirichlet conditions let it ", *motion);
  }
  return std::nullopt;
}

}  // namespace sluice::solid
