#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "core/mesh/listed_mesh.hpp"

namespace sluice {

/// What a file of any format holds.
struct MeshFile {
  /// Cells of one type that follow each other.
  struct Cells {
    const CellType* type;  ///< null if sluice has no such cell
    std::size_t width;
    std::vector<int> nodes{};
    std::vector<int> numbers{};  ///< if the file has its own

    long size() const { return width > 0 ? static_cast<long>(nodes.size() / width) : 0; }
  };
  struct Block {
    int number;
    std::string name{};
    std::vector<Cells> cells{};
    std::optional<int> dimension{};  ///< if it is also a set, as a group of Gmsh is

    /// `order` is one of those of the type.
    void add(const CellType* type, std::span<const int> own_nodes, std::vector<int> CellType::* order);
  };

  std::vector<Vec3d> nodes;
  std::vector<int> node_numbers;  ///< ascending; without them, nodes count from 1
  std::vector<Block> blocks;
  std::vector<MeshSet> sets;
};

// A mistake is an InputError.
MeshFile read_gmsh(const std::string& path, const Place& named_at);
MeshFile read_abaqus(const std::string& path, const Place& named_at);
MeshFile read_vtu(std::string_view bytes, const std::string& file);
MeshFile read_exodus(const std::string& path);

/// The section STRUCTURE GEOMETRY.
void declare_mesh_file(input::Keys& sections, ListedMesh& mesh);

}  // namespace sluice
