// Exodus II is a convention for the names in a netCDF file.

#include "core/mesh/mesh_file.hpp"
#include "core/text.hpp"

#ifdef SLUICE_NETCDF
#include <netcdf.h>

#include <algorithm>

#include "core/mesh/reference_cell.hpp"

namespace sluice {
namespace {

class NetCdfFile {
 public:
  explicit NetCdfFile(std::string path) : path_(std::move(path)) {
    check(nc_open(std::filesystem::absolute(path_).c_str(), NC_NOWRITE, &file_), "the file");
  }
  ~NetCdfFile() { nc_close(file_); }
  NetCdfFile(const NetCdfFile&) = delete;
  NetCdfFile& operator=(const NetCdfFile&) = delete;

  /// Zero if there is no such dimension.
  std::size_t length(const std::string& name) const {
    int dimension = 0;
    return nc_inq_dimid(file_, name.c_str(), &dimension) == NC_NOERR ? length_of(dimension) : 0;
  }

  /// Empty if there is no such variable.
  template <class T>
  std::vector<T> values(const std::string& name, int (*get)(int, int, T*)) const {
    int variable = 0, rank = 0;
    if (nc_inq_varid(file_, name.c_str(), &variable) != NC_NOERR) return {};
    check(nc_inq_varndims(file_, variable, &rank), name);
    std::vector<int> dimensions(rank);
    check(nc_inq_vardimid(file_, variable, dimensions.data()), name);
    double count = 1;
    for (const int dimension : dimensions) count *= static_cast<double>(length_of(dimension));
    if (count > 2e9) fail(quote(name) + " is too large");
    std::vector<T> all(static_cast<std::size_t>(count));
    check(get(file_, variable, all.data()), name);
    return all;
  }

  /// Row k of a table of names.
  std::string name_in(const std::string& table, std::size_t k, std::size_t count) const {
    const std::vector<char> letters = values(table, nc_get_var_text);
    const std::string row(letters.data() + k * (letters.size() / count), letters.size() / count);
    return std::string(trimmed(row.substr(0, row.find('\0'))));
  }

  std::string cell_name(const std::string& block) const {
    int variable = 0;
    std::size_t size = 0;
    check(nc_inq_varid(file_, block.c_str(), &variable), block);
    check(nc_inq_attlen(file_, variable, "elem_type", &size), block);
    std::string name(size, ' ');
    check(nc_get_att_text(file_, variable, "elem_type", name.data()), block);
    return lower_case(name);
  }

  [[noreturn]] void fail(const std::string& message) const { throw InputError({path_, 0, ""}, message); }

 private:
  std::size_t length_of(int dimension) const {
    std::size_t size = 0;
    check(nc_inq_dimlen(file_, dimension, &size), "a dimension");
    return size;
  }

  void check(int status, const std::string& what) const {
    if (status != NC_NOERR) fail(text("cannot read ", what, " as Exodus: ", nc_strerror(status)));
  }

  std::string path_;
  int file_ = -1;
};

std::vector<Vec3d> read_nodes(const NetCdfFile& file) {
  std::vector<double> all = file.values("coord", nc_get_var_double);
  for (const char* name : {"coordx", "coordy", "coordz"})
    std::ranges::copy(file.values(name, nc_get_var_double), std::back_inserter(all));
  const std::size_t count = file.length("num_nodes");
  if (count == 0 || all.size() != 3 * count) file.fail("expected nodes with three coordinates");
  if (!std::ranges::all_of(all, [](double x) { return std::isfinite(x); })) file.fail("a coordinate is not finite");
  std::vector<Vec3d> nodes;
  for (std::size_t k = 0; k < count; ++k) nodes.push_back({all[k], all[count + k], all[2 * count + k]});
  return nodes;
}

void read_cells(const NetCdfFile& file, std::size_t number, MeshFile::Block& block) {
  const std::vector<int> nodes = file.values(text("connect", number), nc_get_var_int);
  const auto width = static_cast<long>(file.length(text("num_nod_per_el", number)));
  if (nodes.empty() || width == 0) return;
  const std::string name = file.cell_name(text("connect", number));
  const auto type = std::ranges::find_if(cell_types(), [&](const CellType& known) {
    return std::cmp_equal(known.node_count, width) &&
           lower_case(known.name.substr(0, 3)) == (name.starts_with("she") ? "qua" : name.substr(0, 3));
  });
  for (auto first = nodes.begin(); nodes.end() - first >= width; first += width)
    block.add(type != cell_types().end() ? &*type : nullptr, {first, first + width}, &CellType::in_exodus);
}

/// Sides count from 1. A shell has its two faces first and then its edges, and a plane cell only its edges.
std::vector<int> corners_of_side(const CellType& cell, int side, bool is_shell) {
  constexpr std::array faces_of_hexahedron{1, 2, 3, 4, 0, 5};  // and of a pyramid
  if (cell.dimension == 3) {
    if (side < 1 || side > std::ssize(cell.faces)) return {};
    if (cell.name == "WEDGE6") return cell.faces[(side + 1) % 5];
    return cell.faces[cell.faces.size() > 4 ? faces_of_hexahedron[side - 1] : side - 1];
  }
  const auto count = static_cast<int>(cell.node_count), edge = side - (is_shell ? 3 : 1);
  if (side < 1 || edge >= count) return {};
  return edge < 0 ? cell.faces.front() : std::vector{edge, (edge + 1) % count};
}

/// Elements count from 1, through all blocks.
void read_sides(const NetCdfFile& file, std::size_t number, const std::vector<MeshFile::Block>& blocks, MeshSet& set) {
  const std::vector<int> elements = file.values(text("elem_ss", number), nc_get_var_int),
                         sides = file.values(text("side_ss", number), nc_get_var_int);
  if (elements.size() != sides.size()) file.fail(text("side set ", number, " lacks the sides of its elements"));
  for (std::size_t k = 0; k < elements.size(); ++k) {
    std::size_t block = 0;
    long place = elements[k] - 1L;
    const auto size = [&] { return blocks[block].cells.empty() ? 0 : blocks[block].cells.front().size(); };
    for (; block < blocks.size() && place >= size(); ++block) place -= size();
    if (place < 0 || block == blocks.size())
      file.fail(text("a side set has the element ", elements[k], ", which the file lacks"));
    const MeshFile::Cells& cell = blocks[block].cells.front();
    if (cell.type == nullptr) continue;  // its block cannot be taken either
    const bool is_shell = cell.type->dimension == 2 && !file.cell_name(text("connect", block + 1)).starts_with("qua");
    const std::vector<int> corners = corners_of_side(*cell.type, sides[k], is_shell);
    if (corners.empty()) file.fail(text("a side set has the side ", sides[k], " of a ", cell.type->name));
    std::vector<int> nodes = ReferenceCell(cell.type->dimension, cell.type->node_count).side(corners);
    for (int& node : nodes) node = cell.nodes[place * cell.width + node];
    set.add_cells(corners.size() == 2 ? 1 : 2, nodes);
  }
  set.sort();
}

}  // namespace

MeshFile read_exodus(const std::string& path) {
  const NetCdfFile file(path);
  MeshFile mesh{read_nodes(file), {}, {}, {}};
  const auto number_of = [&](const char* table, std::size_t k) {
    const std::vector<int> numbers = file.values(table, nc_get_var_int);
    return k < numbers.size() ? numbers[k] : static_cast<int>(k) + 1;
  };
  for (std::size_t k = 0, count = file.length("num_el_blk"); k < count; ++k)
    read_cells(file, k + 1,
               mesh.blocks.emplace_back(MeshFile::Block{number_of("eb_prop1", k), file.name_in("eb_names", k, count)}));
  for (std::size_t k = 0, count = file.length("num_node_sets"); k < count; ++k) {
    MeshSet& set = mesh.sets.emplace_back(MeshSet{number_of("ns_prop1", k), file.name_in("ns_names", k, count)});
    set.nodes = {file.values(text("node_ns", k + 1), nc_get_var_int)};
    set.sort();
  }
  for (std::size_t k = 0, count = file.length("num_side_sets"); k < count; ++k) {
    MeshSet sides{number_of("ss_prop1", k), file.name_in("ss_names", k, count), {}, true};
    read_sides(file, k + 1, mesh.blocks, sides);
    // Meshers often write one surface in both ways.
    for (MeshSet& twin : mesh.sets) {
      const bool is_namesake = sides.name.empty() ? twin.number == sides.number : twin.name == sides.name;
      if (!twin.is_side_set && is_namesake && twin.nodes == sides.nodes) twin.cells = sides.cells;
    }
    mesh.sets.push_back(std::move(sides));
  }
  return mesh;
}

}  // namespace sluice
#else
sluice::MeshFile sluice::read_exodus(const std::string& path) {
  throw InputError({path, 0, ""},
                   "this sluice was built without netCDF, which Exodus files need; convert the mesh to .vtu or .msh");
}
#endif
