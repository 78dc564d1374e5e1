#include "solid/heat/plastic_heat.hpp"

#include "core/loops.hpp"

namespace sluice::solid::heat {
namespace detail {

template <class AnyLaw>
struct Dissipate {
  AnyLaw law;
  Shapes shapes;
  const int* nodes;
  const Vec3d* positions;
  const double *histories, *temperatures;
  double reference, share, duration;
  double *strains, *of_places;

  SLUICE_FUNCTION void operator()(long element) const {
    const int* own = nodes + element * shapes.node_count;
    double* result = of_places + element * shapes.node_count;
    Vec3d x[27];
    for (int a = 0; a < shapes.node_count; ++a) {
      x[a] = positions[own[a]];
      result[a] = 0;
    }
    for (int point = 0; point < shapes.point_count; ++point) {
      const long place = element * shapes.point_count + point;
      const double now = histories[place * history_size_of<AnyLaw>], flow = now - strains[place];
      strains[place] = now;
      if (flow <= 0) continue;
      double warming = -reference;
      for (int a = 0; a < shapes.node_count; ++a) warming += shapes.value(point, a) * temperatures[own[a]];
      const auto stress_before = [&](double part) {
        return law.flow_stress(now - part * flow, flow / duration, warming);
      };
      const double power = share * (stress_before(0) + 4 * stress_before(0.5) + stress_before(1)) / 6 * flow /
                           duration * shapes.weight(point) * determinant(shapes.jacobian(point, x, 0));
      for (int a = 0; a < shapes.node_count; ++a) result[a] += shapes.value(point, a) * power;
    }
  }
};

}  // namespace detail

PlasticHeat::PlasticHeat(const Structure& structure, const LocalBlock& block)
    : structure_(structure),
      block_(block),
      incidence_(block.host_nodes, structure.partition.own_count()),
      strains_("solid::heat::plastic_strains", block.size(), block.shapes.view().point_count),
      of_places_("solid::heat::plastic_powers", block.host_nodes.size()) {
  Scalars unused("solid::heat::unused", structure.partition.count());
  add_power(1, unused, unused);
}

void PlasticHeat::add_power(double duration, const Scalars& temperatures, Scalars& powers) {
  constexpr MemorySpace device = MemorySpace::Device;
  const Material& material = block_.block.material;
  std::visit(
      [&]<class AnyLaw>(const AnyLaw& law) {
        if constexpr (history_size_of<AnyLaw> > 0) {
          for_each("solid::heat::dissipate", {0, block_.size()},
                   detail::Dissipate<AnyLaw>{law, block_.shapes.view(block_.shape_rows.read(device)),
                                             block_.nodes.read(device), structure_.elements.positions().read(device),
                                             block_.history.read(device), read_numbers(temperatures),
                                             material.expansion.reference, material.heat_share, duration,
                                             strains_.write(device), of_places_.write(device)});
        }
      },
      block_.law);
  incidence_.add_sums(of_places_, 1, write_numbers(powers));
}

}  // namespace sluice::solid::heat
