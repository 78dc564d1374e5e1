#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "coupling/heating/carrier.hpp"

namespace sluice::heating {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;
using solid::Shapes;

/// The middles of so many parts of a cell along each coordinate, with their volumes. A cell that is no hexahedron is a
/// collapsed one.
std::pair<std::vector<Vec3d>, std::vector<double>> lattice_in(const ReferenceCell& cell, int count) {
  std::vector<Vec3d> places;
  std::vector<double> volumes;
  for (int k = 0; k < count * count * count; ++k) {
    const Vec3d share =
        1.0 / count *
        (convert<double>(Vec3<int>{k % count, k / count % count, k / count / count}) + Vec3d{0.5, 0.5, 0.5});
    const double of_x = 1 - share.x, of_y = 1 - share.y, of_z = 1 - share.z;
    const Vec3d centred = 2 * share - Vec3d{1, 1, 1};
    places.push_back(cell.is_simplex     ? Vec3d{share.x, share.y * of_x, share.z * of_x * of_y}
                     : cell.is_wedge()   ? Vec3d{share.x, share.y * of_x, centred.z}
                     : cell.is_pyramid() ? Vec3d{centred.x * of_z, centred.y * of_z, share.z}
                                         : centred);
    volumes.push_back((cell.is_simplex     ? of_x * of_x * of_y
                       : cell.is_wedge()   ? 2 * of_x
                       : cell.is_pyramid() ? 4 * of_z * of_z
                                           : 8) /
                      std::pow(count, 3));
  }
  return {places, volumes};
}

/// Elements of one block that have the same number of points.
struct Group {
  solid::ShapeTable shapes;
  solid::Incidence incidence;
  int first_point, points_of_element;
  DualArray<Shapes::Row> rows{"heating::mesh::shapes"};
  DualArray<int> nodes{"heating::mesh::nodes"};
  DualArray<double> of_places{"heating::mesh::powers"};
};

void interpolate(const Group& group, const double* at_nodes, double* at_points) {
  const Shapes shapes = group.shapes.view(group.rows.read(device));
  const int *nodes = group.nodes.read(device), count = group.points_of_element;
  for_each(
      "heating::mesh::interpolate", {0, group.nodes.indices().end / shapes.node_count * count}, KOKKOS_LAMBDA(int k) {
        double sum = 0;
        for (int a = 0; a < shapes.node_count; ++a)
          sum += shapes.value(shapes.centre() + 1 + k % count, a) * at_nodes[nodes[k / count * shapes.node_count + a]];
        at_points[k] = sum;
      });
}

void spread(Group& group, const double* at_points, double* at_nodes) {
  const Shapes shapes = group.shapes.view(group.rows.read(device));
  const int count = group.points_of_element;
  double* of_place = group.of_places.write(device);
  for_each(
      "heating::mesh::spread", group.nodes.indices(), KOKKOS_LAMBDA(int k) {
        double sum = 0;
        for (int point = 0; point < count; ++point)
          sum += shapes.value(shapes.centre() + 1 + point, k % shapes.node_count) *
                 at_points[k / shapes.node_count * count + point];
        of_place[k] = sum;
      });
  group.incidence.add_sums(group.of_places, 1, at_nodes);
}

class MeshCarrier : public Carrier {
 public:
  MeshCarrier(solid::heat::HeatSolver& heat, double spacing, const std::vector<int>& media)
      : heat_(heat), spacing_(spacing) {
    std::vector<Vec3d> positions;
    std::vector<double> volumes;
    for (int load = 0; load <= std::ranges::max(media); ++load) {
      std::array<int, 3>& bounds = bounds_.emplace_back(std::array<int, 3>{static_cast<int>(positions.size())});
      for (const bool is_own : {true, false}) {
        for (std::size_t k = 0; k < media.size(); ++k) {
          if (media[k] == load) add_block(heat.mesh.blocks[k], is_own, positions, volumes);
        }
        bounds[is_own ? 1 : 2] = static_cast<int>(positions.size());
      }
    }
    upload(positions_, positions);
    upload(volumes_, volumes);
    temperatures_.resize(volumes.size());
    powers_.resize(volumes.size());
  }

  double spacing() const override { return spacing_; }

  std::vector<LoadPoints> points() override {
    for (const Group& group : groups_)
      interpolate(group, solid::heat::read_numbers(heat_.temperatures),
                  temperatures_.write(device) + group.first_point);
    QuantityReader temperature;
    temperature.values = temperatures_.read(device);
    std::vector<LoadPoints> all;
    for (const auto& [first, end_of_own, end] : bounds_)
      all.push_back({reinterpret_cast<const double*>(positions_.read(device)),
                     {first, end_of_own},
                     end,
                     temperature,
                     {},
                     volumes_.read(device)});
    return all;
  }

  std::span<double> powers() override { return {powers_.write(device), powers_.size()}; }

  void take_powers() override {
    clear_on_device(heat_.from_outside);
    for (Group& group : groups_)
      spread(group, powers_.read(device) + group.first_point, solid::heat::write_numbers(heat_.from_outside));
  }

 private:
  /// The elements that this rank counts, or its copies of others.
  void add_block(const ListedBlock& block, bool is_own, std::vector<Vec3d>& positions, std::vector<double>& volumes) {
    constexpr double cells_between_points = 0.6, most_points_along = 40;
    const ListedMesh& mesh = heat_.mesh;
    const ReferenceCell cell(3, block.width());
    std::map<int, std::vector<int>> by_count;
    for (int k = 0; k < block.size(); ++k) {
      if (mesh.owns(mesh.nodes.find(block[k].nodes.front())) != is_own) continue;
      Box box;
      for (const int number : block[k].nodes) box.include(mesh.nodes.at(number));
      const double count =
          std::ceil(std::max({box.size().x, box.size().y, box.size().z}) / (cells_between_points * spacing_));
      if (count > most_points_along)
        throw InputError(
            mesh.place_of(block[k]),
            "the element is far larger than a cell of the electromagnetic grid; refine the mesh, or check its units");
      std::vector<int>& nodes = by_count[static_cast<int>(count)];
      for (const int number : block[k].nodes) nodes.push_back(heat_.partition.local(mesh.nodes.find(number)));
    }
    for (const auto& [count, nodes] : by_count) {
      const auto [places, weights] = lattice_in(cell, count);
      Group& group = groups_.emplace_back(Group{{cell, solid::Points::OfStiffness, places},
                                                {nodes, heat_.partition.own_count()},
                                                static_cast<int>(positions.size()),
                                                static_cast<int>(places.size())});
      upload(group.rows, group.shapes.rows());
      upload(group.nodes, nodes);
      group.of_places.resize(nodes.size());
      const Shapes shapes = group.shapes.view();
      for (std::size_t first = 0; first < nodes.size(); first += block.width()) {
        std::array<Vec3d, 27> x;
        for (int a = 0; a < shapes.node_count; ++a)
          x[a] = mesh.nodes.positions[heat_.partition.in_mesh(nodes[first + a])];
        for (int point = 0; point < group.points_of_element; ++point) {
          Vec3d& position = positions.emplace_back();
          for (int a = 0; a < shapes.node_count; ++a) position += shapes.value(shapes.centre() + 1 + point, a) * x[a];
          volumes.push_back(weights[point] * determinant(shapes.derivative(shapes.centre() + 1 + point, x.data())) /
                            std::pow(spacing_, 3));
        }
      }
    }
  }

  solid::heat::HeatSolver& heat_;
  double spacing_;
  std::vector<Group> groups_;
  std::vector<std::array<int, 3>> bounds_;  ///< of the points of each load: the own ones, and then the copies
  DualArray<Vec3d> positions_{"heating::mesh::positions"};
  DualArray<double> volumes_{"heating::mesh::volumes"}, temperatures_{"heating::mesh::temperatures"},
      powers_{"heating::mesh::powers"};
};

}  // namespace detail

std::unique_ptr<Carrier> make_mesh_carrier(solid::heat::HeatSolver& heat, const maxwell::Plan& plan,
                                           const std::vector<int>& media, const Place& place) {
  if (plan.layout.dimension != 3) throw InputError(place, "a mesh needs an electromagnetic field of three dimensions");
  std::unique_ptr<Carrier> carrier;
  mpi::together([&] { carrier = std::make_unique<detail::MeshCarrier>(heat, plan.layout.spacing(), media); });
  return carrier;
}

}  // namespace sluice::heating
