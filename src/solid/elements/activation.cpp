#include "solid/elements/activation.hpp"

#include "core/loops.hpp"

namespace sluice::solid {

void find_activations(const ElementJob& job, int element_count, const FunctionAtTime& function, int count,
                      double* activations) {
  const Shapes shapes = job.shapes;
  const int* nodes = job.nodes;
  const Vec3d* positions = job.positions;
  for_each(
      "solid::elements::activation", {0, element_count}, KOKKOS_LAMBDA(long element) {
        Vec3d centre;
        for (int a = 0; a < shapes.node_count; ++a)
          centre += shapes.value(shapes.centre(), a) * positions[nodes[element * shapes.node_count + a]];
        activations[element * count] = function.scalar(centre).value;
      });
}

}  // namespace sluice::solid
