#include "core/mesh/cell_type.hpp"

namespace sluice {

const std::vector<CellType>& cell_types() {
  static const std::vector<CellType> types = [] {
    const std::vector<std::vector<int>> of_hexahedron{{0, 3, 2, 1}, {0, 1, 5, 4}, {1, 2, 6, 5},
                                                      {2, 3, 7, 6}, {0, 4, 7, 3}, {4, 5, 6, 7}};
    const std::vector<std::vector<int>> of_tetrahedron{{0, 1, 3}, {1, 2, 3}, {0, 3, 2}, {0, 2, 1}};
    const std::vector<int> vtk{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 16, 17,
                               18, 19, 12, 13, 14, 15, 24, 22, 21, 23, 20, 25, 26};
    const std::vector<int> gmsh{0,  1,  2,  3,  4,  5,  6,  7,  8,  11, 13, 9,  10, 12,
                                14, 15, 16, 18, 19, 17, 20, 21, 23, 24, 22, 25, 26};
    const std::vector<int> exodus{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13,
                                  14, 15, 16, 17, 18, 19, 21, 25, 24, 26, 23, 22, 20};
    return std::vector<CellType>{
        {"TRI3", 3, 2, {{0, 1, 2}}, 5, 2},
        {"QUAD4", 4, 2, {{0, 1, 2, 3}}, 9, 3},
        {"TET4", 4, 3, of_tetrahedron, 10, 4},
        {"PYRAMID5", 5, 3, {{0, 3, 2, 1}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}, 14, 7},
        {"WEDGE6", 6, 3, {{0, 2, 1}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}, 13, 6},
        {"HEX8", 8, 3, of_hexahedron, 12, 5},
        {"TET10", 10, 3, of_tetrahedron, 24, 11, {}, {0, 1, 2, 3, 4, 5, 6, 7, 9, 8}},
        {"HEX20", 20, 3, of_hexahedron, 25, 17, vtk, gmsh},
        {"HEX27", 27, 3, of_hexahedron, 29, 12, vtk, gmsh, exodus}};
  }();
  return types;
}

std::vector<std::string> cell_names() {
  std::vector<std::string> names;
  for (const CellType& type : cell_types()) names.push_back(type.name);
  return names;
}

}  // namespace sluice
