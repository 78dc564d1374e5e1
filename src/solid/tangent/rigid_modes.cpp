#include "core/loops.hpp"
#include "solid/tangent/tangent_operator.hpp"

namespace sluice::solid {

solvers::Blocks<3, 6> find_rigid_modes(const Structure& structure) {
  constexpr MemorySpace device = MemorySpace::Device;
  const Mesh& mesh = structure.model.mesh;
  const bool turns = std::ranges::any_of(mesh.blocks, [](const Block& block) { return !block.formulation.is_linear; });
  const Vec3d *position = structure.elements.positions().read(device),
              *displacement = structure.now.displacement.read(device);
  const Vec3d centre = mesh.bounds.centre();
  const double scale = 1 / norm(mesh.bounds.size());
  solvers::Blocks<3, 6> modes("solid::rigid_modes", structure.partition.own_count());
  solvers::Dense<3, 6>* mode = modes.overwrite(device);
  for_each(
      "solid::rigid_modes", modes.indices(), KOKKOS_LAMBDA(int node) {
        const Vec3d x = scale * (position[node] - centre + (turns ? displacement[node] : Vec3d{}));
        mode[node] = {{{1, 0, 0, 0, x.z, -x.y}, {0, 1, 0, -x.z, 0, x.x}, {0, 0, 1, x.y, -x.x, 0}}};
      });
  structure.supports.constraints().project(modes, structure.partition.own_count());
  return modes;
}

}  // namespace sluice::solid
