#include "solid/setup/memory_estimate.hpp"

#include "core/backend.hpp"
#include "core/ledger.hpp"
#include "core/parallel/mpi.hpp"
#include "core/system/limits.hpp"
#include "core/text.hpp"

namespace sluice::solid {

namespace {

constexpr double vector = sizeof(Vec3d), integer = sizeof(int), block = 9 * sizeof(double);

/// Trilinos has a copy of the matrix with an index for each number, and the set-up of multigrid needs more again.
double bytes_of_host_solver(const MeshSize& size) { return (block + 2.5 * (block + 9 * integer)) * size.node_pairs; }

/// A matrix, or for quadratic elements the tangents at their points, and then the coarse levels.
double bytes_of_device_solver(const MeshSize& size) {
  constexpr double of_quadratic_element_node = 200;
  return std::min(1.5 * (block + integer) * size.node_pairs, 1.5 * of_quadratic_element_node * size.element_nodes);
}

double room_on_host() { return std::min(available_host_bytes(), address_space_bytes()); }

}  // namespace

bool has_room_for_host_solver(const MeshSize& size) {
  return bytes_of_host_solver(size) / mpi::size() <= room_on_host();
}

void check_solid_fits(const MeshSize& size, const DynamicSettings& dynamic, const Place& place, bool is_listed) {
  constexpr double vectors_of_node = 10;
  double on_host = (is_listed ? 0 : size.listed_bytes()) + 3 * integer * size.nodes + integer * size.element_nodes;
  double on_device = vectors_of_node * vector * size.nodes + (vector + 4 * integer) * size.element_nodes;
  if (!dynamic.is_explicit() && dynamic.newton.solves_on_host(3 * size.nodes)) {
    on_host += bytes_of_host_solver(size);
  } else if (!dynamic.is_explicit()) {
    on_device += bytes_of_device_solver(size);
  }

  const auto check = [&](double bytes, double room, const char* memory) {
    if (bytes <= room) return;
    throw InputError(
        place, text("the solid is too large: ", std::setprecision(3), size.elements, " elements need at least ",
                    byte_size(bytes), " of ", memory, mpi::size() > 1 ? " on each rank" : "", ", and ", byte_size(room),
                    " is available; use a coarser mesh, or more ranks on more machines"));
  };
  check((on_host + (backend_is_gpu() ? 0 : on_device)) / mpi::size(), room_on_host(), "memory");
  if (backend_is_gpu()) check(on_device / mpi::size(), room_for_kernels(), "device memory");
}

}  // namespace sluice::solid
