#include "solid/structure/loads.hpp"

#include <algorithm>

#include "core/loops.hpp"

namespace sluice::solid {
namespace detail {

/// Patches at rest or, under a pressure, displaced.
struct Patches {
  Shapes shapes;
  int dimension;
  const int* nodes;
  const Vec3d *positions, *displacements;  ///< the latter are null for a dead load

  FunctionAtTime function;  ///< without code for none
  int component;
  double value;

  struct Spot {
    Mat3 tangents;
    double load;  ///< times the weight
  };

  SLUICE_FUNCTION Spot at(int patch, int point) const {
    Vec3d x[27], place;
    for (int a = 0; a < shapes.node_count; ++a) {
      const int node = nodes[static_cast<long>(patch) * shapes.node_count + a];
      x[a] = displacements != nullptr ? positions[node] + displacements[node] : positions[node];
      place += shapes.value(point, a) * x[a];
    }
    return {shapes.derivative(point, x),
            shapes.weight(point) * value * (function.code != nullptr ? function.component(component, place).value : 1)};
  }
};

/// A dead load sets one component of the forces, or with the axis -1 all alike.
void integrate(const Patches& patches, int count, int axis, Vec3d* forces) {
  for_each(
      "solid::loads::integrate", {0, count}, KOKKOS_LAMBDA(int patch) {
        Vec3d* own = forces + static_cast<long>(patch) * patches.shapes.node_count;
        for (int point = 0; point < patches.shapes.point_count; ++point) {
          const Patches::Spot spot = patches.at(patch, point);
          const Vec3d area = cross(spot.tangents.column(0), spot.tangents.column(1));
          const double size = patches.dimension == 0   ? 1
                              : patches.dimension == 1 ? norm(spot.tangents.column(0))
                              : patches.dimension == 2 ? norm(area)
                                                       : determinant(spot.tangents);
          const Vec3d force = spot.load * (patches.displacements != nullptr ? area : Vec3d{size, size, size});
          for (int k = 0; k < 3 * patches.shapes.node_count; ++k) {
            if (axis < 0 || k % 3 == axis)
              own[k / 3][k % 3] =
                  (point > 0 ? own[k / 3][k % 3] : 0) + patches.shapes.value(point, k / 3) * force[k % 3];
          }
        }
      });
}

/// By rows, so that no two threads meet. How the function changes with the position is left out.
void subtract_pressure_stiffness(const Patches& patches, const Incidence::Rows& rows, const BlockMatrix& matrix,
                                 double factor) {
  for_each(
      "solid::loads::stiffness", rows.rows, KOKKOS_LAMBDA(int row) {
        const Shapes& shapes = patches.shapes;
        for (int k = rows.starts[row]; k < rows.starts[row + 1]; ++k) {
          const int patch = rows.places[k] / shapes.node_count, a = rows.places[k] % shapes.node_count;
          for (int point = 0; point < shapes.point_count; ++point) {
            const Patches::Spot spot = patches.at(patch, point);
            for (int b = 0; b < shapes.node_count; ++b) {
              const Vec3d turn = shapes.slope(point, b).y * spot.tangents.column(0) -
                                 shapes.slope(point, b).x * spot.tangents.column(1);
              matrix.add(rows.nodes[row], matrix.find(rows.nodes[row], patches.nodes[patch * shapes.node_count + b]),
                         -factor * spot.load * shapes.value(point, a) * cross_matrix(turn));
            }
          }
        }
      });
}

}  // namespace detail

Load::Load(const LoadPatches& patches, const Partition& partition, const Vectors& positions)
    : Load(patches, partition.choose(patches.nodes, patches.width).nodes, partition.own_count(), positions) {}

Load::Load(const LoadPatches& patches, const std::vector<int>& nodes, int own_count, const Vectors& positions)
    : patches_(patches),
      positions_(positions),
      shapes_(ReferenceCell(patches.dimension, patches.width), Points::OfStiffness),
      incidence_(nodes, own_count),
      is_uniform_(patches.type == NeumannCondition::Type::Dead) {
  upload(shape_rows_, shapes_.rows());
  upload(nodes_, nodes);
  forces_.resize(nodes.size());
  for (const Amplitude& amplitude : patches.components) {
    if (amplitude.function == nullptr) continue;
    is_uniform_ = is_uniform_ && !amplitude.function->depends_on_space();
  }
}

void Load::subtract(double time, const Vectors& displacements, const Vectors& displacements_before, Vectors& forces,
                    const BlockMatrix& matrix, double factor) {
  using Type = NeumannCondition::Type;
  constexpr MemorySpace device = MemorySpace::Device;
  const Vectors* moved = patches_.type == Type::Dead       ? nullptr
                         : patches_.type == Type::Pressure ? &displacements
                                                           : &displacements_before;
  detail::Patches patches{.shapes = shapes_.view(shape_rows_.read(device)),
                          .dimension = patches_.dimension,
                          .nodes = nodes_.read(device),
                          .positions = positions_.read(device),
                          .displacements = moved != nullptr ? moved->read(device) : nullptr,
                          .function = {},
                          .component = 0,
                          .value = 1};
  const int count = nodes_.indices().end / patches_.width;
  if (is_uniform_ && !std::exchange(is_integrated_, true)) detail::integrate(patches, count, -1, forces_.write(device));
  for (int axis = 0; axis < 3; ++axis) {
    const Amplitude& amplitude = patches_.components[axis];
    if (is_uniform_) amplitudes_[axis] = amplitude.at({}, time);
    if (is_uniform_ || !amplitude.is_on) continue;
    patches.function = amplitude.function != nullptr ? amplitude.function->at(time, device) : FunctionAtTime{};
    patches.component = amplitude.component;
    patches.value = amplitude.value;
    detail::integrate(patches, count, moved != nullptr ? -1 : axis, forces_.write(device));
  }
  incidence_.gather(forces_, -1.0 * amplitudes_, true, forces);
  if (patches_.type == Type::Pressure && matrix.values != nullptr)
    detail::subtract_pressure_stiffness(patches, incidence_.rows(), matrix, factor);
}

}  // namespace sluice::solid
