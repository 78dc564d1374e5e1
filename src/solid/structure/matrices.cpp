#include "solid/structure/matrices.hpp"

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice::solid {

Graph::Graph(const Model& model, const std::vector<LocalBlock>& blocks, const Partition& partition) {
  solvers::CellList cells;
  for (const LocalBlock& own : blocks) cells.add(own.host_nodes, own.block.width());
  graph_ = std::make_shared<const solvers::Graph>(connect_nodes(cells, partition.own_count(), partition.count()));
  if (!model.input.dynamic.is_explicit()) return;
  DualArray<int> in_mesh("solid::graph::nodes", partition.count());
  int* places = in_mesh.write();
  for (int node = 0; node < partition.count(); ++node) places[node] = partition.in_mesh(node);
  summing_order_ = order_entries(*graph_, in_mesh);
}

void add_matrix(const BlockMatrix& matrix, double factor, const BlockMatrix& other) {
  const BlockMatrix own = matrix;
  const Mat3* added = other.values;
  for_each(
      "solid::matrix::add", {0, own.row_count}, KOKKOS_LAMBDA(int row) {
        for (int entry = own.starts[row]; entry < own.starts[row + 1]; ++entry) own.add(entry, factor * added[entry]);
      });
}

void add_product(const BlockMatrix& matrix, double factor, const Vectors& vectors, Vectors& forces) {
  const auto vector = read(vectors);
  const auto force = write(forces);
  const BlockMatrix own = matrix;
  for_each(
      "solid::matrix::product", {0, own.row_count}, KOKKOS_LAMBDA(int row) {
        Vec3d sum;
        for (int k = own.starts[row]; k < own.starts[row + 1]; ++k) {
          const int entry = own.entry_to_sum(k);
          sum += own.values[entry] * vector(own.columns[entry]);
        }
        force(row) += factor * sum;
      });
}

Mass::Mass(const Model& model, const std::vector<LocalBlock>& blocks, int own_count, const Graph* graph)
    : graph_(graph) {
  std::vector<double> diagonal(own_count), entries(graph != nullptr ? graph->entry_count() : 0);
  const GraphView rows = graph != nullptr ? graph->view(MemorySpace::Host) : GraphView{};
  for (const LocalBlock& own : blocks) {
    const ShapeTable table(own.block.reference(), Points::OfMass);
    const Shapes shapes = table.view();
    const Formulation& formulation = own.block.formulation;
    for (int element = 0; element < own.size(); ++element) {
      const std::vector<Vec3d> positions = model.mesh.positions_of(own.block.nodes_of(element));
      const int* nodes = &own.host_nodes[static_cast<long>(element) * shapes.node_count];
      double masses[27];
      for (int point = 0; point < shapes.point_count; ++point)
        masses[point] = own.block.material.density * shapes.weight(point) *
                        determinant(shapes.jacobian(point, positions.data(), formulation.thickness));
      for (int a = 0; a < shapes.node_count; ++a) {
        if (nodes[a] >= own_count) continue;
        for (int point = 0; point < shapes.point_count; ++point)
          diagonal[nodes[a]] += masses[point] * shapes.share(point, a, formulation.scales_diagonal) *
                                (graph != nullptr ? shapes.value(point, a) : 1);
        for (int b = 0; b < shapes.node_count && graph != nullptr; ++b) {
          double& entry = entries[rows.find(nodes[a], nodes[b])];
          for (int point = 0; point < shapes.point_count; ++point)
            entry += masses[point] * shapes.value(point, a) * shapes.value(point, b);
        }
      }
    }
  }
  upload(diagonal_, diagonal);
  upload(entries_, entries);
}

DualArray<double> Mass::row_sums(int count) const {
  DualArray<double> sums("solid::mass::row_sums", count);
  const int* starts = graph_ != nullptr ? graph_->view().starts : nullptr;
  const auto mass = read(graph_ != nullptr ? entries_ : diagonal_);
  const auto sum = write(sums);
  for_each(
      "solid::mass::row_sums", diagonal_.indices(), KOKKOS_LAMBDA(int row) {
        const int end = starts != nullptr ? starts[row + 1] : row + 1;
        for (int entry = starts != nullptr ? starts[row] : row; entry < end; ++entry) sum(row) += mass(entry);
      });
  return sums;
}

void Mass::add_product(double factor, const Vectors& vectors, Vectors& forces) const {
  const GraphView rows = graph_ != nullptr ? graph_->view() : GraphView{};
  const auto mass = read(graph_ != nullptr ? entries_ : diagonal_);
  const auto vector = read(vectors);
  const auto force = write(forces);
  for_each(
      "solid::mass::product", diagonal_.indices(), KOKKOS_LAMBDA(int row) {
        Vec3d sum = rows.starts != nullptr ? Vec3d{} : mass(row) * vector(row);
        const int end = rows.starts != nullptr ? rows.starts[row + 1] : 0;
        for (int k = rows.starts != nullptr ? rows.starts[row] : 0; k < end; ++k) {
          const int entry = rows.entry_to_sum(k);
          sum += mass(entry) * vector(rows.columns[entry]);
        }
        force(row) += factor * sum;
      });
}

void Mass::add_to(const BlockMatrix& matrix, double factor) const {
  const bool is_diagonal = is_lumped();
  const auto mass = read(is_diagonal ? diagonal_ : entries_);
  const BlockMatrix own = matrix;
  for_each(
      "solid::mass::add", diagonal_.indices(), KOKKOS_LAMBDA(int row) {
        if (is_diagonal) return own.add(own.find(row, row), factor * mass(row) * Mat3::identity());
        for (int entry = own.starts[row]; entry < own.starts[row + 1]; ++entry)
          own.add(entry, factor * mass(entry) * Mat3::identity());
      });
}

}  // namespace sluice::solid
