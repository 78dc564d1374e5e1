#include "solid/setup/memory_estimate.hpp"

#include "core/backend.hpp"
#include "core/ledger.hpp"
#include "core/parallel/mpi.hpp"
#include "core/system/limits.hpp"
#include "core/text.hpp"

namespace sluice::solid {

void check_solid_fits(const MeshSize& size, const DynamicSettings& dynamic, const Place& place, bool is_listed) {
  constexpr double vector = sizeof(Vec3d), index = sizeof(int), vectors_of_node = 10, block = 9 * sizeof(double);
  const double whole_mesh =
      (is_listed ? 0 : size.listed_bytes()) + (vector + 3 * index) * size.nodes + index * size.element_nodes;
  const double state = vectors_of_node * vector * size.nodes + (vector + 4 * index) * size.element_nodes;
  // Trilinos has a copy of the matrix with an index for each number, and the set-up of multigrid needs more again.
  const double matrix = dynamic.is_explicit() ? 0 : (block + 2.5 * (block + 9 * index)) * size.node_pairs;

  const auto check = [&](double bytes, double room, const char* memory) {
    if (bytes <= room) return;
    throw InputError(
        place, text("the solid is too large: ", std::setprecision(3), size.elements, " elements need at least ",
                    byte_size(bytes), " of ", memory, mpi::size() > 1 ? " on each rank" : "", ", and ", byte_size(room),
                    " is available; use a coarser mesh, or more ranks on more machines"));
  };
  check(whole_mesh + (matrix + (backend_is_gpu() ? 0 : state)) / mpi::size(),
        std::min(available_host_bytes(), address_space_bytes()), "memory");
  if (backend_is_gpu()) check(state / mpi::size(), room_for_kernels(), "device memory");
}

}  // namespace sluice::solid
