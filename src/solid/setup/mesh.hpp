#pragma once

#include <span>

#include "core/parallel/mpi.hpp"
#include "solid/setup/input.hpp"
#include "solid/setup/patches.hpp"

namespace sluice::solid {

/// The elements of one kind.
struct Block {
  const CellType* cell;
  Formulation formulation;
  Material material;
  const std::vector<int>& numbers;
  std::vector<int> nodes{};     ///< by position in the Mesh
  std::vector<Vec3d> fibres{};  ///< the directions of its material at each point, once it is part of a Model

  int size() const { return static_cast<int>(numbers.size()); }
  int width() const { return static_cast<int>(cell->node_count); }
  std::span<const int> nodes_of(int element) const {
    return std::span(nodes).subspan(element * cell->node_count, cell->node_count);
  }
  ReferenceCell reference() const { return {cell->dimension, cell->node_count}; }
  bool has_symmetric_tangent() const {
    return !formulation.is_f_bar && !std::holds_alternative<SimoPlasticity>(*material.law);
  }
};

/// The bounds on the frequencies of the elements at rest, with a lumped mass.
struct FrequencySurvey {
  double highest = 0;
  int element = 0;  ///< the number of the one that has it
  Vec3d position{};
  double sum_of_logarithms = 0, count = 0;

  double usual() const { return std::exp(sum_of_logarithms / count); }
  void include(const FrequencySurvey& other);
};

/// The elements that a listed mesh has, checked: in a run, those of this rank. Every rank has every block, if only
/// empty.
struct Mesh {
  /// The listed mesh must outlive it. It does not communicate.
  Mesh(const ListedMesh& listed_mesh, const Input& input);

  /// Collective. Divides the listed mesh, and takes this rank's share.
  static Mesh share_of(ListedMesh& listed_mesh, const Input& input);

  const ListedMesh& listed;
  const std::vector<int>& node_numbers;  ///< ascending
  const std::vector<Vec3d>& positions;
  std::vector<Block> blocks;

  // In a share, these are of the whole solid.
  Box bounds;
  FrequencySurvey frequencies;  ///< if the scheme is explicit

  int node_count() const { return static_cast<int>(positions.size()); }
  bool owns(int node) const { return listed.owns(node); }

  /// Of the whole solid.
  MeshSize size() const;

  /// The largest coordinate that the solid could have within its bounds.
  double extent() const;

  /// Of CentrDiff, if this bounds the frequencies as `frequencies.highest` does at rest.
  double stable_step(const DynamicSettings& dynamic, double lumped_frequency) const;

  /// -1 if this rank has none.
  int node_with(int number) const { return listed.nodes.find(number); }

  std::vector<Vec3d> positions_of(std::span<const int> nodes) const;
};

}  // namespace sluice::solid
