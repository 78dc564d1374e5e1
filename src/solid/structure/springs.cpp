#include "solid/structure/springs.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"

namespace sluice::solid {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

struct ResistStretch {
  Shapes shapes;
  const int* nodes;
  const Vec3d *positions, *displacements, *velocities;
  int axis;
  double stiffness, viscosity, offset;
  FunctionAtTime law;  ///< without code for none
  Vec3d *forces, *directions;
  double* slopes;

  /// The traction and its slope. A function has exact slopes only in time.
  SLUICE_FUNCTION Jet traction(double stretch, double size) const {
    if (law.code == nullptr) return {stiffness * stretch, stiffness};
    const auto at = [&](double x) {
      Vec3d place;
      place[axis > 0 ? axis : 0] = x;
      return law.scalar(place).value;
    };
    const double step = 1e-5 * std::abs(stretch) + 1e-9 * size;
    return {at(stretch), (at(stretch + step) - at(stretch - step)) / (2 * step)};
  }

  SLUICE_FUNCTION void operator()(long patch) const {
    const int* own = nodes + patch * shapes.node_count;
    Vec3d x[9], *force = forces + patch * shapes.node_count;
    for (int a = 0; a < shapes.node_count; ++a) {
      x[a] = positions[own[a]];
      force[a] = {};
    }
    for (int point = 0; point < shapes.point_count; ++point) {
      const Mat3 tangents = shapes.derivative(point, x);
      const Vec3d normal = shapes.weight(point) * cross(tangents.column(0), tangents.column(1));
      const Vec3d direction = axis < 0 ? unit_vector(normal) : Mat3::identity().row(axis);
      const double area = norm(normal);
      double stretch = -offset, rate = 0;
      for (int a = 0; a < shapes.node_count; ++a) {
        stretch += shapes.value(point, a) * dot(displacements[own[a]], direction);
        rate += shapes.value(point, a) * dot(velocities[own[a]], direction);
      }
      const Jet spring = traction(stretch, std::sqrt(area));
      for (int a = 0; a < shapes.node_count; ++a)
        force[a] += area * shapes.value(point, a) * (spring.value + viscosity * rate) * direction;
      directions[patch * shapes.point_count + point] = std::sqrt(area) * direction;
      slopes[patch * shapes.point_count + point] = spring.first;
    }
  }
};

}  // namespace detail

using detail::device;

Springs::Springs(const SpringPatches& patches, const Partition& partition, const Vectors& positions)
    : Springs(patches, partition.choose(patches.nodes, patches.width), partition.own_count(), positions) {}

Springs::Springs(const SpringPatches& patches, const std::vector<int>& nodes, int own_count, const Vectors& positions)
    : patches_(patches),
      positions_(positions),
      shapes_(ReferenceCell(2, patches.width), Points::OfStiffness),
      incidence_(nodes, own_count) {
  upload(shape_rows_, shapes_.rows());
  upload(nodes_, nodes);
  forces_.resize(nodes.size());
  directions_.resize(nodes.size() / patches.width * shapes_.view().point_count);
  slopes_.resize(directions_.size());
}

void Springs::add_resistance(double time, const Motion& motion, bool has_dashpots, Vectors& forces) {
  viscosity_ = has_dashpots ? patches_.viscosity.at(time) : 0;
  for_each("solid::springs::forces", {0, nodes_.indices().end / patches_.width},
           detail::ResistStretch{shapes_.view(shape_rows_.read(device)), nodes_.read(device), positions_.read(device),
                                 motion.displacement.read(device), motion.velocity.read(device), patches_.axis,
                                 patches_.stiffness.at(time), viscosity_, patches_.offset.at(time),
                                 patches_.law != nullptr ? patches_.law->at(time, device) : FunctionAtTime{},
                                 forces_.write(device), directions_.write(device), slopes_.write(device)});
  incidence_.gather(forces_, {1, 1, 1}, true, forces);
}

void Springs::add_stiffness(const Stiffness& stiffness) const {
  const Shapes shapes = shapes_.view(shape_rows_.read(device));
  const Incidence::Rows rows = incidence_.rows();
  const BlockMatrix matrix = stiffness.matrix;
  const int* nodes = nodes_.read(device);
  const Vec3d* directions = directions_.read(device);
  const double *slopes = slopes_.read(device), factor = stiffness.factor,
               of_dashpot = stiffness.by_velocity * viscosity_;
  for_each(
      "solid::springs::stiffness", rows.rows, KOKKOS_LAMBDA(int row) {
        rows.for_each_point(row, shapes.node_count, shapes.point_count, [&](int patch, int a, int point) {
          const int place = patch * shapes.point_count + point;
          const Mat3 block = factor * (slopes[place] + of_dashpot) * shapes.value(point, a) *
                             outer(directions[place], directions[place]);
          for (int b = 0; b < shapes.node_count; ++b)
            matrix.add(matrix.find(rows.nodes[row], nodes[patch * shapes.node_count + b]),
                       shapes.value(point, b) * block);
        });
      });
}

std::pair<double, double> Springs::largest_coefficients() const {
  return {std::max(maximum(slopes_), 0.0), viscosity_};
}

/// With the magnitudes of the shape functions, so that it bounds the sum of a row of their matrix.
void Springs::add_areas(Vectors& areas) const {
  const Shapes shapes = shapes_.view(shape_rows_.read(device));
  const Incidence::Rows rows = incidence_.rows();
  const Vec3d* directions = directions_.read(device);
  Vec3d* area = areas.write(device);
  for_each(
      "solid::springs::areas", rows.rows, KOKKOS_LAMBDA(int row) {
        rows.for_each_point(row, shapes.node_count, shapes.point_count, [&](int patch, int a, int point) {
          const Vec3d direction = directions[patch * shapes.point_count + point];
          for (int b = 0; b < shapes.node_count; ++b)
            area[rows.nodes[row]] +=
                std::abs(shapes.value(point, a) * shapes.value(point, b)) * dot(direction, direction) * Vec3d{1, 1, 1};
        });
      });
}

}  // namespace sluice::solid
