#include "solid/heat/boundary.hpp"

#include "core/parallel/reproducible_sums.hpp"

namespace sluice::solid::heat {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;

struct AmountAtTime {
  double value;
  FunctionAtTime function;

  AmountAtTime(const Amount& amount, double time)
      : value(amount.value),
        function(amount.function != nullptr ? amount.function->at(time, device) : FunctionAtTime{}) {}

  SLUICE_INLINE double at(const Vec3d& place) const {
    return function.code != nullptr ? value * function.scalar(place).value : value;
  }
};

struct IntegrateInflow {
  using Kind = Inflow::Law::Kind;

  Shapes shapes;
  int dimension;
  const int* nodes;
  const Vec3d* positions;
  const double* temperatures;
  Kind kind;
  AmountAtTime amount, surroundings;
  double absolute_zero;
  double *of_places, *slopes;

  /// And its slope by the temperature.
  SLUICE_INLINE Jet inflow(const Vec3d& place, double temperature) const {
    const double factor = amount.at(place);
    if (kind == Kind::Given) return {factor};
    if (kind == Kind::Convection) return {factor * (surroundings.at(place) - temperature), -factor};
    const double own = temperature - absolute_zero, other = surroundings.at(place) - absolute_zero,
                 cube = std::abs(own * own * own);
    return {factor * (other * other * other * other - cube * own), -4 * factor * cube};
  }

  SLUICE_FUNCTION void operator()(long patch) const {
    const int* own = nodes + patch * shapes.node_count;
    double* result = of_places + patch * shapes.node_count;
    Vec3d x[27];
    for (int a = 0; a < shapes.node_count; ++a) {
      x[a] = positions[own[a]];
      result[a] = 0;
    }
    for (int point = 0; point < shapes.point_count; ++point) {
      Vec3d place;
      double temperature = 0;
      for (int a = 0; a < shapes.node_count; ++a) {
        place += shapes.value(point, a) * x[a];
        temperature += shapes.value(point, a) * temperatures[own[a]];
      }
      const Jet heat =
          Jet{shapes.weight(point) * size_of(shapes.derivative(point, x), dimension)} * inflow(place, temperature);
      for (int a = 0; a < shapes.node_count; ++a) result[a] += shapes.value(point, a) * heat.value;
      slopes[patch * shapes.point_count + point] = -heat.first;
    }
  }
};

}  // namespace detail

using detail::device;

void Prescription::impose(double time, const Vectors& positions, Scalars& temperatures) const {
  const detail::AmountAtTime own(amount, time);
  const int* node = nodes.read(device);
  const Vec3d* position = positions.read(device);
  double* temperature = write_numbers(temperatures);
  for_each(
      "solid::heat::impose", nodes.indices(),
      KOKKOS_LAMBDA(int k) { temperature[node[k]] = own.at(position[node[k]]); });
}

Inflow::Inflow(const Law& own_law, int dimension, int width, const std::vector<int>& nodes, int own_count)
    : law(own_law),
      dimension_(dimension),
      shapes_(ReferenceCell(dimension, width), Points::OfStiffness),
      incidence_(nodes, own_count) {
  upload(shape_rows_, shapes_.rows());
  upload(nodes_, nodes);
  of_places_.resize(nodes.size());
  slopes_.resize(nodes.size() / width * shapes_.view().point_count);
}

void Inflow::subtract(double time, const Vectors& positions, const Scalars& temperatures, Scalars& outflows) {
  for_each("solid::heat::inflow", {0, nodes_.indices().end / shapes_.view().node_count},
           detail::IntegrateInflow{shapes_.view(shape_rows_.read(device)),
                                   dimension_,
                                   nodes_.read(device),
                                   positions.read(device),
                                   read_numbers(temperatures),
                                   law.kind,
                                   {law.amount, time},
                                   {law.surroundings, time},
                                   law.absolute_zero,
                                   of_places_.write(device),
                                   slopes_.write(device)});
  incidence_.add_sums(of_places_, -1, write_numbers(outflows));
}

void Inflow::add_slopes(double factor, Matrix& matrix) const {
  if (law.kind == Law::Kind::Given) return;
  const Shapes shapes = shapes_.view(shape_rows_.read(device));
  const Incidence::Rows rows = incidence_.rows();
  const solvers::GraphView graph = matrix.graph->view();
  const int* nodes = nodes_.read(device);
  const double* slopes = slopes_.read(device);
  double* entries = write_numbers(matrix.blocks);
  for_each(
      "solid::heat::slopes", rows.rows, KOKKOS_LAMBDA(int row) {
        rows.for_each_point(row, shapes.node_count, shapes.point_count, [&](int patch, int a, int point) {
          for (int b = 0; b < shapes.node_count; ++b)
            entries[graph.find(rows.nodes[row], nodes[patch * shapes.node_count + b])] +=
                factor * slopes[patch * shapes.point_count + point] * shapes.value(point, a) * shapes.value(point, b);
        });
      });
}

double total_of(const Scalars& values, int count) {
  const double* value = read_numbers(values);
  return reproducible_sums<1>(
      "solid::heat::total", {0, count}, KOKKOS_LAMBDA(int k, double* term) { *term = value[k]; })[0];
}

}  // namespace sluice::solid::heat
