#pragma once

#include <span>

#include "core/mesh/reference_cell.hpp"
#include "solid/setup/input.hpp"

namespace sluice::solid {

/// The elements of one kind.
struct Block {
  const CellType* cell;
  Formulation formulation;
  Material material;
  std::vector<int> numbers{};
  std::vector<int> nodes{};  ///< by position in the Mesh

  int size() const { return static_cast<int>(numbers.size()); }
  int width() const { return static_cast<int>(cell->node_count); }
  std::span<const int> nodes_of(int element) const {
    return std::span(nodes).subspan(element * cell->node_count, cell->node_count);
  }
  ReferenceCell reference() const { return {cell->dimension, cell->node_count}; }
};

/// The whole solid, checked. Nodes that no element uses are left out.
struct Mesh {
  /// The listed mesh must outlive it.
  Mesh(const ListedMesh& listed_mesh, const Input& input);

  const ListedMesh& listed;
  std::vector<int> node_numbers;  ///< ascending
  std::vector<Vec3d> positions;
  std::vector<Block> blocks;
  double highest_frequency = 0;  ///< a bound from above, with a lumped mass

  int node_count() const { return static_cast<int>(positions.size()); }
  long element_count() const { return std::ssize(listed.elements); }

  /// Of CentrDiff, if this bounds the frequencies as `highest_frequency` does at rest.
  double stable_step(const DynamicSettings& dynamic, double lumped_frequency) const;

  /// -1 if there is none.
  int node_with(int number) const;

  /// Ascending. Fails at the keys if the set does not exist, has no node of the solid, or names one that the input
  /// lacks.
  std::vector<int> nodes_of(const NodeSetChoice& choice, std::optional<int> dimension,
                            const input::Origin& origin) const;

  std::vector<Vec3d> positions_of(std::span<const int> nodes) const;
};

}  // namespace sluice::solid
