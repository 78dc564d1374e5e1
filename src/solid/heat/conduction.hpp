#pragma once

#include "solid/data/incidence.hpp"
#include "solid/data/partition.hpp"
#include "solid/heat/settings.hpp"
#include "solid/math/shapes.hpp"
#include "solvers/sparse_matrix.hpp"

namespace sluice::solid::heat {

using Matrix = solvers::SparseMatrix<1, 1>;
using Scalars = solvers::Vector<1>;

inline const double* read_numbers(const DualBuffer& array, MemorySpace space = MemorySpace::Device) {
  return static_cast<const double*>(array.read_bytes(space));
}
inline double* write_numbers(DualBuffer& array) { return static_cast<double*>(array.write_bytes(MemorySpace::Device)); }

/// The matrices of the body at rest, on the device.
struct Conduction {
  Conduction(const ListedMesh& mesh, const Partition& partition, const Settings& settings);

  Vectors positions{"solid::heat::positions"};
  std::shared_ptr<const solvers::Graph> graph;
  Matrix conductance{solvers::Graph()}, capacity{solvers::Graph()};

  /// Sets a matrix on the same graph to a combination of the two.
  void combine(double of_conductance, double of_capacity, Matrix& matrix) const;
};

/// Those of the elements of a block, in the order of the partition.
std::vector<int> local_nodes(const ListedMesh& mesh, const Partition& partition, const ListedBlock& block);

}  // namespace sluice::solid::heat
