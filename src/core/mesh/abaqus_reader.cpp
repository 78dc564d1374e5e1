// The mesh and the sets in an input file of Abaqus or CalculiX. Each set of elements is both a block and a set.

#include <boost/algorithm/string/split.hpp>
#include <set>
#include <sstream>

#include "core/log.hpp"
#include "core/mesh/mesh_file.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

using Fields = std::vector<std::string>;

Fields fields_of(const std::string& line) {
  Fields fields;
  boost::split(fields, line, [](char letter) { return letter == ','; });
  for (std::string& field : fields) field = std::string(trimmed(field, " \t\""));
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// Names are the same in any case.
template <class Contents>
struct Named {
  std::string name;
  Contents contents{};
};

struct Element {
  const CellType* cell;  ///< null if sluice has no such cell
  int dimension;
  std::vector<int> nodes;  ///< in the order of the file, which is that of VTK
};

class AbaqusReader {
 public:
  void read(const std::filesystem::path& path, const Place& named_at, int depth = 0) {
    constexpr int deepest = 16;
    if (depth > deepest) throw InputError(named_at, "the files include each other in a circle");
    place_ = {path, 0, ""};
    std::istringstream lines(as_utf8(read_file(path, named_at), path));
    std::string record;
    const auto finish_record = [&] {
      const bool is_keyword = record.starts_with('*');
      const Fields fields = fields_of(std::exchange(record, {}));
      is_keyword ? read_keyword(fields, path.parent_path(), depth) : read_data(fields);
    };
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      line = std::string(trimmed(line));
      if (line.empty() || line.starts_with("**")) continue;
      if (!is_continued(record, line)) {
        finish_record();
        place_ = {path, number, ""};
      }
      record += line;
    }
    finish_record();
  }

  MeshFile finish() {
    if (elements_.empty()) throw InputError({place_.file, 0, ""}, "the file has no *ELEMENT");
    if (!passed_over_.empty())
      log::info("left out:  the .inp gives only the mesh, and not its " + joined(passed_over_));
    MeshFile mesh;
    for (const auto& [number, position] : nodes_) {
      mesh.node_numbers.push_back(number);
      mesh.nodes.push_back(position);
    }
    if (!element_sets_.contains("all")) {
      SortedList<int>& all = entry(element_sets_, "all");
      for (const auto& element : elements_) all.push_back(element.first);
    }
    for (auto& set : node_sets_) set.second.contents.sort();
    for (auto& [key, set] : element_sets_) add_block(key, set, mesh);
    for (const auto& set : node_sets_) mesh.sets.push_back({.name = set.second.name, .nodes = set.second.contents});
    for (auto& surface : surfaces_) {
      surface.second.contents.name = surface.second.name;
      surface.second.contents.is_side_set = true;
      mesh.sets.push_back(std::move(surface.second.contents));
    }
    return mesh;
  }

 private:
  using Sets = std::map<std::string, Named<SortedList<int>>>;

  [[noreturn]] void fail(const std::string& message) const { throw InputError(place_, message); }

  template <class Contents>
  static Contents& entry(std::map<std::string, Named<Contents>>& all, const std::string& name) {
    return all.try_emplace(lower_case(name), Named<Contents>{name}).first->second.contents;
  }

  /// A comma at the end may also be a stray one.
  bool is_continued(const std::string& record, const std::string& next_line) const {
    if (!record.ends_with(',') || next_line.starts_with('*')) return false;
    if (record.starts_with('*')) return next_line.find('=') != std::string::npos || same_word(next_line, "generate");
    return keyword_ == "*element" && (cell_ == nullptr || fields_of(record).size() <= cell_->node_count);
  }

  double real(std::string field) const {
    std::ranges::replace_if(field, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');  // as in Fortran
    if (const std::optional<double> value = field.empty() ? 0 : input::to_real(field)) return *value;
    fail("expected a number, found " + quote(field));
  }

  int label(const std::string& field) const {
    const double value = input::to_real(field).value_or(0);
    if (value < 1 || value > 2e9 || value != std::floor(value)) fail("expected a number from 1, found " + quote(field));
    return static_cast<int>(value);
  }

  std::string option(const std::string& key) const {
    if (!options_.contains(key) || options_.at(key).empty()) fail(text(keyword_, " needs ", key, '='));
    return options_.at(key);
  }

  void read_keyword(const Fields& fields, const std::filesystem::path& folder, int depth) {
    std::map<std::string, std::string> options;
    for (const std::string& field : std::span(fields).subspan(1)) {
      const std::size_t end = std::min(field.find('='), field.size());
      options[lower_case(std::string(trimmed(field.substr(0, end))))] =
          trimmed(field.substr(std::min(end + 1, field.size())), " \t\"");
    }
    const std::string keyword = lower_case(fields.front());
    if (keyword != "*include") {  // whose lines go on where it stands
      keyword_ = keyword;
      options_ = options;
      begin_section();
    }
    const bool has_data_elsewhere = keyword == "*include" || keyword == "*node" || keyword == "*element";
    if (has_data_elsewhere && options.contains("input")) read(folder / options["input"], Place(place_), depth + 1);
  }

  void begin_section() {
    for (const char* unsupported : {"*ngen", "*nfill", "*ncopy", "*nmap", "*elgen", "*elcopy"}) {
      if (keyword_ == unsupported) fail(keyword_ + " is not supported; write out all nodes and elements");
    }
    // Without these, the mesh is another body than the file means.
    for (const char* joint : {"*tie", "*equation", "*mpc", "*rigid body", "*coupling", "*kinematic coupling",
                              "*distributing coupling", "*embedded element"}) {
      if (keyword_ == joint)
        fail(keyword_ + " joins nodes, which is not supported; let the elements share their nodes, or take it out");
    }
    static const std::set<std::string> of_the_mesh{"*heading", "*node", "*element",  "*nset",     "*elset",
                                                   "*surface", "*part", "*assembly", "*instance", "*system"};
    if (!of_the_mesh.contains(keyword_) && !keyword_.starts_with("*end")) passed_over_.insert(keyword_);
    if (keyword_ == "*node" && options_.contains("system") && !same_word(options_["system"], "R"))
      fail("only rectangular coordinates are supported");
    if ((keyword_ == "*part" || keyword_ == "*instance") && ++counts_[keyword_] > 1)
      fail("an assembly of several parts is not supported; write the file without parts and assemblies");
    if (keyword_ == "*nset") entry(node_sets_, option("nset"));
    if (keyword_ == "*elset") entry(element_sets_, option("elset"));
    if (keyword_ == "*nset" && options_.contains("elset")) {
      for (const int element : members(element_sets_, option("elset")))
        std::ranges::copy(find_element(element).nodes, std::back_inserter(entry(node_sets_, option("nset"))));
    }
    if (keyword_ == "*element") choose_cell(lower_case(option("type")));
  }

  /// The last digits of a name, such as C3D10M or S4R, are its nodes.
  void choose_cell(const std::string& type) {
    const bool is_volume = type.find("c3d") != std::string::npos;
    dimension_ = is_volume ? 3 : type.starts_with('t') || type.starts_with('b') ? 1 : 2;
    const std::size_t end = type.find_last_of("0123456789") + 1,
                      begin = type.substr(0, end).find_last_not_of("0123456789") + 1;
    const double count = input::to_real(type.substr(begin, end - begin)).value_or(0);
    const auto cell = std::ranges::find_if(cell_types(), [&](const CellType& known) {
      return known.dimension == dimension_ && static_cast<double>(known.node_count) == count && known.node_count != 27;
    });
    cell_ = cell != cell_types().end() ? &*cell : nullptr;
  }

  void read_data(const Fields& fields) {
    if (fields.empty()) return;
    if (keyword_ == "*node") read_node(fields);
    if (keyword_ == "*element") read_element(fields);
    if (keyword_ == "*nset") read_members(fields, node_sets_, option("nset"));
    if (keyword_ == "*elset") read_members(fields, element_sets_, option("elset"));
    if (keyword_ == "*surface") read_surface(fields, entry(surfaces_, option("name")));
    const auto is_zero = [this](const std::string& field) { return real(field) == 0; };
    if (keyword_ == "*system" || (keyword_ == "*instance" && !std::ranges::all_of(fields, is_zero)))
      fail("nodes that are moved or turned are not supported; write the file without parts and assemblies");
  }

  void read_node(Fields fields) {
    const int number = label(fields.front());
    fields.resize(4);
    if (!nodes_.try_emplace(number, Vec3d{real(fields[1]), real(fields[2]), real(fields[3])}).second)
      fail(text("node ", number, " is defined twice"));
    if (options_.contains("nset")) entry(node_sets_, option("nset")).push_back(number);
  }

  void read_element(const Fields& fields) {
    const int number = label(fields.front());
    Element element{cell_, dimension_, {}};
    for (const std::string& field : std::span(fields).subspan(1)) element.nodes.push_back(label(field));
    if (element.nodes.empty() || (cell_ != nullptr && element.nodes.size() != cell_->node_count))
      fail(text("element ", number, " has ", element.nodes.size(), " nodes, which does not fit a ", option("type")));
    if (!elements_.try_emplace(number, std::move(element)).second) fail(text("element ", number, " is defined twice"));
    if (options_.contains("elset")) entry(element_sets_, option("elset")).push_back(number);
  }

  /// Of a number, or of the name of an earlier set. Either may follow the name of the instance.
  std::vector<int> members(const Sets& sets, const std::string& field) const {
    for (const std::string& word : {field, field.substr(field.find('.') + 1)}) {
      if (const auto set = sets.find(lower_case(word)); set != sets.end()) return set->second.contents;
      if (input::to_real(word)) return {label(word)};
    }
    fail("there is no earlier set " + quote(field));
  }

  void read_members(const Fields& fields, Sets& sets, const std::string& name) {
    SortedList<int>& set = entry(sets, name);
    if (!options_.contains("generate")) {
      for (const std::string& field : fields) std::ranges::copy(members(sets, field), std::back_inserter(set));
      return;
    }
    if (fields.size() < 2) fail("expected the first and the last number");
    const long first = label(fields[0]), last = label(fields[1]), step = fields.size() > 2 ? label(fields[2]) : 1;
    const auto take_existing = [&](const auto& all) {  // a range may have gaps
      for (auto item = all.lower_bound(static_cast<int>(first)); item != all.end() && item->first <= last; ++item) {
        if ((item->first - first) % step == 0) set.push_back(item->first);
      }
    };
    &sets == &node_sets_ ? take_existing(nodes_) : take_existing(elements_);
  }

  const Element& find_element(int number) const {
    if (!elements_.contains(number)) fail(text("a set has the element ", number, ", which the file lacks"));
    return elements_.at(number);
  }

  void read_surface(const Fields& fields, MeshSet& surface) const {
    const std::string type = options_.contains("type") ? lower_case(option("type")) : "element";
    if (type == "node") {
      for (const int node : members(node_sets_, fields.front())) surface.add_bare_node(node);
    }
    if (type != "element") return;
    const std::vector<std::string> of_hexahedron{"s1", "s3", "s4", "s5", "s6", "s2"},
        of_tetrahedron{"s2", "s3", "s4", "s1"}, of_five{"s1", "s2", "s3", "s4", "s5"}, of_sheet{"spos"};
    const std::string face = fields.size() > 1 ? lower_case(fields[1]) : "";
    for (const int number : members(element_sets_, fields.front())) {
      const Element& element = find_element(number);
      if (element.cell == nullptr) continue;  // its block cannot be taken either
      const std::size_t count = element.cell->faces.size();
      const std::vector<std::string>& names = count == 6   ? of_hexahedron
                                              : count == 5 ? of_five
                                              : count == 4 ? of_tetrahedron
                                                           : of_sheet;
      const auto side = std::ranges::find(names, face);
      if (side == names.end()) fail(text("expected a face of element ", number, ", such as ", std::ranges::min(names)));
      std::vector<int> nodes =
          ReferenceCell(element.dimension, element.nodes.size()).side(element.cell->faces[side - names.begin()]);
      for (int& node : nodes) node = element.nodes[element.cell->in_vtk.empty() ? node : element.cell->in_vtk[node]];
      surface.add_cells(2, nodes);
    }
  }

  /// Of its elements of the highest dimension. Abaqus/CAE writes one name for the nodes of a face and for the elements
  /// behind it, and a condition then means the nodes.
  void add_block(const std::string& key, Named<SortedList<int>>& set, MeshFile& mesh) {
    set.contents.sort();
    int dimension = 0;
    for (const int number : set.contents) dimension = std::max(dimension, find_element(number).dimension);
    MeshFile::Block block{static_cast<int>(mesh.blocks.size()) + 1, set.name, {}, dimension};
    SortedList<int> nodes;
    for (const int number : set.contents) {
      const Element& element = elements_.at(number);
      if (element.dimension < dimension) continue;
      block.add(element.cell, element.nodes, &CellType::in_vtk);
      block.cells.back().numbers.push_back(number);
      nodes.insert(nodes.end(), element.nodes.begin(), element.nodes.end());
    }
    nodes.sort();
    if (const auto namesake = node_sets_.find(key); namesake != node_sets_.end()) {
      namesake->second.contents == nodes ? static_cast<void>(node_sets_.erase(namesake)) : block.dimension.reset();
    }
    if (dimension > 0) mesh.blocks.push_back(std::move(block));
  }

  Place place_;
  std::string keyword_;
  std::map<std::string, std::string> options_;
  std::map<std::string, int> counts_;
  std::set<std::string> passed_over_;
  const CellType* cell_ = nullptr;
  int dimension_ = 0;

  std::map<int, Vec3d> nodes_;
  std::map<int, Element> elements_;
  Sets node_sets_, element_sets_;
  std::map<std::string, Named<MeshSet>> surfaces_;
};

}  // namespace

MeshFile read_abaqus(const std::string& path, const Place& named_at) {
  AbaqusReader reader;
  reader.read(path, named_at);
  return reader.finish();
}

}  // namespace sluice
