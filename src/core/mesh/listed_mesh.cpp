#include "core/mesh/listed_mesh.hpp"

#include "core/text.hpp"

namespace sluice {
namespace {

using Words = std::vector<input::Value>;

const CellType& read_cell_type(const input::Value& word) {
  static const std::vector<std::vector<int>> of_hexahedron{{0, 3, 2, 1}, {0, 1, 5, 4}, {1, 2, 6, 5},
                                                           {2, 3, 7, 6}, {0, 4, 7, 3}, {4, 5, 6, 7}};
  static const std::vector<std::vector<int>> of_tetrahedron{{0, 1, 3}, {1, 2, 3}, {0, 3, 2}, {0, 2, 1}};
  static const std::vector<CellType> types{
      {"TRI3", 3, {{0, 1, 2}}},          {"QUAD4", 4, {{0, 1, 2, 3}}},        {"TET4", 4, of_tetrahedron},
      {"HEX8", 8, of_hexahedron},        {"TET10", 10, of_tetrahedron, true}, {"HEX20", 20, of_hexahedron, true},
      {"HEX27", 27, of_hexahedron, true}};
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const CellType& type : types) all.push_back(type.name);
    return all;
  }();
  return types[word.one_of(names)];
}

int read_number(const input::Value& word) {
  const int number = word.integer();
  if (number < 1) word.fail_expecting("a number from 1");
  return number;
}

void for_each_record(const input::Value& section, const std::function<void(const input::Value&, const Words&)>& read) {
  Mistakes mistakes;
  for (const input::Value& line : section.items()) mistakes.attempt([&] { read(line, line.words()); });
  mistakes.throw_if_any();
}

void read_nodes(const input::Value& section, ListedMesh& mesh) {
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    if (words.size() != 6 || !words[0].is("NODE") || !words[2].is("COORD")) line.fail_expecting("'NODE n COORD x y z'");
    const int number = read_number(words[1]);
    if (!mesh.nodes.try_emplace(number, Vec3d{words[3].real(), words[4].real(), words[5].real()}).second)
      line.fail(text("node ", number, " is defined twice"));
  });
}

void read_elements(const input::Value& section, ListedMesh& mesh) {
  mesh.elements_section = section.place();
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    constexpr std::size_t first_node = 3;
    if (words.size() < first_node) line.fail_expecting("a number, an element type, a cell type and the nodes");
    ListedElement element{read_number(words[0]), &read_cell_type(words[2]), {}, line.place().line};
    const std::size_t end = first_node + element.cell->node_count;
    if (words.size() < end) line.fail_expecting(text(element.cell->node_count, " nodes after ", element.cell->name));
    for (std::size_t k = first_node; k < end; ++k) element.nodes.push_back(read_number(words[k]));
    mesh.elements.push_back(std::move(element));
  });
}

void read_node_sets(const input::Value& section, std::map<int, std::set<int>>& sets) {
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    if (words.size() != 4 || !words[0].is("NODE")) line.fail_expecting("'NODE n DSURFACE s' or its like");
    sets[read_number(words[3])].insert(read_number(words[1]));
  });
}

}  // namespace

Place ListedMesh::place_of(const ListedElement& element) const {
  return {elements_section.file, element.line, elements_section.key};
}

void declare(input::Keys& sections, ListedMesh& mesh) {
  sections.custom("NODE COORDS", "list", "The nodes of a mesh, each a string `NODE n COORD x y z`.",
                  [&mesh](const input::Value& section) { read_nodes(section, mesh); });
  sections.custom(
      "STRUCTURE ELEMENTS", "list",
      "Its elements, each a string with number, type, cell and nodes. For walls, only cell and nodes count.",
      [&mesh](const input::Value& section) { read_elements(section, mesh); });
  sections.custom("DSURF-NODE TOPOLOGY", "list", "Sets of its nodes, each entry a string `NODE n DSURFACE s`.",
                  [&mesh](const input::Value& section) { read_node_sets(section, mesh.surfaces); });
  // No condition that sluice takes refers to these.
  sections.harmless({"DNODE-NODE TOPOLOGY", "DLINE-NODE TOPOLOGY", "DVOL-NODE TOPOLOGY"});
}

}  // namespace sluice
