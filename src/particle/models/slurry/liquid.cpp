#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "particle/models/slurry/sides.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"

namespace sluice::slurry {
namespace detail {

struct LiquidStates {
  ConstVectorView position, velocity;
  VectorView acceleration, by_grains, mixture_drift;
  ScalarView mass, solid_fraction, temperature, enthalpy;
  Vec3d gravity;

  LiquidStates(const Liquid& liquid, bool with_heat)
      : position(read<State::position>(liquid.set.particles())),
        velocity(read<State::velocity>(liquid.set.particles())),
        acceleration(write<State::acceleration>(liquid.set.particles())),
        by_grains(write_vectors(liquid.set.particles(), liquid.parameters.states().by_grains)),
        mixture_drift(write_vectors(liquid.set.particles(), liquid.parameters.states().mixture_drift)),
        mass(write<State::mass>(liquid.set.particles())),
        solid_fraction(write_scalars(liquid.set.particles(), liquid.parameters.states().solid_fraction)),
        temperature(write_if<State::temperature>(with_heat, liquid.set.particles())),
        enthalpy(liquid.parameters.settings().thermal.latent_heat > 0
                     ? write_scalars(liquid.set.particles(), liquid.parameters.states().enthalpy)
                     : ScalarView()),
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

/// The drift of the mixture does just the work on the pressure that the grains take from the liquid, so the two cannot
/// feed each other.
void gather_reaction(IndexRange range, const LiquidStates& states, const Nodes& nodes, double heat_capacity,
                     bool is_start) {
  for_each(
      "slurry::liquid::gather", range, KOKKOS_LAMBDA(int i) {
        Vec3d by_grains, flux;
        double warming = 0;
        nodes.grid.for_each_corner(load(states.position, i), [&](int node, double weight) {
          const LiquidSums& sums = nodes.liquid[node];
          const GrainSums& grains = nodes.grains[node];
          if (grains.volume <= 0 || sums.mass <= 0) return;
          const Reaction& reaction = nodes.reactions[node];
          const double per_mass = 1 / static_cast<double>(sums.mass);
          by_grains += weight * nodes.units.acceleration * per_mass * as_vector(reaction.force);
          flux += weight * nodes.loading(node) *
                  (1 / static_cast<double>(grains.volume) * as_vector(grains.velocity) -
                   per_mass * as_vector(sums.velocity));
          if (sums.heat_capacity > 0)
            warming += weight * static_cast<double>(reaction.heat) / static_cast<double>(sums.heat_capacity);
        });
        store(states.acceleration, i, load(states.acceleration, i) + (by_grains - load(states.by_grains, i)));
        store(states.by_grains, i, by_grains);
        if (states.temperature.data() != nullptr) states.temperature(i) += warming;
        if (states.enthalpy.data() != nullptr) states.enthalpy(i) += heat_capacity * warming;
        if (!is_start) states.solid_fraction(i) = solid_fraction_at(nodes, load(states.position, i));
        store(states.mixture_drift, i, (1 - states.solid_fraction(i)) * nodes.units.velocity * flux);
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
  for (const Phase fluid : parameters.fluids())
    detail::gather_reaction(set.particles().range_of(fluid), {*this, with_heat}, nodes,
                            parameters.material(fluid).heat_capacity, is_start);
}

}  // namespace sluice::slurry
