#include "core/exact_sum_kernels.hpp"
#include "core/loops.hpp"
#include "particle/models/slurry/immersion.hpp"
#include "particle/models/slurry/laws.hpp"
#include "particle/models/slurry/sides.hpp"
#include "particle/quantity.hpp"
#include "particle/views.hpp"

namespace sluice::slurry {
namespace detail {

/// How deep a grain lies under a free surface follows from how much less is filled at it than a little below. A wall
/// beside it takes the same from both.
SLUICE_INLINE double wet_share_at(const Nodes& nodes, const Vec3d& point, const Vec3d& down) {
  const auto filled = [&](const Vec3d& x) {
    double sum = 0;
    nodes.grid.for_each_corner(
        x, [&](int node, double weight) { sum += weight * static_cast<double>(nodes.liquid[node].filled_volume); });
    return sum;
  };
  constexpr double dry = 0.15, wet = 0.85;
  const double here = filled(point);
  if (here <= 0) return 0;
  return dot(down, down) == 0 ? 1 : at_most(at_least((here / filled(point + down) - dry) / (wet - dry), 0.0), 1.0);
}

SLUICE_INLINE double volume_of(double radius) { return 4 * std::numbers::pi / 3 * radius * radius * radius; }

void deposit_grains(const ParticleContainer& particles, Phase phase, const Nodes& nodes, const Vec3d& down,
                    double* wet_volumes) {
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const QuantityReader radius(particles, phase, {State::radius});
  for_each(
      "slurry::grains::deposit", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
        const double volume = wet_volumes[i] = wet_share_at(nodes, load(position, i), down) * volume_of(radius(i));
        if (volume == 0) return;
        nodes.grid.for_each_corner(load(position, i), [&](int node, double weight) {
          const double share = weight * volume / nodes.units.volume;
          add_atomically(nodes.grains[node].volume, quantised(share));
          for (int axis = 0; axis < 3; ++axis)
            add_atomically(nodes.grains[node].velocity[axis],
                           quantised(share * velocity(i, axis) / nodes.units.velocity));
        });
      });
}

/// The drag is steep in it, so a full cell goes by its own volume, which is exact. One at a wall or a surface goes by
/// what is in it.
SLUICE_INLINE double porosity_at(const Nodes& nodes, int node) {
  constexpr double cut = 0.8, full = 0.9;
  const double per_cell =
      quantum * nodes.units.volume * nodes.grid.per_cell.x * nodes.grid.per_cell.y * nodes.grid.per_cell.z;
  const double solid = per_cell * static_cast<double>(nodes.grains[node].volume),
               filled = solid + per_cell * static_cast<double>(nodes.liquid[node].volume);
  const double open = filled + (1 - filled) * at_most(at_least((filled - cut) / (full - cut), 0.0), 1.0);
  return at_least(1 - solid / open, 1 / (1 + Nodes::highest_loading));
}

/// The liquid around a grain.
struct Surrounding {
  double share = 0, loading = 0, porosity = 0, density = 0, shear = 0;
  double temperature = 0, heat_capacity = 0, conductivity = 0;
  Vec3d velocity;
};

struct AsDeposited {
  SLUICE_INLINE double operator()(double viscosity, double /*own_rate*/) const { return viscosity; }
};

template <class Law>
struct AtShearOfGrain {
  Law law;
  double slowest;

  SLUICE_INLINE double operator()(double rate, double own_rate) const {
    return law.viscosity({std::sqrt(rate * rate + own_rate * own_rate), slowest});
  }
};

struct GrainSide {
  Nodes nodes;
  const double* wet_volumes;
  ConstVectorView position, velocity;
  QuantityReader mass, radius;
  VectorView acceleration, by_liquid, expected_slip;
  ScalarView temperature;  ///< empty without heat
  double heat_capacity;
  Vec3d lift;  ///< per mass of the displaced liquid, from a pressure that the liquid leaves out
  bool moves;
  double next_step, last_step;
};

template <class Viscosity>
struct ExchangeWithLiquid : GrainSide {
  Viscosity viscosity;

  SLUICE_INLINE Surrounding around(int i) const {
    const Units& units = nodes.units;
    Surrounding sum;
    nodes.grid.for_each_corner(load(position, i), [&](int node, double weight) {
      const double share = weight * nodes.wet_share(node);
      if (share == 0) return;
      const LiquidSums& own = nodes.liquid[node];
      const double per_mass = share / static_cast<double>(own.mass);
      sum.share += share;
      sum.loading += share * nodes.loading(node);
      sum.porosity += share * porosity_at(nodes, node);
      sum.density += share * static_cast<double>(own.mass) / static_cast<double>(own.volume);
      sum.shear += per_mass * static_cast<double>(own.shear);
      sum.velocity += per_mass * as_vector(own.velocity);
      if (own.heat_capacity <= 0) return;
      sum.temperature += share * static_cast<double>(own.heat) / static_cast<double>(own.heat_capacity);
      sum.heat_capacity += per_mass * static_cast<double>(own.heat_capacity);
      sum.conductivity += per_mass * static_cast<double>(own.conductivity);
    });
    const double f = sum.share > 0 ? 1 / sum.share : 0;
    return {sum.share,
            f * sum.loading,
            f * sum.porosity,
            f * sum.density * units.mass / units.volume,
            f * sum.shear * units.shear,
            f * sum.temperature * Units::temperature,
            f * sum.heat_capacity * units.heat_capacity,
            f * sum.conductivity * units.conductivity,
            f * units.velocity * sum.velocity};
  }

  SLUICE_INLINE void operator()(int i) const {
    const Surrounding liquid = wet_volumes[i] > 0 ? around(i) : Surrounding{};
    Vec3d force, slip;
    if (liquid.share > 0) {
      const double volume = volume_of(radius(i)), wet = liquid.share * wet_volumes[i] / volume,
                   diameter = 2 * radius(i);
      slip = liquid.velocity - load(velocity, i);
      const Immersed grain{diameter, liquid.porosity, liquid.density, viscosity(liquid.shear, norm(slip) / diameter),
                           norm(slip)};
      // Both are implicit, with the liquid that is the grain's share. The slip goes on changing as other forces made
      // it.
      const double per_liquid = liquid.loading / (liquid.density * wet * volume);
      const double mobility = next_step * ((moves ? 1 / mass(i) : 0) + per_liquid);
      const Vec3d drag =
          1 / (1 / (wet * grain.drag()) + mobility) * (last_step > 0 ? 2 * slip - load(expected_slip, i) : slip);
      slip = slip - mobility * drag;
      double heat = 0;
      if (temperature.data() != nullptr && last_step > 0 && liquid.conductivity > 0) {
        heat = (liquid.temperature - temperature(i)) /
               (1 / (last_step * wet * grain.conductance(liquid.conductivity, liquid.heat_capacity)) +
                1 / (mass(i) * heat_capacity) + per_liquid / liquid.heat_capacity);
      }
      force = react(i, liquid.share, drag, heat) + liquid.density * wet_volumes[i] * lift;
    }
    const Vec3d gained = 1 / mass(i) * force;
    if (moves) store(acceleration, i, load(acceleration, i) + (gained - load(by_liquid, i)));
    store(by_liquid, i, gained);
    store(expected_slip, i, slip);
  }

  /// Takes the drag, the force of the liquid's stress and the heat from the nodes, and returns the force.
  SLUICE_INLINE Vec3d react(int i, double whole_share, const Vec3d& drag, double heat) const {
    const Units& units = nodes.units;
    const double force_unit = units.mass * units.acceleration, heat_unit = units.mass * units.heat_capacity;
    Reaction taken{};
    nodes.grid.for_each_corner(load(position, i), [&](int node, double weight) {
      const double share = weight * nodes.wet_share(node);
      if (share == 0) return;
      const LiquidSums& own = nodes.liquid[node];
      const Vec3d force =
          share / (whole_share * force_unit) * drag +
          share * wet_volumes[i] / (units.volume * static_cast<double>(own.volume)) * as_vector(own.acceleration);
      const auto take = [](std::int64_t& of_grain, std::int64_t& of_node, double term) {
        of_grain += quantised(term);
        add_atomically(of_node, -quantised(term));
      };
      for (int axis = 0; axis < 3; ++axis) take(taken.force[axis], nodes.reactions[node].force[axis], force[axis]);
      if (heat != 0 && own.heat_capacity > 0)
        take(taken.heat, nodes.reactions[node].heat, share * heat / (whole_share * heat_unit));
    });
    if (taken.heat != 0)
      temperature(i) += quantum * heat_unit * static_cast<double>(taken.heat) / (mass(i) * heat_capacity);
    return quantum * force_unit * as_vector(taken.force);
  }
};

}  // namespace detail

void Grains::deposit(const Nodes& nodes) const {
  const Vec3d gravity = set.gravity();
  const bool has_surface = liquid.parameters.flow().value().has_free_surface && gravity != Vec3d{};
  const Vec3d down = has_surface ? 1.5 / nodes.grid.per_cell.z * unit_vector(gravity) : Vec3d{};
  wet_volumes.resize_for_overwrite(set.particles().size());
  double* volumes = wet_volumes.overwrite(MemorySpace::Device);
  for (const Phase phase : set.input().dynamic.phases()) {
    if (is_bulk(phase)) detail::deposit_grains(set.particles(), phase, nodes, down, volumes);
  }
}

void Grains::exchange(const Nodes& nodes, bool with_heat, double next_step, double last_step) const {
  ParticleContainer& particles = set.particles();
  const GrainStates states(*set.input().states);
  for (const Phase phase : set.input().dynamic.phases()) {
    if (!is_bulk(phase)) continue;
    const detail::GrainSide side{.nodes = nodes,
                                 .wet_volumes = wet_volumes.read(MemorySpace::Device),
                                 .position = read<State::position>(particles),
                                 .velocity = read<State::velocity>(particles),
                                 .mass = QuantityReader(particles, phase, {State::mass}),
                                 .radius = QuantityReader(particles, phase, {State::radius}),
                                 .acceleration = write<State::acceleration>(particles),
                                 .by_liquid = write_vectors(particles, states.by_liquid),
                                 .expected_slip = write_vectors(particles, states.expected_slip),
                                 .temperature = write_if<State::temperature>(with_heat, particles),
                                 .heat_capacity = set.models().properties().heat_capacities[phase],
                                 .lift = liquid.gravity() - set.gravity(),
                                 .moves = set.input().conditions.integrates(phase),
                                 .next_step = next_step,
                                 .last_step = last_step};
    const auto run = [&]<class Viscosity>(const Viscosity& viscosity) {
      for_each("slurry::grains::exchange", particles.range_of(phase),
               detail::ExchangeWithLiquid<Viscosity>{side, viscosity});
    };
    if (const rheology::Rheology* own = liquid.law()) {
      std::visit(
          [&]<class Law>(const Law& law) { run(detail::AtShearOfGrain<Law>{law, 1 / own->regularisation_time}); },
          own->law.value());
    } else {
      run(detail::AsDeposited{});
    }
  }
}

}  // namespace sluice::slurry
