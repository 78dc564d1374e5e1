#pragma once

#include "core/index_range.hpp"
#include "particle/input/input.hpp"
#include "particle/walls/view.hpp"

namespace sluice::wall {

struct Part {
  std::string name;
  Place material_place;
  Material material;
  IndexRange facets, nodes;  ///< parts from a structure mesh share their nodes
  const PartMotion* motion = nullptr;
  bool is_coupled = false;  ///< it follows a solid
};

/// The walls of all sources as the input gives them. A facet's position here is its identifier.
struct Mesh {
  /// The input must outlive it. It reports all its mistakes at once.
  explicit Mesh(const ParticleInput& input);

  std::vector<Vec3d> nodes;
  std::map<int, int> numbered_nodes;  ///< the position of those that RESULT DESCRIPTION can name
  std::vector<FacetNodes> facets;
  std::vector<std::vector<int>> quadratic_faces;  ///< the nodes of those faces of elements that became several facets
  std::vector<Part> parts;
  bool is_rounded = false;  ///< some nodes come from an STL file, and have seven digits or so

  Facet facet(int number) const { return WallView{.nodes = nodes.data(), .facets = facets.data()}.facet(number); }

  /// Whether it is of the mesh that the file lists, and not a shape.
  bool is_listed(const Part& part) const { return part.nodes.begin < std::ssize(numbered_nodes); }

  /// Nothing if no part has this name.
  std::optional<int> find_part(const std::string& name) const;
};

}  // namespace sluice::wall
