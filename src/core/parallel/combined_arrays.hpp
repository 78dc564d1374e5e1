#pragma once

#include "core/memory/dual_array.hpp"
#include "core/parallel/mpi.hpp"

namespace sluice::mpi {

/// Collective. On one rank the array stays where it is, and on several it passes through the host.
template <class T>
void combine(DualArray<T>& array, Combine how) {
  if (size() > 1) combine(std::span(array.write(), array.size() * array.width()), how);
}

}  // namespace sluice::mpi
