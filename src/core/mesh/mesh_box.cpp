#include "core/mesh/mesh_box.hpp"

#include <climits>

#include "core/geometry/placement.hpp"
#include "core/mesh/reference_cell.hpp"
#include "core/text.hpp"

namespace sluice {

void declare(input::Keys& keys, MeshBoxSettings& settings) {
  keys.add("bottom_corner_point", settings.box.lower, "Lower corner.").required();
  keys.add("top_corner_point", settings.box.upper, "Upper corner.").required();
  keys.add("subdivisions", settings.cells, "Cells in x, y and z.").required();
  keys.add("rotation_angle", settings.degrees,
           "Turns the box about its centre by minus these degrees about x, then y, then z.");
  keys.custom("elements", "keys", "Such as `{SOLID: {HEX8: {MAT: 1}}}`.",
              [&settings](const input::Value& value) {
                if (value.members().size() != 1) value.fail_expecting("one element type");
                settings.kind = read_nested_kind(value.members()[0]);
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

Vec3<int> place_of_cell(int k, const Vec3<int>& cells) {
  return {k % cells.x, k / cells.x % cells.y, k / cells.x / cells.y};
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

}  // namespace

void MeshBox::choose(const std::vector<input::Value>& sides, MeshSet& set, const Place& place) {
  Choice choice{{}, 3 - static_cast<int>(sides.size()), &set, place};
  for (const input::Value& side : sides) {
    const auto face = static_cast<int>(side.one_of(side_names()));
    if (std::exchange(choice.sides[face / 2], face % 2 == 0 ? -1 : 1) != 0) side.fail("names the same direction twice");
  }
  choices_.push_back(choice);
}

void MeshBox::answer(const Choice& choice, const ListedMesh& mesh) const {
  if (choice.dimension == 3) {
    for (const auto& node : mesh.nodes) choice.set->nodes.insert(choice.set->nodes.end(), node.first);
    return;
  }
  const Vec3<int> cells = settings_->cells;
  const ReferenceCell reference(3, settings_->kind->cell->node_count);
  const auto lies_on_sides = [&](const Vec3<int>& point, const Vec3<int>& lowest, const Vec3<int>& highest) {
    const auto is_on = [&](int axis) {
      return choice.sides[axis] == 0 || point[axis] == (choice.sides[axis] < 0 ? lowest : highest)[axis];
    };
    return is_on(0) && is_on(1) && is_on(2);
  };
  for (const ListedElement& element : mesh.elements) {
    if (!lies_on_sides(place_of_cell(element.number - 1, cells), {}, cells - Vec3<int>{1, 1, 1})) continue;
    std::vector<int> nodes;
    for (std::size_t a = 0; a < element.nodes.size(); ++a) {
      if (lies_on_sides(convert<int>(reference.nodes[a]), {-1, -1, -1}, {1, 1, 1})) nodes.push_back(element.nodes[a]);
    }
    choice.set->add_cell(choice.dimension, nodes);
  }
}

void MeshBox::read(const input::Value& section, ListedMesh& mesh) {
  mesh.claim(section);
  settings_ = read_box(section);
}

void MeshBox::fill(ListedMesh& mesh, const SizeCheck& check_size) const {
  if (!settings_) return;
  const Vec3<int> cells = settings_->cells;
  check_size(size_of(*settings_), mesh.elements_section);
  if (lattice_points(cells) > INT_MAX)
    throw InputError(mesh.elements_section, "the box has too many cells; the limit is about 260 million");
  const int kind = mesh.number_of(*settings_->kind), line = mesh.elements_section.line;
  const ReferenceCell reference(3, settings_->kind->cell->node_count);
  for (int k = 0; k < cells.x * cells.y * cells.z; ++k) {
    const Vec3<int> centre = 2 * place_of_cell(k, cells) + Vec3<int>{1, 1, 1};
    ListedElement& element = mesh.elements.emplace_back(ListedElement{k + 1, settings_->kind->cell, {}, line, kind});
    for (const Vec3d& node : reference.nodes) {
      const Vec3<int> point = centre + convert<int>(node);
      const int number = 1 + point.x + (2 * cells.x + 1) * (point.y + (2 * cells.y + 1) * point.z);
      mesh.nodes.try_emplace(element.nodes.emplace_back(number), position_of(point, *settings_));
    }
  }
  for (const Choice& choice : choices_) answer(choice, mesh);
  for (int face = 0; face < 6; ++face) {
    Choice side{{}, 2, &mesh.sets_of_file.emplace_back(MeshSet{{}, side_names()[face], 2}), {}};
    side.sides[face / 2] = face % 2 == 0 ? -1 : 1;
    answer(side, mesh);
  }
}

void MeshBox::check_is_known() const {
  if (!settings_ && !choices_.empty())
    throw InputError(choices_.front().place, "sides can be named only in a mesh from STRUCTURE DOMAIN");
}

void declare_mesh_box(input::Keys& sections, const std::shared_ptr<MeshBox>& box, ListedMesh& mesh) {
  input::Keys::describe_inner<MeshBoxSettings>(
      sections.custom("STRUCTURE DOMAIN", "keys", "In place of nodes and elements, a box of hexahedra.",
                      [box, &mesh](const input::Value& section) { box->read(section, mesh); }));
  mesh.generate = [box, &mesh](const SizeCheck& check_size) { box->fill(mesh, check_size); };
  sections.then([box] { box->check_is_known(); });
}

}  // namespace sluice
