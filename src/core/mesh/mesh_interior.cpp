#include "core/mesh/mesh_interior.hpp"

#include <algorithm>

namespace sluice {
namespace {

double volume_of(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  return dot(cross(b - a, c - a), d - a);
}

/// Its faces count as inside, so that nothing is lost between two.
bool is_in_tetrahedron(const Vec3d& x, const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  const double whole = volume_of(a, b, c, d);
  const std::array parts{volume_of(x, b, c, d), volume_of(a, x, c, d), volume_of(a, b, x, d), volume_of(a, b, c, x)};
  return whole != 0 && std::ranges::all_of(parts, [whole](double part) { return part / whole >= -1e-9; });
}

/// Its faces are split at their centres, so that a warped one is the same for both of its elements.
bool is_in_cell(const Vec3d& x, const CellType& cell, const std::vector<Vec3d>& corners) {
  Vec3d centre;
  for (const Vec3d& corner : corners) centre += 1.0 / static_cast<double>(corners.size()) * corner;
  for (const std::vector<int>& face : cell.faces) {
    Vec3d middle;
    for (const int corner : face) middle += 1.0 / static_cast<double>(face.size()) * corners[corner];
    for (std::size_t k = 0; k < face.size(); ++k) {
      if (is_in_tetrahedron(x, corners[face[k]], corners[face[(k + 1) % face.size()]], middle, centre)) return true;
    }
  }
  return false;
}

}  // namespace

MeshInterior::MeshInterior(const ListedMesh& mesh) : mesh_(mesh) {
  std::vector<Box> boxes;
  mesh.for_each_element([&](const ListedElement& element) {
    const auto exists = [&](int node) { return mesh.nodes.contains(node); };
    if (element.cell().dimension < 3 || !std::ranges::all_of(element.nodes, exists)) return;
    elements_.push_back(element);
    Box& box = boxes.emplace_back();
    for (const Vec3d& corner : corners_of(element)) box.include(corner);
  });
  tree_ = build_box_tree(boxes);
}

std::vector<Vec3d> MeshInterior::corners_of(const ListedElement& element) const {
  std::vector<Vec3d> corners(sluice::corners_of(3, element.nodes).size());
  for (std::size_t k = 0; k < corners.size(); ++k) corners[k] = mesh_.nodes.at(element.nodes[k]);
  return corners;
}

bool MeshInterior::contains(const Vec3d& point) const {
  bool is_inside = false;
  search_box_tree(
      tree_.data(), [&](const Box& box) { return !is_inside && box.contains(point); },
      [&](int item) {
        const std::vector<Vec3d> c = corners_of(elements_[item]);
        is_inside = c.size() > 4 ? is_in_cell(point, elements_[item].cell(), c)
                                 : is_in_tetrahedron(point, c[0], c[1], c[2], c[3]);
      });
  return is_inside;
}

}  // namespace sluice
