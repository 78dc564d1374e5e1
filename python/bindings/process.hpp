#pragma once

#include "core/runtime.hpp"

namespace sluice::python {

/// Starts MPI and Kokkos when it is first called. They end with the interpreter. It throws in any other thread than
/// the first one's, and in a forked process, where Kokkos would abort or hang.
const Runtime& runtime();

}  // namespace sluice::python
