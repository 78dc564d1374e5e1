#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/input/keys.hpp"
#include "core/vec3.hpp"

namespace sluice {

struct CellType {
  std::string name;
  std::size_t node_count;
  std::vector<std::vector<int>> faces;  ///< their corners, by position in the list of nodes
  bool is_quadratic = false;
};

struct ListedElement {
  int number;
  const CellType* cell;
  std::vector<int> nodes;
  int line;
};

/// The sections NODE COORDS, STRUCTURE ELEMENTS and D...-NODE TOPOLOGY, with the numbers of the input.
struct ListedMesh {
  std::map<int, Vec3d> nodes;
  std::vector<ListedElement> elements;
  std::map<int, std::set<int>> surfaces;
  Place elements_section;

  Place place_of(const ListedElement& element) const;
};

/// Declares those sections among the sections of a file.
void declare(input::Keys& sections, ListedMesh& mesh);

}  // namespace sluice
