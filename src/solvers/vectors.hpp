#pragma once

// A vector has n unknowns for each node of a NodeHalo. These operations run on the device, and only for the own nodes.

#include "core/memory/dual_array.hpp"
#include "core/parallel/node_halo.hpp"
#include "core/vec3.hpp"
#include "solvers/dense.hpp"

namespace sluice::solvers {

template <int n>
using Vector = DualArray<std::conditional_t<n == 3, Vec3d, Dense<n, 1>>>;

template <int rows, int columns>
using Blocks = DualArray<Dense<rows, columns>>;

template <int n>
Vector<n> new_vector(const NodeHalo& halo) {
  return Vector<n>("solvers::vector", halo.count());
}

template <int n>
const Dense<n, 1>* read_nodes(const DualBuffer& vector, MemorySpace space = MemorySpace::Device) {
  return static_cast<const Dense<n, 1>*>(vector.read_bytes(space));
}

template <int n>
Dense<n, 1>* write_nodes(DualBuffer& vector) {
  return static_cast<Dense<n, 1>*>(vector.write_bytes(MemorySpace::Device));
}

/// target = kept * target + factor * source. With nothing kept, the target may hold anything.
void update(const NodeHalo& halo, DualBuffer& target, double kept, double factor, const DualBuffer& source);

/// Collective. It has the same bits on any threads.
double dot(const NodeHalo& halo, const DualBuffer& a, const DualBuffer& b);

/// The same in every run.
void fill_with_noise(const NodeHalo& halo, DualBuffer& vector);

/// Sets the first so many items of the target to those of the source at these places. Items are made of doubles.
void pick(DualBuffer& target, const DualBuffer& source, const DualArray<int>& places, int count);

/// Collective. `numbers` gives each own node a coarse node of this rank, or -1. The ghosts get theirs, among the nodes
/// of the result.
NodeHalo coarsen(const NodeHalo& fine, DualArray<int>& numbers, int own_coarse_count);

}  // namespace sluice::solvers
