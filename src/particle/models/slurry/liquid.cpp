#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "particle/models/fluid/sweeps/density_states.hpp"
#include "particle/models/slurry/sides.hpp"
#include "particle/quantity.hpp"

namespace sluice::slurry {
namespace detail {

struct LiquidStates {
  ConstVectorView position, velocity;
  VectorView acceleration, by_grains;
  ScalarView mass, solid_fraction, temperature;
  Vec3d gravity;

  LiquidStates(const Liquid& liquid, bool with_heat)
      : position(read<State::position>(liquid.set.particles())),
        velocity(read<State::velocity>(liquid.set.particles())),
        acceleration(write<State::acceleration>(liquid.set.particles())),
        by_grains(write_vectors(liquid.set.particles(), liquid.parameters.states().by_grains)),
        mass(write<State::mass>(liquid.set.particles())),
        solid_fraction(write_scalars(liquid.set.particles(), liquid.parameters.states().solid_fraction)),
        temperature(write_if<State::temperature>(with_heat, liquid.set.particles())),
        gravity(liquid.gravity()) {}

  /// That of the parcel of liquid and grains, by the stress on it.
  SLUICE_INLINE Vec3d by_stress(int i) const {
    return (1 - solid_fraction(i)) * (load(acceleration, i) - gravity - load(by_grains, i));
  }
};

void deposit_liquid(IndexRange range, const LiquidStates& states, const Nodes& nodes, const QuantityReader& shear,
                    const sph::Material& material) {
  const Units units = nodes.units;
  const double density = material.density, capacity = material.heat_capacity / units.heat_capacity,
               conductivity = material.conductivity / units.conductivity;
  for_each(
      "slurry::liquid::deposit", range, KOKKOS_LAMBDA(int i) {
        const double mass = states.mass(i) / units.mass, volume = states.mass(i) / (density * units.volume);
        const Vec3d velocity = 1 / units.velocity * load(states.velocity, i),
                    acceleration = 1 / units.acceleration * states.by_stress(i);
        nodes.grid.for_each_corner(load(states.position, i), [&](int node, double weight) {
          LiquidSums& sums = nodes.liquid[node];
          const auto add = [weight](std::int64_t& sum, double term) { add_atomically(sum, quantised(weight * term)); };
          add(sums.mass, mass);
          add(sums.volume, volume);
          add(sums.filled_volume, volume / (1 - states.solid_fraction(i)));
          add(sums.shear, mass * shear(i) / units.shear);
          for (int axis = 0; axis < 3; ++axis) {
            add(sums.velocity[axis], mass * velocity[axis]);
            add(sums.acceleration[axis], mass * acceleration[axis]);
          }
          if (states.temperature.data() == nullptr) return;
          add(sums.heat_capacity, mass * capacity);
          add(sums.heat, mass * capacity * states.temperature(i) / Units::temperature);
          add(sums.conductivity, mass * conductivity);
        });
      });
}

SLUICE_INLINE double solid_fraction_at(const Nodes& nodes, const Vec3d& point) {
  double loading = 0;
  nodes.grid.for_each_corner(point, [&](int node, double weight) { loading += weight * nodes.loading(node); });
  return loading / (1 + loading);
}

void make_room(IndexRange range, const LiquidStates& states, const Nodes& nodes, double whole_mass) {
  for_each(
      "slurry::liquid::make_room", range, KOKKOS_LAMBDA(int i) {
        const Vec3d by_stress = states.by_stress(i);
        const double porosity = 1 - (states.solid_fraction(i) = solid_fraction_at(nodes, load(states.position, i)));
        states.mass(i) = porosity * whole_mass;
        store(states.acceleration, i, states.gravity + 1 / porosity * by_stress);
      });
}

/// A lone drop that flies into a bed has no neighbours to make way for, so the change of its density is bounded.
struct Squeezing {
  sph::DensityStates states;
  double lowest, highest;
  bool is_on;

  SLUICE_INLINE void operator()(int i, double ratio) const {
    const double old = states.density(i);
    if (ratio != 1) states.set(i, at_most(at_least(ratio * old, at_most(old, lowest)), at_least(old, highest)));
  }
};

void gather_reaction(IndexRange range, const LiquidStates& states, const Nodes& nodes, const Squeezing& squeeze) {
  for_each(
      "slurry::liquid::gather", range, KOKKOS_LAMBDA(int i) {
        Vec3d by_grains;
        double warming = 0;
        nodes.grid.for_each_corner(load(states.position, i), [&](int node, double weight) {
          const LiquidSums& sums = nodes.liquid[node];
          const Reaction& reaction = nodes.reactions[node];
          if (sums.mass > 0)
            by_grains += weight * nodes.units.acceleration / static_cast<double>(sums.mass) * as_vector(reaction.force);
          if (sums.heat_capacity > 0)
            warming += weight * static_cast<double>(reaction.heat) / static_cast<double>(sums.heat_capacity);
        });
        store(states.acceleration, i, load(states.acceleration, i) + (by_grains - load(states.by_grains, i)));
        store(states.by_grains, i, by_grains);
        if (states.temperature.data() != nullptr) states.temperature(i) += warming;
        if (!squeeze.is_on) return;
        const double solid_fraction = solid_fraction_at(nodes, load(states.position, i));
        squeeze(i, (1 - states.solid_fraction(i)) / (1 - solid_fraction));
        states.solid_fraction(i) = solid_fraction;
      });
}

}  // namespace detail

const rheology::Rheology* Liquid::law() const {
  const rheology::Rheology& own = parameters.material(parameters.fluids().front()).rheology;
  return parameters.fluids().size() == 1 && own.law ? &own : nullptr;
}

void Liquid::deposit(const Nodes& nodes, bool with_heat) const {
  for (const Phase fluid : parameters.fluids()) {
    QuantityReader shear(set.particles(), fluid,
                         {law() != nullptr ? parameters.states().shear_rate : parameters.states().viscosity});
    shear.constant = parameters.material(fluid).shear_viscosity;
    detail::deposit_liquid(set.particles().range_of(fluid), {*this, with_heat}, nodes, shear,
                           parameters.material(fluid));
  }
}

void Liquid::make_room(const Nodes& nodes) const {
  for (const Phase fluid : parameters.fluids())
    detail::make_room(set.particles().range_of(fluid), {*this, false}, nodes, parameters.mass(fluid));
}

void Liquid::gather(const Nodes& nodes, bool with_heat, bool is_start) const {
  for (const Phase fluid : parameters.fluids()) {
    const double at_rest = parameters.equation_of_state(fluid).density(0);
    const double lowest = parameters.settings().has_boundary_suction ? 0.97 : 0.995;
    detail::gather_reaction(set.particles().range_of(fluid), {*this, with_heat}, nodes,
                            {{set.particles(), parameters, fluid}, lowest * at_rest, 1.03 * at_rest, !is_start});
  }
}

}  // namespace sluice::slurry
