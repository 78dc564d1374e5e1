#include "solid/output/vtk_piece.hpp"

namespace sluice::solid {

VtkPiece::VtkPiece(const ListedMesh& mesh, const Partition& partition) {
  mesh.for_each_element([&](const ListedElement& element) {
    if (!mesh.owns(mesh.nodes.find(element.nodes.front()))) return;
    const CellType& cell = element.cell();
    const std::size_t first = nodes_.size();
    nodes_.resize(first + cell.node_count);
    for (std::size_t a = 0; a < cell.node_count; ++a) {
      nodes_[first + (cell.in_vtk.empty() ? a : cell.in_vtk[a])] = partition.local(mesh.nodes.find(element.nodes[a]));
      corners_.push_back(static_cast<std::int32_t>(first + a));
    }
    elements_.emplace_back(&element.block - mesh.blocks.data(), element.position);
    ends_.push_back(static_cast<std::int32_t>(nodes_.size()));
    types_.push_back(cell.vtk_type);
  });
  std::vector<double>& coordinates = reals_.emplace_back();
  for (const int node : nodes_) {
    const Vec3d& x = mesh.nodes.positions[partition.in_mesh(node)];
    coordinates.insert(coordinates.end(), {x.x, x.y, x.z});
  }
  cloud_.facets = {corners_, ends_, {}, types_};
  cloud_.coordinates = coordinates;
}

void VtkPiece::add_at_nodes(const std::string& name, const double* values, int stride, int width) {
  std::vector<double>& copies = reals_.emplace_back();
  for (const long node : nodes_) std::copy_n(values + node * stride, width, std::back_inserter(copies));
  cloud_.arrays.push_back({name, width, copies});
}

void VtkPiece::add_at_nodes(const std::string& name, const std::function<int(int)>& of_node) {
  std::vector<std::int32_t>& values = integers_.emplace_back();
  for (const int node : nodes_) values.push_back(of_node(node));
  cloud_.arrays.push_back({name, 1, values});
}

void VtkPiece::add_of_elements(const std::string& name, const std::function<int(int, int)>& of_element) {
  std::vector<std::int32_t>& values = integers_.emplace_back();
  for (const auto& [block, element] : elements_) values.push_back(of_element(block, element));
  cloud_.facets.arrays.push_back({name, 1, values});
}

void VtkPiece::add_of_elements(const std::string& name, int width,
                               const std::function<const double*(int, int)>& of_element) {
  std::vector<double>& values = reals_.emplace_back();
  for (const auto& [block, element] : elements_)
    std::copy_n(of_element(block, element), width, std::back_inserter(values));
  cloud_.facets.arrays.push_back({name, width, values});
}

}  // namespace sluice::solid
