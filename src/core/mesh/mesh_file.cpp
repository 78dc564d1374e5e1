#include "core/mesh/mesh_file.hpp"

#include <algorithm>
#include <numeric>

#include "core/log.hpp"
#include "core/mesh/second_order.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

struct BlockSettings {
  std::optional<int> number;
  std::string name, older_type;
  std::optional<ElementKind> kind;
  ElementKind older_options{};
  input::Origin origin;
};

void declare(input::Keys& keys, BlockSettings& block) {
  keys.remember(block.origin);
  keys.add("ID", block.number, "The number of a block of the file, or of a physical group of Gmsh.");
  keys.add("NAME", block.name, "In its place, the name.");
  for (const char* type : {"SOLID", "MEMBRANE4", "THERMO", "SOLIDSCATRA"}) {
    keys.custom(type, "keys",
                "The options, such as `{MAT: 1}`, or a [cell type](solid-meshes.md#elements) with them, such as "
                "`{HEX8: {MAT: 1}}`.",
                [&block](const input::Value& value) { block.kind = read_nested_kind(value); });
  }
  keys.add("ELEMENT_NAME", block.older_type, "");
  keys.custom("ELEMENT_DATA", "string", "",
              [&block](const input::Value& value) { read_options(value.words(), 0, block.older_options); });
  keys.then([&block] {
    const input::Origin& origin = block.origin;
    if (origin.has("ID") == origin.has("NAME")) throw InputError(origin.section, "expected either ID or NAME");
    if (origin.given.size() - origin.given.count("ELEMENT_DATA") != 2)
      throw InputError(origin.section, "expected one of SOLID, MEMBRANE4 and THERMO");
  });
}

struct GeometrySettings {
  std::filesystem::path file;
  double scale = 1;
  std::vector<BlockSettings> blocks;
  input::Origin origin;
};

void declare(input::Keys& keys, GeometrySettings& settings) {
  keys.remember(settings.origin);
  keys.custom("FILE", "path", "A Gmsh `.msh`, an Abaqus `.inp`, a VTK `.vtu`, or a file of Exodus II under any name.",
              [&settings](const input::Value& value) { settings.file = value.path(); })
      .required();
  keys.add("SCALE", settings.scale, "Factor on the file's coordinates: 0.001 makes metres of millimetres.").above(0);
  keys.list("ELEMENT_BLOCKS", settings.blocks, "The blocks to take; the others are left out.").required();
  keys.harmless({"SHOW_INFO"});
}

MeshFile read_any_format(const GeometrySettings& settings) {
  const std::string extension = lower_case(settings.file.extension().string());
  if (extension == ".msh") return read_gmsh(settings.file, settings.origin.of("FILE"));
  if (extension == ".inp") return read_abaqus(settings.file, settings.origin.of("FILE"));
  const std::string bytes = read_file(settings.file, settings.origin.of("FILE"));
  if (extension == ".vtu") return read_vtu(bytes, settings.file);
  const bool is_netcdf = bytes.starts_with("CDF") || bytes.starts_with("\x89HDF");
  if (is_netcdf || extension == ".e" || extension == ".exo" || extension == ".exii" || extension == ".g")
    return read_exodus(settings.file);
  settings.origin.fail("FILE", "expected a name that ends in .msh, .inp or .vtu, or a file of Exodus II");
}

/// Gmsh numbers the groups of each dimension apart, so the cell type decides among those of one number.
const MeshFile::Block& find_block(const MeshFile& file, const BlockSettings& wanted) {
  const MeshFile::Block* found = nullptr;
  std::vector<std::string> labels;
  for (const MeshFile::Block& block : file.blocks) {
    if (block.cells.empty() || block.dimension.value_or(3) < 2) continue;
    labels.push_back(text(block.number, block.name.empty() ? "" : ' ' + quote(block.name)));
    const bool is_named = wanted.number ? block.number == *wanted.number : block.name == wanted.name;
    const CellType* type = found != nullptr ? found->cells.front().type : nullptr;
    if (is_named && (type == nullptr || !wanted.kind || type != wanted.kind->cell)) found = &block;
  }
  if (found == nullptr)
    wanted.origin.fail(wanted.number ? "ID" : "NAME",
                       "the file has no such block; it has " + (labels.empty() ? "none" : joined(labels)));
  return *found;
}

MeshSet set_of(const MeshFile::Block& block) {
  MeshSet set{block.number, block.name, block.dimension ? *block.dimension : block.cells.front().type->dimension};
  for (const MeshFile::Cells& cells : block.cells) set.add_cells(*set.dimension, cells.nodes, cells.width);
  set.sort();
  return set;
}

/// The cell that is asked for, or else one that does not lock, may be of a higher order than that of the file. A block
/// that mixes cells keeps them, since wedges and pyramids have no higher order.
ElementKind kind_of(const MeshFile::Block& block, const CellType* listed, const BlockSettings& wanted) {
  const Place& place = wanted.origin.section;
  ElementKind kind = wanted.kind.value_or(ElementKind{wanted.older_type, listed, wanted.older_options.options, place,
                                                      nullptr, wanted.older_options.fibres});
  const bool is_mixed = std::ranges::count(block.cells, listed, &MeshFile::Cells::type) < std::ssize(block.cells);
  if (kind.cell == nullptr) kind.cell = is_mixed || kind.needs_linear_cell() ? listed : &cell_without_locking(*listed);
  if (can_be_raised(*listed, *kind.cell)) kind.raised_from = listed;
  if (kind.raised_from == nullptr && listed != kind.cell)
    throw InputError(place, text("the block has cells of the type ", listed->name, ", not ", kind.cell->name));
  return kind;
}

void take_block(const MeshFile& file, const BlockSettings& wanted, ListedMesh& mesh) {
  const MeshFile::Block& block = find_block(file, wanted);
  const Place& place = wanted.origin.section;
  int number = 0;
  for (const ListedBlock& earlier : mesh.blocks) number += earlier.size();
  for (const MeshFile::Cells& cells : block.cells) {
    if (cells.type == nullptr)
      throw InputError(place, text("the block has a cell of ", cells.width, " nodes that is none of ",
                                   joined(cell_names()), "; wedges and pyramids must be of first order"));
  }
  std::map<const CellType*, ElementKind> kinds;
  for (const MeshFile::Cells& cells : block.cells) {
    if (!kinds.contains(cells.type)) kinds.emplace(cells.type, kind_of(block, cells.type, wanted));
    ListedBlock& taken = mesh.block_of(kinds.at(cells.type));
    for (const int node : cells.nodes) {
      if (!mesh.nodes.contains(node))
        throw InputError(place, text("an element of the block has the node ", node, ", which the mesh lacks"));
    }
    taken.nodes.insert(taken.nodes.end(), cells.nodes.begin(), cells.nodes.end());
    taken.lines.resize(taken.size() + cells.size(), place.line);
    for (long k = 0; k < cells.size(); ++k)
      taken.numbers.push_back(cells.numbers.empty() ? ++number : cells.numbers[k]);
  }

  MeshSet own = set_of(block);
  const int dimension = own.dimension.value_or(3);
  for (const MeshSet& other : mesh.blocks_of_file) {
    const auto is_taken = [&](const CellKey& cell) { return other.cells[dimension].contains(cell); };
    if (std::ranges::none_of(own.cells[dimension], is_taken)) continue;
    throw InputError(place, other.number == own.number
                                ? text("block ", block.number, " is named twice")
                                : text("block ", block.number, " shares cells with block ", other.number.value_or(0),
                                       ", and they would count twice"));
  }
  mesh.blocks_of_file.push_back(std::move(own));
}

/// That is allowed, but a block that was forgotten should not pass unseen.
void note_what_is_left_out(const MeshFile& file, const ListedMesh& mesh) {
  const std::vector<bool> is_taken = mesh.mark_used_nodes();
  const auto is_left_out = [&](int number) {
    return mesh.nodes.contains(number) && !is_taken[mesh.nodes.find(number)];
  };
  std::vector<std::string> labels;
  for (const MeshFile::Block& block : file.blocks) {
    const auto has_volumes_left_out = [&](const MeshFile::Cells& cells) {
      return cells.type != nullptr && cells.type->dimension == 3 && std::ranges::any_of(cells.nodes, is_left_out);
    };
    if (std::ranges::any_of(block.cells, has_volumes_left_out))
      labels.push_back(block.name.empty() ? text(block.number) : quote(block.name));
  }
  if (!labels.empty())
    log::info("left out:  ELEMENT_BLOCKS does not take all elements of the file's block " + joined(labels));
}

void read_geometry(const input::Value& section, ListedMesh& mesh) {
  mesh.claim(section);
  GeometrySettings settings;
  input::Keys::read_into(settings, section);
  MeshFile file = read_any_format(settings);
  mesh.nodes.positions = std::move(file.nodes);
  for (Vec3d& position : mesh.nodes.positions) position = settings.scale * position;
  mesh.nodes.numbers.resize(mesh.nodes.positions.size());
  std::iota(mesh.nodes.numbers.begin(), mesh.nodes.numbers.end(), 1);
  if (!file.node_numbers.empty()) mesh.nodes.numbers = std::move(file.node_numbers);
  for (const BlockSettings& block : settings.blocks) take_block(file, block, mesh);
  note_what_is_left_out(file, mesh);
  mesh.sets_of_file = std::move(file.sets);
  for (const MeshFile::Block& block : file.blocks) {
    if (!block.dimension) continue;
    const auto taken = std::ranges::find_if(mesh.blocks_of_file, [&](const MeshSet& set) {
      return set.number == block.number && set.dimension == block.dimension;
    });
    mesh.sets_of_file.push_back(taken != mesh.blocks_of_file.end() ? *taken : set_of(block));
  }
}

}  // namespace

void MeshFile::Block::add(const CellType* type, std::span<const int> own_nodes, std::vector<int> CellType::* order) {
  if (type != nullptr && type->node_count != own_nodes.size()) type = nullptr;
  if (cells.empty() || cells.back().type != type || cells.back().width != own_nodes.size())
    cells.push_back({type, own_nodes.size()});
  const bool is_reordered = type != nullptr && !(type->*order).empty();
  for (std::size_t k = 0; k < own_nodes.size(); ++k)
    cells.back().nodes.push_back(own_nodes[is_reordered ? (type->*order)[k] : k]);
}

void declare_mesh_file(input::Keys& sections, ListedMesh& mesh) {
  const auto read = [&mesh](const input::Value& section) { read_geometry(section, mesh); };
  input::Keys::describe_inner<GeometrySettings>(
      sections.custom("STRUCTURE GEOMETRY", "keys", "In place of nodes and elements, a mesh from a file.", read));
  sections.custom("THERMO GEOMETRY", "keys", "The same for [heat](solid-heat.md) alone.", read);
}

}  // namespace sluice
