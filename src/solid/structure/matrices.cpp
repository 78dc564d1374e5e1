#include "solid/structure/matrices.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "core/loops.hpp"
#include "core/memory/views.hpp"

namespace sluice::solid {

Graph::Graph(const std::vector<LocalBlock>& blocks, const Partition& partition) {
  const int own_count = partition.own_count();
  std::vector<std::vector<int>> rows(own_count);
  for (const LocalBlock& own : blocks) {
    const std::vector<int>& nodes = own.cells.nodes;
    const long width = own.block.width();
    for (long place = 0; place < static_cast<long>(nodes.size()); ++place) {
      const auto first = nodes.begin() + place / width * width;
      if (nodes[place] < own_count) rows[nodes[place]].insert(rows[nodes[place]].end(), first, first + width);
    }
  }
  std::vector<int> starts{0}, neighbours;
  for (std::vector<int>& row : rows) {
    std::sort(row.begin(), row.end());
    neighbours.insert(neighbours.end(), row.begin(), std::unique(row.begin(), row.end()));
    if (neighbours.size() > INT_MAX / 9) throw RunError("the solid's matrix is too large for one rank; use more");
    starts.push_back(static_cast<int>(neighbours.size()));
  }
  std::vector<int> order(neighbours.size());
  std::iota(order.begin(), order.end(), 0);
  for (int row = 0; row < own_count; ++row)
    std::sort(order.begin() + starts[row], order.begin() + starts[row + 1],
              [&](int a, int b) { return partition.in_mesh(neighbours[a]) < partition.in_mesh(neighbours[b]); });
  summing_order_.assign(order);
  starts_.assign(starts);
  neighbours_.assign(neighbours);
  view();
}

void add_product(const BlockMatrix& matrix, double factor, const Vectors& vectors, Vectors& forces) {
  const auto vector = read(vectors);
  const auto force = write(forces);
  const BlockMatrix own = matrix;
  for_each(
      "solid::matrix::product", {0, own.row_count}, KOKKOS_LAMBDA(int row) {
        Vec3d sum;
        for (int k = own.starts[row]; k < own.starts[row + 1]; ++k) {
          const int entry = own.summing_order[k];
          sum += own.get(row, entry) * vector(own.neighbours[entry]);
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
    for (int element = 0; element < own.size(); ++element) {
      const std::vector<Vec3d> positions = model.mesh.positions_of(own.block.nodes_of(own.cells.positions[element]));
      const int* nodes = &own.cells.nodes[static_cast<long>(element) * shapes.node_count];
      for (int point = 0; point < shapes.point_count; ++point) {
        const double mass = own.block.material.density * shapes.weight(point) *
                            determinant(shapes.jacobian(point, positions.data(), own.block.formulation.thickness));
        for (int a = 0; a < shapes.node_count; ++a) {
          if (nodes[a] >= own_count) continue;
          diagonal[nodes[a]] += mass * shapes.value(point, a) * (graph != nullptr ? shapes.value(point, a) : 1);
          for (int b = 0; b < shapes.node_count && graph != nullptr; ++b)
            entries[rows.find(nodes[a], nodes[b])] += mass * shapes.value(point, a) * shapes.value(point, b);
        }
      }
    }
  }
  upload(diagonal_, diagonal);
  upload(entries_, entries);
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
          const int entry = rows.summing_order[k];
          sum += mass(entry) * vector(rows.neighbours[entry]);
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
        if (is_diagonal) return own.add(row, own.find(row, row), factor * mass(row) * Mat3::identity());
        for (int entry = own.starts[row]; entry < own.starts[row + 1]; ++entry)
          own.add(row, entry, factor * mass(entry) * Mat3::identity());
      });
}

}  // namespace sluice::solid
