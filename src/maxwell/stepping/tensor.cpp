#include "maxwell/stepping/tensor.hpp"

#include "core/loops.hpp"
#include "maxwell/stepping/archive.hpp"

namespace sluice::maxwell {

TensorTerms::TensorTerms(const Edges& edges) {
  upload(nodes_, edges.coupled_nodes);
  upload(edges_, edges.coupled_edges);
  changes_.resize(nodes_.size());
}

void TensorTerms::find(const Fields& fields) {
  if (nodes_.size() == 0) return;
  const CoupledNode* nodes = nodes_.read(MemorySpace::Device);
  double* changes = changes_.overwrite(MemorySpace::Device);
  const FieldView field = fields.read();
  for_each(
      "maxwell::tensor::find", nodes_.indices(), KOKKOS_LAMBDA(int k) {
        const CoupledNode node = nodes[k];
        Vec3d flux;  // the change of D, as a mean over two edges
        SLUICE_UNROLL_ALWAYS
        for (int axis = 0; axis < 3; ++axis) {
          const int a = (axis + 1) % 3, b = (axis + 2) % 3;
          SLUICE_UNROLL_ALWAYS
          for (int side = 0; side < 2; ++side) {
            const int i = node.index - (1 - side) * field.stride[axis];
            const double curl = (field.of[3 + b][i] - field.of[3 + b][i - field.stride[a]]) -
                                (field.of[3 + a][i] - field.of[3 + a][i - field.stride[b]]);
            flux[axis] += (curl - node.conductance[2 * axis + side] * field.of[axis][i]) / 2;
          }
        }
        const Vec3d& entry = node.off_diagonal;
        changes[3L * k] = entry.z * flux.y + entry.y * flux.z;
        changes[3L * k + 1] = entry.x * flux.z + entry.z * flux.x;
        changes[3L * k + 2] = entry.y * flux.x + entry.x * flux.y;
      });
}

void TensorTerms::add(Fields& fields) const {
  if (edges_.size() == 0) return;
  const CoupledEdge* edges = edges_.read(MemorySpace::Device);
  const double* changes = changes_.read(MemorySpace::Device);
  const auto field = fields.write();
  for_each(
      "maxwell::tensor::add", edges_.indices(), KOKKOS_LAMBDA(int k) {
        const CoupledEdge edge = edges[k];
        double sum = 0;
        for (const int node : edge.nodes) sum += node >= 0 ? changes[3L * node + edge.axis] : 0;
        field.of[edge.axis].add(edge.index, edge.gain * sum);
      });
}

}  // namespace sluice::maxwell
