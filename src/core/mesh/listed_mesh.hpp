#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "core/input/keys.hpp"
#include "core/mesh/cell_type.hpp"
#include "core/mesh/mesh_set.hpp"
#include "core/vec3.hpp"

namespace sluice {

/// What the input says of some elements apart from their nodes, such as SOLID and "MAT 1 KINEM linear".
struct ElementKind {
  std::string type;
  const CellType* cell;
  std::map<std::string, std::string> options;
  Place place;  ///< where it first appears
};

struct ListedElement {
  int number;
  const CellType* cell;
  std::vector<int> nodes;
  int line;
  int kind = 0;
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
  std::map<int, Vec3d> nodes;
  std::vector<ListedElement> elements;
  std::vector<ElementKind> kinds;
  Place elements_section;

  std::array<std::map<int, MeshSet>, 4> sets;  ///< of points, lines, surfaces and volumes
  std::vector<MeshSet> sets_of_file, blocks_of_file;

  /// Call it once all sections are read. It fills a box, whose size it first shows to the check.
  std::function<void(const SizeCheck&)> generate;

  Place place_of(const ListedElement& element) const;

  /// For a condition of this dimension, or without one for a probe. Fails at the keys unless exactly one set is meant.
  const MeshSet& find_set(const NodeSetChoice& choice, std::optional<int> dimension, const input::Origin& origin) const;

  /// Fails if the mesh already has another source.
  void claim(const input::Value& section);

  /// The position among `kinds`, to which it is added if it is new.
  int number_of(ElementKind kind);
};

/// Reads pairs of words into the options.
void read_options(const std::vector<input::Value>& words, std::size_t first, ElementKind& kind);

/// Reads a map such as "HEX8: {MAT: 1}" that stands under an element's type.
ElementKind read_nested_kind(const input::Value& type);

/// Declares the sections of all sources among the sections of a file.
void declare(input::Keys& sections, ListedMesh& mesh);

}  // namespace sluice
