#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/index_range.hpp"
#include "core/input/keys.hpp"
#include "core/mesh/listed_block.hpp"
#include "core/mesh/mesh_set.hpp"
#include "core/mesh/reference_cell.hpp"

namespace sluice {

class MeshBox;

/// By ascending number.
struct NodeList {
  std::vector<int> numbers;
  std::vector<Vec3d> positions;

  int size() const { return static_cast<int>(numbers.size()); }
  void reserve(std::size_t count) {
    numbers.reserve(count);
    positions.reserve(count);
  }
  void add(int number, const Vec3d& position) {
    numbers.push_back(number);
    positions.push_back(position);
  }

  /// Its position in the list, or -1.
  int find(int number) const;
  bool contains(int number) const { return find(number) >= 0; }
  const Vec3d& at(int number) const { return positions[find(number)]; }
};

/// What a rank knows of the whole mesh, once it has only its share.
struct Division {
  long node_count = 0;
  std::vector<long> element_counts{};  ///< by block
  std::uint64_t hash_of_cells = 0;
  std::string method{};
  std::vector<int> owners{};  ///< the rank of each node of the share
};

/// What decides the memory of a mesh. The counts are real numbers, since a mistake can make them of any size.
struct MeshSize {
  double nodes = 0, elements = 0;
  double element_nodes = 0;  ///< the nodes of each element, summed
  double node_pairs = 0;     ///< about as many share an element

  void add_elements(const CellType& cell, double count);

  /// Of a ListedMesh, in bytes.
  double listed_bytes() const;
};

/// Throws an InputError at the place if the mesh is too large.
using SizeCheck = std::function<void(const MeshSize&, const Place&)>;

/// The keys by which a condition names its nodes.
struct NodeSetChoice {
  enum class Source : std::uint8_t { Topology, NodeSetOfFile, SideSetOfFile, BlockOfFile };

  int number = 0;
  Source source = Source::Topology;
  std::string name;
};

/// `origin` is that of the same keys.
void declare_node_set(input::Keys& keys, NodeSetChoice& choice, const input::Origin& origin);

/// A mesh from lines, from STRUCTURE DOMAIN or from a file, with the numbers of the input.
struct ListedMesh {
  NodeList nodes;
  std::vector<ListedBlock> blocks;
  std::map<int, Fibres> fibres_of_nodes, fibres_of_elements;  ///< by number, as their lines give them
  SortedList<int> nodes_of_all_ranks;                         ///< `divide` leaves these to every rank
  Place elements_section;
  int last_listed_node = std::numeric_limits<int>::max();  ///< those beyond it were added to raise the order

  std::array<std::map<int, MeshSet>, 4> sets;  ///< of points, lines, surfaces and volumes
  std::vector<MeshSet> sets_of_file, blocks_of_file;

  /// Until `fill_box` or `divide` is called, a box has its sets, but of its cells only the first and the last.
  std::shared_ptr<const MeshBox> unfilled_box;
  Division division;

  /// Call it once all sections are read. It shows the size of a box to the check, and raises the order of a file.
  std::function<void(const SizeCheck&)> generate;

  /// For a field that needs the whole mesh on every rank.
  void fill_box();

  template <class Visit>
  void for_each_element(const Visit& visit) const {
    for (const ListedBlock& block : blocks) {
      for (int k = 0; k < block.size(); ++k) visit(block[k]);
    }
  }
  void for_each_set(const std::function<void(MeshSet&)>& visit);
  /// Gives each set its `missing_node`. It must precede any change of the nodes.
  void note_missing_nodes();
  /// For each node, whether an element has it. The elements must lack none.
  std::vector<bool> mark_used_nodes() const;

  /// Of a divided mesh, by position.
  bool owns(int node) const;
  Place place_of(const ListedElement& element) const;

  /// For a condition of this dimension, or without one for a probe. Fails at the keys unless exactly one set is meant.
  const MeshSet& find_set(const NodeSetChoice& choice, std::optional<int> dimension, const input::Origin& origin) const;

  /// Fails if the mesh already has another source. The lines of nodes and those of elements are one source.
  void claim(const input::Value& section, bool is_of_lines = false);

  /// It is added if the kind is new.
  ListedBlock& block_of(ElementKind kind);

 private:
  std::string source_;
  bool is_of_lines_ = false;
};

/// Reads pairs of words into the options, and names with three numbers into the fibres.
void read_options(const std::vector<input::Value>& words, std::size_t first, ElementKind& kind);

/// Reads a map such as "HEX8: {MAT: 1}" that stands under an element's type. "MAT: 1" alone leaves the cell null.
ElementKind read_nested_kind(const input::Value& type);

/// Declares the sections of all sources among the sections of a file.
void declare(input::Keys& sections, ListedMesh& mesh);

}  // namespace sluice
