#pragma once

#include "app/catalogue.hpp"

namespace sluice {

/// The whole program `sluice`, with the physics of the catalogue. It starts and ends MPI and Kokkos, and returns the
/// exit status.
int run_command_line(int argc, char** argv, const Catalogue& catalogue = {});

}  // namespace sluice
