#include "solid/heat/conduction.hpp"

#include "core/loops.hpp"
#include "core/text.hpp"

namespace sluice::solid::heat {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

/// By rows, so that no two threads meet.
struct AddElements {
  Incidence::Rows rows;
  solvers::GraphView graph;
  Shapes of_conductance, of_capacity;
  const int *nodes, *numbers;
  const Vec3d* positions;
  Mat3 conductivity;
  double capacity, thickness;
  bool is_lumped;
  double *conductances, *capacities;
  int* inverted;

  SLUICE_FUNCTION void operator()(int row) const {
    const int width = of_conductance.node_count, node = rows.nodes[row];
    for (int k = rows.starts[row]; k < rows.starts[row + 1]; ++k) {
      const int a = rows.places[k] % width, *own = nodes + (rows.places[k] - a);
      Vec3d x[27];
      int entries[27];
      for (int b = 0; b < width; ++b) {
        x[b] = positions[own[b]];
        entries[b] = graph.find(node, own[b]);
      }
      for (int point = 0; point < of_conductance.point_count; ++point) {
        const Mat3 jacobian = of_conductance.jacobian(point, x, thickness), to_cell = inverse(jacobian);
        if (!(determinant(jacobian) > 0)) raise_to(inverted, numbers[rows.places[k] / width]);
        const Vec3d flux = of_conductance.weight(point) * determinant(jacobian) *
                           (to_cell * (conductivity * (of_conductance.slope(point, a) * to_cell)));
        for (int b = 0; b < width; ++b) conductances[entries[b]] += dot(flux, of_conductance.slope(point, b));
      }
      for (int point = 0; point < of_capacity.point_count; ++point) {
        const double heat = capacity * of_capacity.weight(point) *
                            determinant(of_capacity.jacobian(point, x, thickness)) *
                            of_capacity.share(point, a, is_lumped && (width == 10 || width == 20));
        for (int b = 0; b < width; ++b) capacities[entries[is_lumped ? a : b]] += heat * of_capacity.value(point, b);
      }
    }
  }
};

/// That of a membrane, or 0.
double thickness_of(const ElementKind& kind) {
  if (same_word(kind.type, "THERMO")) {
    for (const auto& option : kind.options) {
      if (option.first != "MAT")
        throw InputError(kind.place, text("the option ", quote(option.first), " of THERMO is not supported"));
    }
  }
  if (kind.cell->dimension == 3) return 0;
  if (!kind.options.contains("THICK"))
    throw InputError(kind.place, text(kind.type, " cannot have the cell ", kind.cell->name));
  return input::to_real(kind.options.at("THICK")).value_or(0);
}

void add_block(const ListedBlock& block, const std::vector<int>& nodes, const Settings& settings, int own_count,
               Conduction& conduction) {
  const Conductor& conductor = settings.conductor_of(block.kind);
  if (!settings.dynamic.is_static() && conductor.capacity <= 0)
    conductor.origin.fail("CAPA", "only Statics can do without a value above 0");
  const ReferenceCell cell(block.kind.cell->dimension, block.width());
  const ShapeTable of_conductance(cell, Points::OfStiffness), of_capacity(cell, Points::OfMass);
  DualArray<Shapes::Row> first_rows("solid::heat::shapes"), second_rows("solid::heat::shapes");
  DualArray<int> own_nodes("solid::heat::nodes"), numbers("solid::heat::numbers");
  DeviceValue<int> inverted("solid::heat::faults");
  upload(first_rows, of_conductance.rows());
  upload(second_rows, of_capacity.rows());
  upload(own_nodes, nodes);
  upload(numbers, block.numbers);
  const Incidence incidence(nodes, own_count);
  for_each("solid::heat::assemble", incidence.rows().rows,
           AddElements{incidence.rows(), conduction.graph->view(), of_conductance.view(first_rows.read(device)),
                       of_capacity.view(second_rows.read(device)), own_nodes.read(device), numbers.read(device),
                       conduction.positions.read(device), conductor.conductivity, conductor.capacity,
                       thickness_of(block.kind), settings.lumps_capacity, write_numbers(conduction.conductance.blocks),
                       write_numbers(conduction.capacity.blocks), inverted.pointer()});
  if (inverted.get() > 0)
    throw InputError(block.kind.place,
                     text("element ", inverted.get(), " is inverted or degenerate; check the order of its nodes"));
}

}  // namespace detail

std::vector<int> local_nodes(const ListedMesh& mesh, const Partition& partition, const ListedBlock& block) {
  std::vector<int> nodes;
  nodes.reserve(block.nodes.size());
  for (const int number : block.nodes) nodes.push_back(partition.local(mesh.nodes.find(number)));
  return nodes;
}

Conduction::Conduction(const ListedMesh& mesh, const Partition& partition, const Settings& settings) {
  std::vector<Vec3d> at_rest(partition.count());
  for (int node = 0; node < partition.count(); ++node) at_rest[node] = mesh.nodes.positions[partition.in_mesh(node)];
  upload(positions, at_rest);
  solvers::CellList cells;
  for (const ListedBlock& block : mesh.blocks)
    cells.add(local_nodes(mesh, partition, block), static_cast<int>(block.width()));
  graph = std::make_shared<const solvers::Graph>(connect_nodes(cells, partition.own_count(), partition.count()));
  conductance = Matrix(graph);
  capacity = Matrix(graph);
  mpi::together([&] {
    for (const ListedBlock& block : mesh.blocks)
      detail::add_block(block, local_nodes(mesh, partition, block), settings, partition.own_count(), *this);
  });
}

void Conduction::combine(double of_conductance, double of_capacity, Matrix& matrix) const {
  const double *first = read_numbers(conductance.blocks), *second = read_numbers(capacity.blocks);
  double* sum = write_numbers(matrix.blocks);
  for_each(
      "solid::heat::combine", matrix.blocks.indices(),
      KOKKOS_LAMBDA(int k) { sum[k] = of_conductance * first[k] + of_capacity * second[k]; });
}

}  // namespace sluice::solid::heat
