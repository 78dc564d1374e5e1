// Gmsh's formats 4.1, as text or binary, and 2.2 as text. Each physical group is both a block and a set.

#include <sys/mman.h>

#include <algorithm>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <set>

#include "core/formats/word_reader.hpp"
#include "core/mesh/mesh_file.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using boost::interprocess::mapped_region;

class GmshReader {
 public:
  GmshReader(mapped_region& bytes, const std::string& file)
      : bytes_(bytes), words_({static_cast<const char*>(bytes.get_address()), bytes.get_size()}, file), file_(file) {}

  MeshFile read() {
    read_format();
    for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
      if (!word.starts_with('$') || word.starts_with("$End")) continue;
      words_.rest_of_line();
      binary_ = words_.rest();
      if (word == "$PhysicalNames") read_names();
      if (word == "$Entities") read_entities(false);
      if (word == "$PartitionedEntities") read_partitions();
      if (word == "$ParametricNodes") read_older_nodes(true);
      if (word == "$Nodes") is_version_2_ ? read_older_nodes(false) : read_nodes();
      if (word == "$Elements") is_version_2_ ? read_older_elements() : read_elements();
      const std::size_t end = words_.rest().find(text("$End", word.substr(1)));
      if (end == std::string_view::npos) fail(text("the section ", quote(word), " has no end"));
      if (is_binary_) words_ = WordReader(words_.rest().substr(end), file_);
      madvise(bytes_.get_address(), bytes_.get_size(), MADV_DONTNEED);  // what has been read need not stay in memory
    }
    if (std::ssize(partitions_found_) == 1 && partition_count_ > 1)
      fail(text("the file holds one of ", partition_count_, " partitions; save the mesh as a single file"));
    for (auto& [group, block] : groups_) {
      if (group.first < 0 || group.first > 3) fail(text("a group has the dimension ", group.first));
      block.dimension = group.first;
      mesh_.blocks.push_back(std::move(block));
    }
    return std::move(mesh_);
  }

 private:
  using Tag = std::pair<int, int>;  ///< dimension and number

  struct Piece {
    Tag parent;
    std::vector<int> partitions;
  };

  [[noreturn]] void fail(const std::string& message) const { throw InputError({file_, 0, ""}, message); }

  template <class T>
  double next() {
    if (!is_binary_) return words_.next_real();
    if (binary_.size() < sizeof(T)) fail("the file is cut short");
    T value;
    binary_.copy(reinterpret_cast<char*>(&value), sizeof(T));
    binary_.remove_prefix(sizeof(T));
    return static_cast<double>(value);
  }

  int whole(double value) const {
    if (value != std::floor(value) || std::abs(value) > 2e9) fail(text("expected an integer, found ", value));
    return static_cast<int>(value);
  }
  int next_int() { return whole(next<std::int32_t>()); }
  int next_size() { return whole(next<std::uint64_t>()); }

  Vec3d next_position() {
    const Vec3d x{next<double>(), next<double>(), next<double>()};
    if (!std::isfinite(x.x + x.y + x.z)) fail("a coordinate is not finite");
    return x;
  }

  void read_format() {
    if (words_.next() != "$MeshFormat") fail("this is no file of Gmsh: it does not begin with $MeshFormat");
    const std::string_view version = words_.next();
    is_version_2_ = version.starts_with('2');
    is_binary_ = words_.next() == "1";
    const bool is_known = is_version_2_ ? !is_binary_ : version == "4.1";
    if (!is_known || words_.next() != "8")
      fail(text("the format ", quote(version), is_binary_ ? " in binary" : "",
                " is not supported; save it as version 4.1"));
    words_.rest_of_line();
    binary_ = words_.rest();
    if (is_binary_ && next_int() != 1) fail("the file has the byte order of another machine; save it as text");
  }

  MeshFile::Block& group(Tag tag) { return groups_.try_emplace(tag, MeshFile::Block{tag.second}).first->second; }

  void read_names() {
    for (int left = whole(words_.next_real()); left > 0; --left) {
      const Tag tag{whole(words_.next_real()), whole(words_.next_real())};
      group(tag).name = trimmed(words_.rest_of_line(), " \t\r\n\"");
    }
  }

  /// The pieces of a partitioned mesh each name the entity that they are cut from.
  void read_entities(bool are_pieces) {
    const std::array counts{next_size(), next_size(), next_size(), next_size()};
    for (int dimension = 0; dimension < 4; ++dimension) {
      for (int k = 0; k < counts[dimension]; ++k) {
        const Tag entity{dimension, next_int()};
        if (are_pieces) {
          Piece& piece = pieces_[entity] = {{next_int(), next_int()}, {}};
          for (int left = next_size(); left > 0; --left) piece.partitions.push_back(next_int());
        }
        for (int bound = 0; bound < (dimension == 0 ? 3 : 6); ++bound) next<double>();
        for (int left = next_size(); left > 0; --left) groups_of_entities_[entity].push_back(std::abs(next_int()));
        for (int left = dimension == 0 ? 0 : next_size(); left > 0; --left) next_int();
      }
    }
  }

  void read_partitions() {
    partition_count_ = next_size();
    for (long left = 2L * next_size(); left > 0; --left) next_int();  // the entities of ghost cells
    read_entities(true);
  }

  /// In a file without physical groups, the entities stand in for them.
  std::vector<int> groups_of(Tag entity) {
    const auto piece = pieces_.find(entity);
    const Tag whole_entity = piece != pieces_.end() ? piece->second.parent : entity;
    if (whole_entity.first != entity.first) return {};  // a cut between partitions
    if (piece != pieces_.end() && piece->second.partitions.size() == 1)
      partitions_found_.insert(piece->second.partitions.front());
    if (groups_of_entities_.empty()) return {whole_entity.second};
    const auto listed = groups_of_entities_.find(entity);
    return listed != groups_of_entities_.end() ? listed->second : std::vector<int>();
  }

  void add_node_tag(int tag) { numbers_.emplace_back(tag, numbers_.size() + 1); }

  void sort_node_tags() {
    std::ranges::sort(numbers_);
    const auto twin = std::ranges::adjacent_find(numbers_, {}, &Tag::first);
    if (twin != numbers_.end()) fail(text("node ", twin->first, " is defined twice"));
  }

  int number_of_node(int tag) const {
    if (tag >= 1 && tag <= std::ssize(numbers_) && numbers_[tag - 1].first == tag) return numbers_[tag - 1].second;
    const auto found = std::ranges::lower_bound(numbers_, tag, {}, &Tag::first);
    if (found == numbers_.end() || found->first != tag)
      fail(text("an element has the node ", tag, ", which the file lacks"));
    return found->second;
  }

  /// Of the blocks of a section, and of the items in them.
  std::pair<int, int> read_counts() {
    const std::array counts{next_size(), next_size(), next_size(), next_size()};
    return {counts[0], counts[1]};
  }

  /// Arrays that grow bit by bit would take much more while the file is still held. No count can exceed its size.
  std::size_t room_for(long count) const { return std::clamp<long>(count, 0, std::ssize(words_.rest()) / 2); }

  void read_nodes() {
    const auto [block_count, node_count] = read_counts();
    mesh_.nodes.reserve(room_for(node_count));
    numbers_.reserve(room_for(node_count));
    for (int left = block_count; left > 0; --left) {
      const auto [dimension, entity, is_parametric, count] =
          std::array{next_int(), next_int(), next_int(), next_size()};
      for (int k = 0; k < count; ++k) add_node_tag(next_size());
      for (int k = 0; k < count; ++k) {
        mesh_.nodes.push_back(next_position());
        for (int parameter = 0; is_parametric != 0 && parameter < dimension; ++parameter) next<double>();
      }
    }
    sort_node_tags();
  }

  void read_older_nodes(bool are_parametric) {
    for (int left = next_size(); left > 0; --left) {
      add_node_tag(next_size());
      mesh_.nodes.push_back(next_position());
      if (are_parametric) words_.rest_of_line();  // its entity, and its place on that
    }
    sort_node_tags();
  }

  /// Nodes and dimension of the types up to the second order.
  std::pair<int, int> shape_of(int type) const {
    constexpr std::array counts{2, 3, 4, 4, 8, 6, 5, 3, 6, 9, 10, 27, 18, 14, 1, 8, 20, 15, 13};
    constexpr std::array dimensions{1, 2, 2, 3, 3, 3, 3, 1, 2, 2, 3, 3, 3, 3, 0, 2, 3, 3, 3};
    if (type < 1 || type > std::ssize(counts))
      fail(text("the element type ", type, " is not supported; mesh to the first or second order"));
    return {counts[type - 1], dimensions[type - 1]};
  }

  void read_cell(int type, int dimension, std::span<const int> group_numbers) {
    Numbers nodes;
    for (int left = shape_of(type).first; left > 0; --left) nodes.push_back(number_of_node(next_size()));
    const auto known = std::ranges::find(cell_types(), type, &CellType::gmsh_type);
    for (const int number : group_numbers)
      group({dimension, number}).add(known != cell_types().end() ? &*known : nullptr, nodes, &CellType::in_gmsh);
  }

  void read_elements() {
    for (int left = read_counts().first; left > 0; --left) {
      const auto [dimension, entity, type, count] = std::array{next_int(), next_int(), next_int(), next_size()};
      const std::vector<int> numbers = groups_of({dimension, entity});
      for (int k = 0; k < count; ++k) {
        next_size();
        read_cell(type, dimension, numbers);
        if (k > 0) continue;
        for (const int number : numbers) {
          std::vector<int>& nodes = group({dimension, number}).cells.back().nodes;
          if (const std::size_t more = room_for(static_cast<long>(count) * shape_of(type).first); more > nodes.size())
            nodes.reserve(nodes.size() + more);
        }
      }
    }
  }

  void read_older_elements() {
    for (int left = next_size(); left > 0; --left) {
      const auto [number, type, tag_count] = std::array{next_int(), next_int(), next_int()};
      int owner = 0;
      for (int k = 0; k < tag_count; ++k) {
        const int tag = next_int();
        if (owner == 0 && k < 2) owner = tag;
      }
      read_cell(type, shape_of(type).second, {&owner, 1});
    }
  }

  mapped_region& bytes_;
  WordReader words_;
  std::string file_;
  std::string_view binary_;
  bool is_binary_ = false, is_version_2_ = false;
  MeshFile mesh_;
  std::vector<std::pair<int, int>> numbers_;  ///< of the nodes, by their tags
  std::map<Tag, std::vector<int>> groups_of_entities_;
  std::map<Tag, MeshFile::Block> groups_;
  std::map<Tag, Piece> pieces_;
  int partition_count_ = 1;
  std::set<int> partitions_found_;
};

}  // namespace

/// The file is mapped, so that the ranks of a machine share one copy.
MeshFile read_gmsh(const std::string& path, const Place& named_at) {
  namespace ipc = boost::interprocess;
  try {
    mapped_region bytes(ipc::file_mapping(path.c_str(), ipc::read_only), ipc::read_only);
    return GmshReader(bytes, path).read();
  } catch (const ipc::interprocess_exception& error) {
    std::error_code is_unknown;
    throw InputError(named_at, text("cannot read '", path,
                                    "': ", std::filesystem::is_empty(path, is_unknown) ? "it is empty" : error.what()));
  }
}

}  // namespace sluice
