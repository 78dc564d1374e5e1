#include "core/mesh/mesh_box.hpp"

#include <climits>

#include "core/geometry/placement.hpp"
#include "core/mesh/second_order.hpp"
#include "core/parallel/mpi.hpp"
#include "core/random.hpp"
#include "core/text.hpp"

namespace sluice {

void declare(input::Keys& keys, MeshBoxSettings& settings) {
  keys.add("bottom_corner_point", settings.box.lower, "Lower corner.").required();
  keys.add("top_corner_point", settings.box.upper, "Upper corner.").required();
  keys.add("subdivisions", settings.cells, "Cells in x, y and z.").required();
  keys.add("rotation_angle", settings.degrees,
           "Turns the box about its centre by minus these degrees about x, then y, then z.");
  keys.custom("elements", "keys", "Such as `{SOLID: {HEX8: {MAT: 1}}}`. `{SOLID: {MAT: 1}}` takes `HEX27`.",
              [&settings](const input::Value& value) {
                if (value.members().size() != 1) value.fail_expecting("one element type");
                settings.kind = read_nested_kind(value.members()[0]);
                const CellType& linear = *std::ranges::find(cell_types(), "HEX8", &CellType::name);
                if (settings.kind->cell == nullptr)
                  settings.kind->cell = settings.kind->needs_linear_cell() ? &linear : &cell_without_locking(linear);
              })
      .required();
  keys.harmless({"auto_partition"});
}

namespace {

std::vector<std::string> side_names() { return {"x-", "x+", "y-", "y+", "z-", "z+"}; }

void read_older_spelling(const input::Value& section, MeshBoxSettings& settings) {
  for (const input::Value& line : section.items()) {
    const std::vector<input::Value> words = line.words();
    if (words.size() < 2) line.fail_expecting("a name and its values");
    const std::size_t key =
        words[0].one_of({"LOWER_BOUND", "UPPER_BOUND", "ROTATION", "INTERVALS", "ELEMENTS", "PARTITION"});
    if (key < 5 && (key == 4 ? words.size() < 3 : words.size() != 4))
      line.fail_expecting(key == 4 ? "an element type and a cell type" : "three numbers");
    if (key < 3)
      *std::array{&settings.box.lower, &settings.box.upper, &settings.degrees}[key] = {words[1].real(), words[2].real(),
                                                                                       words[3].real()};
    if (key == 3) settings.cells = {words[1].integer(), words[2].integer(), words[3].integer()};
    if (key != 4) continue;
    settings.kind = ElementKind{words[1].string(), &cell_types()[words[2].one_of(cell_names())], {}, line.place()};
    read_options(words, 3, *settings.kind);
  }
  if (!settings.kind) section.fail("'ELEMENTS' is missing");
}

MeshBoxSettings read_box(const input::Value& section) {
  MeshBoxSettings settings;
  if (section.is_list()) {
    read_older_spelling(section, settings);
  } else {
    input::Keys::read_into(settings, section);
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (settings.box.size()[axis] <= 0 || settings.cells[axis] < 1)
      section.fail(text("the box needs a length and a cell in ", "xyz"[axis]));
  }
  if (!settings.kind->cell->name.starts_with("HEX"))
    throw InputError(settings.kind->place, "a box is filled with HEX8, HEX20 or HEX27");
  return settings;
}

Vec3d position_of(const Vec3<int>& point, const MeshBoxSettings& settings) {
  Vec3d x = settings.box.lower;
  for (int axis = 0; axis < 3; ++axis)
    x[axis] += point[axis] * (settings.box.size()[axis] / (2 * settings.cells[axis]));
  for (int axis = 0; axis < 3; ++axis) {
    Vec3d direction;
    direction[axis] = 1;
    if (settings.degrees[axis] != 0)
      x += Rotation::by_degrees(direction, -settings.degrees[axis]).change_of(x - settings.box.centre());
  }
  return x;
}

/// Nodes are numbered on the lattice of half the spacing.
double lattice_points(const Vec3<int>& cells) {
  return (2.0 * cells.x + 1) * (2.0 * cells.y + 1) * (2.0 * cells.z + 1);
}

MeshSize size_of(const MeshBoxSettings& settings) {
  const Vec3d cells = convert<double>(settings.cells);
  const CellType& cell = *settings.kind->cell;
  const double corners = (cells.x + 1) * (cells.y + 1) * (cells.z + 1);
  MeshSize size{cell.node_count == 27 ? lattice_points(settings.cells) : corners};
  for (int axis = 0; axis < 3 && cell.node_count == 20; ++axis) size.nodes += corners * cells[axis] / (cells[axis] + 1);
  size.add_elements(cell, cells.x * cells.y * cells.z);
  return size;
}

using Point = Vec3<int>;

/// Cells, or points of a lattice, from the lower up to but without the upper.
struct Brick {
  Point lower, upper;

  /// With x running fastest.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int z = lower.z; z < upper.z; ++z) {
      for (int y = lower.y; y < upper.y; ++y) {
        for (int x = lower.x; x < upper.x; ++x) visit(Point{x, y, z});
      }
    }
  }
};

constexpr Point ones{1, 1, 1};

class Lattice {
 public:
  explicit Lattice(const MeshBoxSettings& settings)
      : settings_(settings), size_(2 * settings.cells + ones), reference_(3, settings.kind->cell->node_count) {}

  int number_of(const Point& point) const { return 1 + point.x + size_.x * (point.y + size_.y * point.z); }
  Point point_of(int number) const {
    return {(number - 1) % size_.x, (number - 1) / size_.x % size_.y, (number - 1) / size_.x / size_.y};
  }

  bool has_node_at(const Point& point) const {
    const std::size_t width = reference_.nodes.size();
    return point.z < size_.z && point.x % 2 + point.y % 2 + point.z % 2 <= (width == 8 ? 0 : width == 20 ? 1 : 3);
  }

  /// With `sides`, only those that lie on these sides of the cell.
  Numbers nodes_of(const Point& cell, const Point& sides = {}) const {
    Numbers nodes;
    for (const Vec3d& node : reference_.nodes) {
      const Point offset = convert<int>(node);
      if (dot(offset, sides) == dot(sides, sides)) nodes.push_back(number_of(2 * cell + ones + offset));
    }
    return nodes;
  }

  /// They must come in ascending order.
  void add_cells(const Brick& cells, ListedMesh& mesh) const {
    const Point count = settings_.cells;
    ListedBlock& block = mesh.block_of(*settings_.kind);
    cells.for_each([&](const Point& cell) {
      block.add(1 + cell.x + count.x * (cell.y + count.y * cell.z), nodes_of(cell), mesh.elements_section.line);
    });
  }

  /// In place of all that the mesh has.
  void fill(const Brick& cells, ListedMesh& mesh) const {
    mesh.blocks.clear();
    mesh.nodes = {};
    add_cells(cells, mesh);
    if (mesh.blocks.front().size() == 0) return;
    Brick{2 * cells.lower, 2 * cells.upper + ones}.for_each([&](const Point& point) {
      if (has_node_at(point)) mesh.nodes.add(number_of(point), position_of(point, settings_));
    });
  }

 private:
  const MeshBoxSettings& settings_;
  Point size_;
  ReferenceCell reference_;
};

/// Recursive bisection of the corners of the cells. `goes_up(axis, first corner, first rank)` of the upper half leads
/// the way to one rank, which is returned with its corners.
template <class Choose>
std::pair<int, Brick> descend(const Point& cells, const Choose& goes_up) {
  Brick corners{{}, cells + ones};
  IndexRange ranks{0, mpi::size()};
  while (ranks.size() > 1) {
    const Vec3d size = convert<double>(corners.upper - corners.lower);
    const int axis = largest_axis(size), middle = ranks.begin + ranks.size() / 2;
    const int cut =
        corners.lower[axis] + static_cast<int>(std::lround(size[axis] * (middle - ranks.begin) / ranks.size()));
    const bool is_upper = goes_up(axis, cut, middle);
    (is_upper ? corners.lower : corners.upper)[axis] = cut;
    (is_upper ? ranks.begin : ranks.end) = middle;
  }
  return {ranks.begin, corners};
}

}  // namespace

void MeshBox::choose(const std::vector<input::Value>& sides, MeshSet& set, const Place& place) {
  Choice choice{{}, 3 - static_cast<int>(sides.size()), &set, place};
  for (const input::Value& side : sides) {
    const auto face = static_cast<int>(side.one_of(side_names()));
    if (std::exchange(choice.sides[face / 2], face % 2 == 0 ? -1 : 1) != 0) side.fail("names the same direction twice");
  }
  choices_.push_back(choice);
}

void MeshBox::answer(const Choice& choice) const {
  const Lattice lattice(*settings_);
  Brick cells{{}, settings_->cells};
  if (choice.dimension == 3) {
    return Brick{{}, 2 * cells.upper + ones}.for_each([&](const Point& point) {
      if (lattice.has_node_at(point)) choice.set->nodes.push_back(lattice.number_of(point));
    });
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (choice.sides[axis] < 0) cells.upper[axis] = 1;
    if (choice.sides[axis] > 0) cells.lower[axis] = cells.upper[axis] - 1;
  }
  cells.for_each(
      [&](const Point& cell) { choice.set->add_cells(choice.dimension, lattice.nodes_of(cell, choice.sides)); });
}

void MeshBox::read(const input::Value& section, ListedMesh& mesh) {
  mesh.claim(section);
  settings_ = read_box(section);
}

void MeshBox::outline(ListedMesh& mesh, const SizeCheck& check_size) const {
  if (!settings_) return;
  const Vec3<int> cells = settings_->cells;
  check_size(size_of(*settings_), mesh.elements_section);
  if (lattice_points(cells) > INT_MAX)
    throw InputError(mesh.elements_section, "the box has too many cells; the limit is about 260 million");
  for (const Choice& choice : choices_) answer(choice);
  for (int face = 0; face < 6; ++face) {
    Choice side{{}, 2, &mesh.sets_of_file.emplace_back(MeshSet{{}, side_names()[face], 2}), {}};
    side.sides[face / 2] = face % 2 == 0 ? -1 : 1;
    answer(side);
  }
  const Lattice lattice(*settings_);
  lattice.add_cells({{}, ones}, mesh);
  if (cells != ones) lattice.add_cells({cells - ones, cells}, mesh);
  SortedList<int> numbers{mesh.blocks.front().nodes};
  numbers.sort();
  for (const int number : numbers) mesh.nodes.add(number, position_of(lattice.point_of(number), *settings_));
  mesh.unfilled_box = shared_from_this();
}

void MeshBox::fill_whole(ListedMesh& mesh) const { Lattice(*settings_).fill({{}, settings_->cells}, mesh); }

void MeshBox::fill_share(ListedMesh& mesh) const {
  const Lattice lattice(*settings_);
  const Point cells = settings_->cells;
  Brick own = descend(cells, [](int /*axis*/, int /*cut*/, int rank) { return mpi::rank() >= rank; }).second;
  for (int axis = 0; axis < 3; ++axis) {  // from the corners to the cells that touch them
    if (own.lower[axis] < own.upper[axis]) own.lower[axis] = std::max(own.lower[axis] - 1, 0);
    own.upper[axis] = std::min(own.upper[axis], cells[axis]);
  }
  lattice.fill(own, mesh);

  const MeshSize size = size_of(*settings_);
  Division& division = mesh.division = {
      .node_count = std::lround(size.nodes), .element_counts = {std::lround(size.elements)}, .method = "bisection"};
  for (const int number : mesh.nodes.numbers) {
    const Point point = lattice.point_of(number);
    division.owners.push_back(
        descend(cells, [&](int axis, int cut, int /*rank*/) { return point[axis] >= 2 * cut; }).first);
  }
  Brick{{}, cells}.for_each([&](const Point& cell) {
    for (const int number : lattice.nodes_of(cell)) division.hash_of_cells = mix(division.hash_of_cells, number);
  });
  mesh.for_each_set([&](MeshSet& set) {
    set.note_missing([&](int number) { return lattice.has_node_at(lattice.point_of(number)); });
  });
}

void MeshBox::check_is_known() const {
  if (!settings_ && !choices_.empty())
    throw InputError(choices_.front().place, "sides can be named only in a mesh from STRUCTURE DOMAIN");
}

void declare_mesh_box(input::Keys& sections, const std::shared_ptr<MeshBox>& box, ListedMesh& mesh) {
  input::Keys::describe_inner<MeshBoxSettings>(
      sections.custom("STRUCTURE DOMAIN", "keys", "In place of nodes and elements, a box of hexahedra.",
                      [box, &mesh](const input::Value& section) { box->read(section, mesh); }));
  sections.custom("THERMO DOMAIN", "keys", "The same for [heat](solid-heat.md) alone.",
                  [box, &mesh](const input::Value& section) { box->read(section, mesh); });
  sections.then([box] { box->check_is_known(); });
}

}  // namespace sluice
