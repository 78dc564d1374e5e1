#include "solid/setup/loose_parts.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "core/geometry/box.hpp"
#include "core/text.hpp"

namespace sluice::solid {
namespace {

/// Which rigid motions of a part the constraints suppress.
class Hold {
 public:
  Box bounds;

  void add(const Vec3d& position, const Vec3d& direction) {
    const Vec3d lever = cross(1 / norm(bounds.size()) * (position - bounds.centre()), direction);
    std::array row{direction.x, direction.y, direction.z, lever.x, lever.y, lever.z};
    if (const double length = remove_known(row); basis_.size() < 6 && length > 1e-7) {
      for (double& value : row) value /= length;
      basis_.push_back(row);
    }
  }

  std::optional<std::string> free_motion() const {
    if (basis_.size() == 6) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis) {
      std::array<double, 6> shift{};
      shift[axis] = 1;
      if (remove_known(shift) > 1 - 1e-9) return text("move in ", "xyz"[axis]);
    }
    return "turn or slide";
  }

 private:
  /// Returns the length of what is left.
  double remove_known(std::array<double, 6>& row) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const auto& known : basis_) {
        const double share = std::inner_product(row.begin(), row.end(), known.begin(), 0.0);
        for (int k = 0; k < 6; ++k) row[k] -= share * known[k];
      }
    }
    return std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
  }

  std::vector<std::array<double, 6>> basis_;
};

}  // namespace

std::optional<std::string> find_loose_part(const Mesh& mesh, const std::vector<Constraint>& constraints) {
  boost::disjoint_sets_with_storage<> parts(mesh.node_count());
  for (const Block& block : mesh.blocks) {
    for (std::size_t k = 0; k < block.nodes.size(); ++k)
      parts.union_set(block.nodes[k], block.nodes[k - k % block.width()]);
  }
  std::map<int, Hold> holds;
  for (int node = 0; node < mesh.node_count(); ++node) holds[parts.find_set(node)].bounds.include(mesh.positions[node]);
  for (const Constraint& constraint : constraints) {
    for (int axis = 0; axis < 3; ++axis) {
      if (constraint.components[axis].is_on)
        holds[parts.find_set(constraint.node)].add(mesh.positions[constraint.node], constraint.frame.column(axis));
    }
  }
  for (const auto& [node, hold] : holds) {
    if (const auto motion = hold.free_motion())
      return text("the body with node ", mesh.node_numbers[node], ", from ", hold.bounds.lower, " to ",
                  hold.bounds.upper, ", is not held: its Dirichlet conditions let it ", *motion);
  }
  return std::nullopt;
}

}  // namespace sluice::solid
