#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// What a file of any format holds. Nodes count from 1, in the order of the file.
struct MeshFile {
  struct Cell {
    const CellType* type;  ///< null if sluice has no such cell
    std::vector<int> nodes;
  };
  struct Block {
    int number;
    std::string name{};
    std::vector<Cell> cells{};
  };

  std::vector<Vec3d> nodes;
  std::vector<Block> blocks;
  std::vector<MeshSet> sets;
};

/// `order` is one of those of the type.
MeshFile::Cell make_cell(const CellType* type, std::vector<int> nodes, std::vector<int> CellType::* order);

// A mistake is an InputError.
MeshFile read_gmsh(std::string_view bytes, const std::string& file);
MeshFile read_vtu(std::string_view bytes, const std::string& file);
MeshFile read_exodus(const std::string& path);

/// The section STRUCTURE GEOMETRY.
void declare_mesh_file(input::Keys& sections, ListedMesh& mesh);

}  // namespace sluice
