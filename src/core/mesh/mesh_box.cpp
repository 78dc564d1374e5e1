#include "core/mesh/mesh_box.hpp"

#include "core/geometry/placement.hpp"
#include "core/mesh/reference_cell.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

struct BoxSettings {
  Box box{{}, {}};
  Vec3<int> cells;
  Vec3d degrees;
  std::optional<ElementKind> kind;
};

void declare(input::Keys& keys, BoxSettings& settings) {
  keys.add("bottom_corner_point", settings.box.lower, "Lower corner.").required();
  keys.add("top_corner_point", settings.box.upper, "Upper corner.").required();
  keys.add("subdivisions", settings.cells, "Cells in x, y and z.").required();
  keys.add("rotation_angle", settings.degrees,
           "Turns the box about its centre by minus these degrees about x, then y, then z.");
  keys.custom("elements", "keys", "Such as `{SOLID: {HEX8: {MAT: 1, KINEM: nonlinear}}}`.",
              [&settings](const input::Value& value) {
                if (value.members().size() != 1) value.fail_expecting("one element type");
                settings.kind = read_nested_kind(value.members()[0]);
              })
      .required();
  keys.harmless({"auto_partition"});
}

void read_older_spelling(const input::Value& section, BoxSettings& settings) {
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

BoxSettings read_box(const input::Value& section) {
  BoxSettings settings;
  if (section.is_list()) {
    read_older_spelling(section, settings);
  } else {
    input::Keys::read_into(settings, section);
  }
  double points = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (settings.box.size()[axis] <= 0 || settings.cells[axis] < 1)
      section.fail(text("the box needs a length and a cell in ", "xyz"[axis]));
    points *= 2.0 * settings.cells[axis] + 1;
  }
  if (points > 4e8) section.fail("the box has too many cells; the limit is about 50 million");
  if (!settings.kind->cell->name.starts_with("HEX"))
    throw InputError(settings.kind->place, "a box is filled with HEX8, HEX20 or HEX27");
  return settings;
}

Vec3d position_of(const Vec3<int>& point, const BoxSettings& settings) {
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

}  // namespace

void MeshBox::choose(const std::vector<input::Value>& sides, NodeSet& set, const Place& place) {
  Choice choice{{}, &set, place};
  for (const input::Value& side : sides) {
    const auto face = static_cast<int>(side.one_of({"x-", "x+", "y-", "y+", "z-", "z+"}));
    if (std::exchange(choice.sides[face / 2], face % 2 == 0 ? -1 : 1) != 0) side.fail("names the same direction twice");
  }
  choices_.push_back(choice);
  if (mesh_ != nullptr) answer_choices();
}

void MeshBox::answer_choices() {
  for (const Choice& choice : std::exchange(choices_, {})) {
    for (const auto& [number, position] : mesh_->nodes) {
      const int k = number - 1;
      const Vec3<int> point{k % (last_.x + 1), k / (last_.x + 1) % (last_.y + 1), k / (last_.x + 1) / (last_.y + 1)};
      const auto is_on = [&](int axis) {
        return choice.sides[axis] == 0 || point[axis] == (choice.sides[axis] < 0 ? 0 : last_[axis]);
      };
      if (is_on(0) && is_on(1) && is_on(2)) choice.set->insert(choice.set->end(), number);
    }
  }
}

void MeshBox::fill(const input::Value& section, ListedMesh& mesh) {
  mesh.claim(section);
  const BoxSettings settings = read_box(section);
  const Vec3<int> cells = settings.cells;
  last_ = 2 * cells;
  const int kind = mesh.number_of(*settings.kind), line = section.place().line;
  const ReferenceCell reference(3, settings.kind->cell->node_count);
  for (int k = 0; k < cells.x * cells.y * cells.z; ++k) {
    const Vec3<int> centre =
        2 * Vec3<int>{k % cells.x, k / cells.x % cells.y, k / cells.x / cells.y} + Vec3<int>{1, 1, 1};
    ListedElement& element = mesh.elements.emplace_back(ListedElement{k + 1, settings.kind->cell, {}, line, kind});
    for (const Vec3d& node : reference.nodes) {
      const Vec3<int> point = centre + convert<int>(node);
      mesh.nodes.try_emplace(element.nodes.emplace_back(number_at(point)), position_of(point, settings));
    }
  }
  mesh_ = &mesh;
  answer_choices();
}

void MeshBox::check_is_known() const {
  if (!choices_.empty())
    throw InputError(choices_.front().place, "sides can be named only in a mesh from STRUCTURE DOMAIN");
}

void declare_mesh_box(input::Keys& sections, const std::shared_ptr<MeshBox>& box, ListedMesh& mesh) {
  input::Keys::describe_inner<BoxSettings>(
      sections.custom("STRUCTURE DOMAIN", "keys", "In place of nodes and elements, a box of hexahedra.",
                      [box, &mesh](const input::Value& section) { box->fill(section, mesh); }));
  sections.then([box] { box->check_is_known(); });
}

}  // namespace sluice
