#include "core/mesh/listed_mesh.hpp"

#include <algorithm>

#include "core/mesh/mesh_box.hpp"
#include "core/mesh/mesh_file.hpp"
#include "core/mesh/second_order.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using Words = std::vector<input::Value>;

constexpr std::array set_sections{"DNODE-NODE TOPOLOGY", "DLINE-NODE TOPOLOGY", "DSURF-NODE TOPOLOGY",
                                  "DVOL-NODE TOPOLOGY"};
constexpr std::array set_words{"DNODE", "DLINE", "DSURFACE", "DVOL"};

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

/// Returns false if the word names no fibre.
bool read_fibre(const input::Value& name, std::span<const input::Value> numbers, Fibres& fibres) {
  for (const char* known : {"FIBER1", "FIBER2", "FIBER3", "RAD", "AXI", "CIR"}) {
    if (!name.is(known)) continue;
    if (numbers.size() < 3) name.fail(text("expected three numbers after ", known));
    const Vec3d direction{numbers[0].real(), numbers[1].real(), numbers[2].real()};
    if (!fibres.try_emplace(known, direction).second) name.fail(text(known, " is given twice"));
    return true;
  }
  return false;
}

void read_nodes(const input::Value& section, ListedMesh& mesh) {
  std::map<int, Vec3d> nodes;
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    const bool has_fibres = words.size() > 6 && words[0].is("FNODE");
    if ((!has_fibres && (words.size() != 6 || !words[0].is("NODE"))) || !words[2].is("COORD"))
      line.fail_expecting("'NODE n COORD x y z'");
    const int number = read_number(words[1]);
    for (std::size_t k = 6; k < words.size(); k += 4) {
      if (!read_fibre(words[k], std::span(words).subspan(k + 1), mesh.fibres_of_nodes[number]))
        words[k].fail_expecting("FIBER1, FIBER2 or FIBER3");
    }
    if (!nodes.try_emplace(number, Vec3d{words[3].real(), words[4].real(), words[5].real()}).second)
      line.fail(text("node ", number, " is defined twice"));
  });
  if (nodes.empty()) return;
  mesh.claim(section, true);
  for (const auto& [number, position] : nodes) mesh.nodes.add(number, position);
}

void read_elements(const input::Value& section, ListedMesh& mesh) {
  mesh.claim(section, true);
  mesh.elements_section = section.place();
  const std::vector<std::string> names = cell_names();
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    constexpr std::size_t first_node = 3;
    if (words.size() < first_node) line.fail_expecting("a number, an element type, a cell type and the nodes");
    const int number = read_number(words[0]);
    const CellType& cell = cell_types()[words[2].one_of(names)];
    const std::size_t end = first_node + cell.node_count;
    if (words.size() < end) line.fail_expecting(text(cell.node_count, " nodes after ", cell.name));
    Numbers nodes;
    for (std::size_t k = first_node; k < end; ++k) nodes.push_back(read_number(words[k]));
    ElementKind kind{words[1].string(), &cell, {}, line.place()};
    read_options(words, end, kind);
    if (!kind.fibres.empty()) mesh.fibres_of_elements[number] = std::exchange(kind.fibres, {});
    mesh.block_of(std::move(kind)).add(number, nodes, line.place().line);
  });
}

void read_node_sets(const input::Value& section, int dimension, ListedMesh& mesh, MeshBox& box) {
  constexpr std::array parts_of_box{"CORNER", "EDGE", "SIDE", "VOLUME"};
  for_each_record(section, [&](const input::Value& line, const Words& words) {
    if (words.size() == 7U - dimension && words[0].is(parts_of_box[dimension])) {
      box.choose({words.begin() + 2, words.end() - 2}, mesh.sets[dimension][read_number(words.back())], line.place());
    } else if (words.size() == 4 && words[0].is("NODE")) {
      mesh.sets[dimension][read_number(words[3])].add_bare_node(read_number(words[1]));
    } else {
      line.fail_expecting(text("'NODE n ", set_words[dimension], " s', or '", parts_of_box[dimension],
                               " structure' with ", 3 - dimension, " sides such as x+ and then '", set_words[dimension],
                               " s'"));
    }
  });
}

[[noreturn]] void refuse_unknown_set(const std::vector<MeshSet>& sets, const NodeSetChoice& choice,
                                     const input::Origin& origin) {
  using Source = NodeSetChoice::Source;
  if (choice.name.empty()) {
    const char* noun = choice.source == Source::BlockOfFile     ? "block "
                       : choice.source == Source::SideSetOfFile ? "side set "
                                                                : "node set ";
    origin.fail("E", text("the mesh has no ", noun, choice.number));
  }
  std::set<std::string> names;
  for (const MeshSet& set : sets) {
    if (!set.name.empty()) names.insert(quote(set.name));
  }
  origin.fail("NODE_SET_NAME",
              text("the mesh has no set ", quote(choice.name),
                   names.empty() ? "" : "; it has " + joined(std::vector(names.begin(), names.end()))));
}

/// Unless none is wanted, it leaves only those that are.
template <class IsWanted>
void prefer(std::vector<const MeshSet*>& sets, const IsWanted& is_wanted) {
  if (std::ranges::any_of(sets, is_wanted)) std::erase_if(sets, std::not_fn(is_wanted));
}

}  // namespace

void MeshSize::add_elements(const CellType& cell, double count) {
  const auto width = static_cast<double>(cell.node_count);
  elements += count;
  element_nodes += count * width;
  // Many elements share each pair, and the more so the smaller they are.
  node_pairs += count * width * width * (cell.faces.front().size() == 3 ? 0.15 : 0.4);
}

double MeshSize::listed_bytes() const {
  return (sizeof(int) + sizeof(Vec3d)) * nodes + 2 * sizeof(int) * elements + sizeof(int) * element_nodes;
}

int NodeList::find(int number) const {
  if (number >= 1 && number <= size() && numbers[number - 1] == number) return number - 1;  // as in most meshes
  const auto found = std::ranges::lower_bound(numbers, number);
  return found != numbers.end() && *found == number ? static_cast<int>(found - numbers.begin()) : -1;
}

void ListedMesh::fill_box() {
  if (const auto box = std::exchange(unfilled_box, nullptr)) box->fill_whole(*this);
}

void ListedMesh::for_each_set(const std::function<void(MeshSet&)>& visit) {
  for (auto& of_dimension : sets) {
    for (auto& entry : of_dimension) visit(entry.second);
  }
  std::ranges::for_each(sets_of_file, visit);
  std::ranges::for_each(blocks_of_file, visit);
}

void ListedMesh::note_missing_nodes() {
  for_each_set([this](MeshSet& set) { set.note_missing([this](int number) { return nodes.contains(number); }); });
}

std::vector<bool> ListedMesh::mark_used_nodes() const {
  std::vector<bool> is_used(nodes.size());
  for (const ListedBlock& block : blocks) {
    for (const int number : block.nodes) is_used[nodes.find(number)] = true;
  }
  return is_used;
}

bool ListedMesh::owns(int node) const { return division.owners[node] == mpi::rank(); }

Place ListedMesh::place_of(const ListedElement& element) const {
  return {elements_section.file, element.block.lines[element.position], elements_section.key};
}

void ListedMesh::claim(const input::Value& section, bool is_of_lines) {
  if (!source_.empty() && !(is_of_lines && is_of_lines_)) section.fail("the mesh already comes from " + source_);
  source_ = section.place().key;
  is_of_lines_ = is_of_lines;
  if (!is_of_lines) elements_section = section.place();
}

ListedBlock& ListedMesh::block_of(ElementKind kind) {
  const auto is_same = [&](const ListedBlock& block) {
    const ElementKind& known = block.kind;
    return known.cell == kind.cell && known.raised_from == kind.raised_from && known.type == kind.type &&
           known.options == kind.options && known.fibres == kind.fibres;
  };
  const auto known = std::find_if(blocks.rbegin(), blocks.rend(), is_same);
  return known != blocks.rend() ? *known : blocks.emplace_back(ListedBlock{std::move(kind)});
}

const MeshSet& ListedMesh::find_set(const NodeSetChoice& choice, std::optional<int> dimension,
                                    const input::Origin& origin) const {
  using Source = NodeSetChoice::Source;
  const bool is_named = !choice.name.empty();
  if (!is_named && choice.source == Source::Topology) {
    const int section = dimension.value_or(0);
    if (sets[section].contains(choice.number)) return sets[section].at(choice.number);
    origin.fail("E", text(set_sections[section], " has no ", set_words[section], ' ', choice.number));
  }
  const std::vector<MeshSet>& all = !is_named && choice.source == Source::BlockOfFile ? blocks_of_file : sets_of_file;
  std::vector<const MeshSet*> found;
  for (const MeshSet& set : all) {
    if (choice.source == Source::SideSetOfFile && set.cells[1].empty() && set.cells[2].empty()) continue;
    if (is_named ? set.name == choice.name : set.number == choice.number) found.push_back(&set);
  }
  if (found.empty()) refuse_unknown_set(all, choice, origin);
  prefer(found, [&](const MeshSet* set) { return set->is_side_set == (choice.source == Source::SideSetOfFile); });
  prefer(found, [&](const MeshSet* set) { return set->dimension == dimension; });
  if (found.size() == 1) return *found.front();
  std::vector<std::string> labels;
  for (const MeshSet* set : found) {
    labels.push_back(text(set->dimension ? std::array{"point", "curve", "surface", "volume"}[*set->dimension] : "set",
                          set->number ? text(' ', *set->number) : "", set->name.empty() ? "" : ' ' + quote(set->name)));
  }
  origin.fail(is_named ? "NODE_SET_NAME" : "E",
              text("is ambiguous, since the mesh has ", joined(labels, " and "),
                   "; give the one that is meant a name of its own, and use that as NODE_SET_NAME"));
}

void read_options(const std::vector<input::Value>& words, std::size_t first, ElementKind& kind) {
  for (std::size_t k = first; k < words.size(); k += 2) {
    if (read_fibre(words[k], std::span(words).subspan(k + 1), kind.fibres)) {
      k += 2;
    } else {
      kind.options[words[k].string()] += k + 1 < words.size() ? words[k + 1].string() : "";
    }
  }
}

ElementKind read_nested_kind(const input::Value& type) {
  const std::vector<input::Value> cells = type.members();
  const bool names_cell = std::ranges::any_of(cells, &input::Value::is_map);
  if (names_cell ? cells.size() != 1 : cells.empty())
    type.fail_expecting("options such as 'MAT: 1', or one cell type with them, such as 'HEX8: {MAT: 1}'");
  ElementKind kind{type.key(), nullptr, {}, cells[0].place()};
  if (names_cell) kind.cell = &cell_types()[cells[0].key_as_word().one_of(cell_names())];
  for (const input::Value& option : names_cell ? cells[0].members() : cells) {
    if (!read_fibre(option.key_as_word(), option.words(), kind.fibres)) kind.options[option.key()] = option.string();
  }
  return kind;
}

void declare_node_set(input::Keys& keys, NodeSetChoice& choice, const input::Origin& origin) {
  using Source = NodeSetChoice::Source;
  keys.add("E", choice.number, "The number of its node set.").at_least(0).default_value.clear();
  keys.choice("ENTITY_TYPE", choice.source,
              {{"legacy_id", Source::Topology},
               {"node_set_id", Source::NodeSetOfFile},
               {"side_set_id", Source::SideSetOfFile},
               {"element_block_id", Source::BlockOfFile}},
              "Whether that is a set of the topology sections, or a set or a block of the mesh's file.");
  keys.add("NODE_SET_NAME", choice.name,
           "In place of both, the name of a set of that file, or a side of `STRUCTURE DOMAIN` such as `x-`.");
  keys.then([&choice, &origin] {
    if (origin.has("E") != choice.name.empty()) throw InputError(origin.section, "expected either E or NODE_SET_NAME");
  });
}

void declare(input::Keys& sections, ListedMesh& mesh) {
  sections.custom("NODE COORDS", "list", "The nodes of a [mesh](solid-meshes.md), each a string `NODE n COORD x y z`.",
                  [&mesh](const input::Value& section) { read_nodes(section, mesh); });
  sections.custom(
      "STRUCTURE ELEMENTS", "list",
      "Its elements, each a string with number, type, cell, nodes and options. For walls, only cell and nodes count.",
      [&mesh](const input::Value& section) { read_elements(section, mesh); });
  sections.custom("THERMO ELEMENTS", "list", "The same for [heat](solid-heat.md) alone.",
                  [&mesh](const input::Value& section) { read_elements(section, mesh); });
  const auto box = std::make_shared<MeshBox>();
  for (int dimension = 0; dimension < 4; ++dimension) {
    sections.custom(
        set_sections[dimension], "list",
        text("Sets of its nodes, each entry a string `NODE n ", set_words[dimension], " s`."),
        [&mesh, box, dimension](const input::Value& section) { read_node_sets(section, dimension, mesh, *box); });
  }
  declare_mesh_box(sections, box, mesh);
  declare_mesh_file(sections, mesh);
  mesh.generate = [box, &mesh](const SizeCheck& check_size) {
    box->outline(mesh, check_size);
    mesh.for_each_set(&MeshSet::sort);
    raise_order(mesh);
  };
}

}  // namespace sluice
