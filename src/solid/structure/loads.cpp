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
  bool scales_diagonal;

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
          const double size = size_of(spot.tangents, patches.dimension);
          const Vec3d force = spot.load * (patches.displacements != nullptr ? area : Vec3d{size, size, size});
          for (int k = 0; k < 3 * patches.shapes.node_count; ++k) {
            if (axis < 0 || k % 3 == axis)
              own[k / 3][k % 3] = (point > 0 ? own[k / 3][k % 3] : 0) +
                                  patches.shapes.share(point, k / 3, patches.scales_diagonal) * force[k % 3];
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
        rows.for_each_point(row, shapes.node_count, shapes.point_count, [&](int patch, int a, int point) {
          const Patches::Spot spot = patches.at(patch, point);
          for (int b = 0; b < shapes.node_count; ++b) {
            const Vec3d turn =
                shapes.slope(point, b).y * spot.tangents.column(0) - shapes.slope(point, b).x * spot.tangents.column(1);
            matrix.add(matrix.find(rows.nodes[row], patches.nodes[patch * shapes.node_count + b]),
                       -factor * spot.load * shapes.value(point, a) * cross_matrix(turn));
          }
        });
      });
}

/// How the forces of a pressure change, to first order.
void integrate_change(const Patches& patches, int count, const Vec3d* changes, Vec3d* forces) {
  for_each(
      "solid::loads::change", {0, count}, KOKKOS_LAMBDA(int patch) {
        const Shapes& shapes = patches.shapes;
        const long first = static_cast<long>(patch) * shapes.node_count;
        Vec3d moves[9];
        for (int a = 0; a < shapes.node_count; ++a) {
          moves[a] = changes[patches.nodes[first + a]];
          forces[first + a] = {};
        }
        for (int point = 0; point < shapes.point_count; ++point) {
          const Patches::Spot spot = patches.at(patch, point);
          const Mat3 turn = shapes.derivative(point, moves);
          const Vec3d area =
              cross(turn.column(0), spot.tangents.column(1)) + cross(spot.tangents.column(0), turn.column(1));
          for (int a = 0; a < shapes.node_count; ++a) forces[first + a] += spot.load * shapes.value(point, a) * area;
        }
      });
}

}  // namespace detail

Load::Load(const LoadPatches& patches, const Partition& partition, const Vectors& positions)
    : Load(patches, partition.choose(patches.nodes, patches.width), partition.own_count(), positions) {}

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

detail::Patches Load::view(const Amplitude* amplitude) const {
  constexpr MemorySpace device = MemorySpace::Device;
  const Function* function = amplitude != nullptr ? amplitude->function : nullptr;
  return {.shapes = shapes_.view(shape_rows_.read(device)),
          .dimension = patches_.dimension,
          .nodes = nodes_.read(device),
          .positions = positions_.read(device),
          .displacements = displacements_ != nullptr ? displacements_->read(device) : nullptr,
          .function = function != nullptr ? function->at(time_, device) : FunctionAtTime{},
          .component = amplitude != nullptr ? amplitude->component : 0,
          .value = amplitude != nullptr ? amplitude->value : 1,
          .scales_diagonal = patches_.scales_diagonal};
}

void Load::subtract(double time, double share, const Vectors& displacements, const Vectors& displacements_before,
                    Vectors& forces) {
  using Type = NeumannCondition::Type;
  constexpr MemorySpace device = MemorySpace::Device;
  time_ = time;
  share_ = share * per_size_;
  displacements_ = patches_.type == Type::Dead       ? nullptr
                   : patches_.type == Type::Pressure ? &displacements
                                                     : &displacements_before;
  const int count = nodes_.indices().end / patches_.width;
  if (is_uniform_ && !std::exchange(is_integrated_, true))
    detail::integrate(view(nullptr), count, -1, forces_.write(device));
  for (int axis = 0; axis < 3; ++axis) {
    const Amplitude& amplitude = patches_.components[axis];
    if (is_uniform_) amplitudes_[axis] = amplitude.at({}, time);
    if (is_uniform_ || !amplitude.is_on) continue;
    detail::integrate(view(&amplitude), count, displacements_ != nullptr ? -1 : axis, forces_.write(device));
  }
  incidence_.gather(forces_, -share_ * amplitudes_, true, forces);
}

void Load::add_sizes(Vectors& sizes) {
  Vectors of_places("solid::loads::sizes", forces_.size());
  detail::integrate(view(nullptr), nodes_.indices().end / patches_.width, -1, of_places.write(MemorySpace::Device));
  incidence_.gather(of_places, {1, 1, 1}, true, sizes);
}

void Load::subtract_stiffness(const BlockMatrix& matrix, double factor) const {
  if (patches_.type == NeumannCondition::Type::Pressure)
    detail::subtract_pressure_stiffness(view(patches_.components), incidence_.rows(), matrix, share_ * factor);
}

void Load::subtract_change(double factor, const Vectors& change, Vectors& forces) {
  if (patches_.type != NeumannCondition::Type::Pressure) return;
  changes_.resize_for_overwrite(forces_.size());
  detail::integrate_change(view(patches_.components), nodes_.indices().end / patches_.width,
                           change.read(MemorySpace::Device), changes_.overwrite(MemorySpace::Device));
  incidence_.gather(changes_, -share_ * factor * amplitudes_, true, forces);
}

}  // namespace sluice::solid
