#include <algorithm>

#include "core/formats/vtk_reader.hpp"
#include "core/mesh/mesh_file.hpp"
#include "core/text.hpp"

namespace sluice {

namespace {

/// Programs disagree on which way the triangles of VTK's wedge run.
void turn_wedge_outwards(std::vector<int>& numbers, const std::vector<Vec3d>& points) {
  const auto exists = [&](int number) { return number >= 1 && number <= std::ssize(points); };
  if (numbers.size() != 6 || !std::ranges::all_of(numbers, exists)) return;
  const auto edge_to = [&](int k) { return points[numbers[k] - 1] - points[numbers[0] - 1]; };
  if (dot(cross(edge_to(1), edge_to(2)), edge_to(3)) < 0) std::ranges::rotate(numbers, numbers.begin() + 3);
}

}  // namespace

MeshFile read_vtu(std::string_view bytes, const std::string& file) {
  VtkGrid grid = read_vtk_grid(bytes, file);
  const auto require = [&](bool condition, const std::string& message) {
    if (!condition) throw InputError({file, 0, ""}, message);
  };
  const std::vector<int>&nodes = grid.cells["connectivity"], &ends = grid.cells["offsets"],
        &types = grid.cells["types"];
  const std::vector<int>& block_numbers = grid.cell_data["block_id"];
  require(!ends.empty() && ends.size() == types.size(), "the file has no cells");
  require(block_numbers.size() == ends.size(), "expected the integer cell array 'block_id', which gives the blocks");
  std::map<int, MeshFile::Block> blocks;
  for (std::size_t k = 0; k < ends.size(); ++k) {
    const int begin = k == 0 ? 0 : ends[k - 1];
    require(begin <= ends[k] && ends[k] <= std::ssize(nodes), "the offsets of the cells do not fit their connectivity");
    std::vector<int> numbers(nodes.begin() + begin, nodes.begin() + ends[k]);
    for (int& number : numbers) ++number;
    const auto type = std::ranges::find(cell_types(), types[k], &CellType::vtk_type);
    if (type != cell_types().end() && type->name == "WEDGE6") turn_wedge_outwards(numbers, grid.points);
    blocks.try_emplace(block_numbers[k], MeshFile::Block{block_numbers[k]})
        .first->second.add(type != cell_types().end() ? &*type : nullptr, numbers, &CellType::in_vtk);
  }

  MeshFile mesh{std::move(grid.points), {}, {}, {}};
  for (auto& block : blocks) mesh.blocks.push_back(std::move(block.second));
  for (const auto& [name, marks] : grid.point_data) {
    constexpr std::string_view numbered = "point_set_";
    const double number = name.starts_with(numbered) ? input::to_real(name.substr(numbered.size())).value_or(-1) : -1;
    MeshSet& set = mesh.sets.emplace_back(MeshSet{{}, name});
    if (number >= 0 && number < 1e9) set.number = static_cast<int>(number);
    for (int k = 0; k < std::ssize(marks); ++k) {
      if (marks[k] != 0) set.nodes.push_back(k + 1);
    }
  }
  return mesh;
}

}  // namespace sluice
