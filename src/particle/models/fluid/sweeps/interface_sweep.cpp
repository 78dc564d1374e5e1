#include "particle/models/fluid/sweeps/thermal_laws.hpp"
#include "particle/models/fluid/sweeps/thermal_sweeps.hpp"
#include "particle/search/neighbour_loop.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

/// The forces of the continuum surface force (Brackbill, Kothe & Zemach 1992), once the curvature is known.
struct SurfaceForces {
  Tension tension;
  Ramp<double> capillary_ramp, marangoni_ramp;
  double factor;
  Vapour vapour;
  bool recoils;

  /// Per volume.
  SLUICE_FUNCTION Vec3d operator()(const Vec3d& colour, const Vec3d& normal, double curvature, double temperature,
                                   const Vec3d& temperature_gradient) const {
    double pressure = factor * capillary_ramp(temperature) * tension.value(temperature) * curvature;
    if (recoils) pressure += vapour.recoil_pressure(temperature);
    const double pull = factor * marangoni_ramp(temperature) * tension.derivative(temperature) * norm(colour);
    return pull * (temperature_gradient - dot(temperature_gradient, normal) * normal) - pressure * colour;
  }
};

/// What a neighbour adds to the gradient of the temperature. `gradient` is W'/r.
template <class Real, class T>
SLUICE_INLINE Vec3<T> temperature_slope(Real own, T other, T volume, T gradient, const Pair<T>& pair) {
  return (volume * (other - own) * gradient) * pair.offset;
}

template <class R>
struct TemperatureGradientSweep {
  using Real = R;
  static constexpr bool vanishes_on_itself = true;
  template <class T>
  struct Sum {
    Vec3<T> gradient;
  };
  struct Partner {
    Real cutoff;
  };
  struct Receiver {
    Real temperature, radius, narrowing;
  };

  AnyKernel<Real> kernel;
  Real usual_radius;
  const Quad<Real>*matter, *surface;
  double length_unit;
  VectorView temperature_gradient;
  PerPhase<Partner> partners{};

  SLUICE_INLINE Receiver receiver(int i, Real /*w*/) const {
    const Real radius = Matter<Real>(load_constant(matter + i)).radius;
    return {load_constant(surface + i).w, radius, usual_radius / radius};
  }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const Partner& /*partner*/, Pair<T> pair) const {
    const Matter<T> other(pair.load(matter));
    const T temperature = pair.load(surface).w;
    pair.is_neighbour = both(pair.is_neighbour, pair.distance_squared < square(at_most(other.radius, own.radius)));
    const T gradient = pair.masked(kernel.slope(pair.distance, own.narrowing) * pair.inverse_distance);
    sum.gradient += temperature_slope(own.temperature, temperature, other.volume, gradient, pair);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    store(temperature_gradient, i, 1 / length_unit * total(sum.gradient));
  }
};

template <class Real>
struct InterfacePartner {
  Real cutoff;
  Real normal_sign;  ///< 1 in the same fluid, -1 in the other, and 0 for any other phase
  bool is_solid;
  Real sound_speed;  ///< the mean of the pair
  Real stiffness, damping;
  Ramp<Real> barrier_ramp;
};

template <class R>
struct InterfaceSweep {
  using Real = R;
  static constexpr bool is_large = true;
  template <class T>
  struct Sum {
    Vec3<T> temperature_gradient, acceleration, normal;
    T divergence, weight, spread;
  };
  struct Receiver {
    Vec3<Real> normal, velocity;
    Real temperature, specific_volume, radius, narrowing, mass;
    Real viscosity, barrier_distance;
    bool is_at_interface;
  };

  AnyKernel<Real> kernel;
  Real usual_radius, smoothing_per_radius;
  const Quad<Real>*matter, *surface, *motion;
  Phase phase;
  double length_unit, density_unit;
  VectorView temperature_gradient;  ///< empty unless it is wanted
  ConstScalarView temperature;
  ConstVectorView colour_gradient, interface_normal;
  ScalarView curvature;
  SurfaceForces forces;
  LateAcceleration accelerate;
  Ramp<Real> curvature_ramp, viscosity_ramp;
  Real gas_side_viscosity = 0, solid_side_viscosity = 0, barrier_distance = 0, cold_widening = 0;
  /// Of a free surface, along which sums are fitted to the neighbours that there are. Zero between two fluids.
  int tangent_count = 0;
  Ramp<Real> own_barrier_ramp{};
  PerPhase<InterfacePartner<Real>> partners{};

  SLUICE_INLINE Receiver receiver(int i, Real specific_volume) const {
    const Matter<Real> own(load_constant(matter + i));
    const Quad<Real> face = load_constant(surface + i);
    const bool is_at_interface = dot(face.xyz(), face.xyz()) > 0;
    const Real area = gas_side_viscosity > 0 ? static_cast<Real>(length_unit * norm(load(colour_gradient, i))) : 0;
    return {.normal = face.xyz(),
            .velocity = load_constant(motion + i).xyz(),
            .temperature = face.w,
            .specific_volume = specific_volume,
            .radius = own.radius,
            .narrowing = usual_radius / own.radius,
            .mass = own.volume * own.density,
            .viscosity = gas_side_viscosity * smoothing_per_radius * own.radius * area +
                         solid_side_viscosity * viscosity_ramp(face.w),
            .barrier_distance = barrier_distance * (1 + cold_widening * own_barrier_ramp(face.w)),
            .is_at_interface = is_at_interface};
  }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Receiver& own, const InterfacePartner<Real>& partner, Pair<T> pair) const {
    const bool feels_forces =
        (own.viscosity > 0 || barrier_distance > 0) && (partner.is_solid || partner.normal_sign != 0);
    if (!feels_forces && !own.is_at_interface && temperature_gradient.data() == nullptr) return;
    const Matter<T> other(pair.load(matter));
    const Quad<T> face = pair.load(surface);
    pair.is_neighbour = both(pair.is_neighbour, pair.distance_squared < square(at_most(other.radius, own.radius)));
    const T gradient = pair.masked(kernel.slope(pair.distance, own.narrowing) * pair.inverse_distance);
    sum.temperature_gradient += temperature_slope(own.temperature, face.w, other.volume, gradient, pair);
    if (own.is_at_interface && tangent_count > 0) {
      const Vec3<T> along = pair.offset - dot(own.normal, pair.offset) * own.normal;
      const T moment = -other.volume * gradient * dot(along, along);
      sum.spread += moment;
      // A normal that points elsewhere belongs to the far side of a sheet, or to a gap between particles.
      const T share = only_where(dot(own.normal, face.xyz()) > Real{0.3}, partner.normal_sign * curvature_ramp(face.w));
      sum.normal += pair.masked(share * other.volume * kernel.value(pair.distance, own.narrowing)) * face.xyz();
      sum.divergence += share * other.volume * gradient * dot(own.normal - face.xyz(), along);
      sum.weight += share * moment;
    } else if (own.is_at_interface && partner.normal_sign != 0) {  // Morris (2000)
      const T volume = only_where(dot(face.xyz(), face.xyz()) > 0, curvature_ramp(face.w) * other.volume);
      sum.divergence += volume * gradient * dot(own.normal - partner.normal_sign * face.xyz(), pair.offset);
      sum.weight += pair.masked(volume * kernel.value(pair.distance, own.narrowing));
    }
    if (!feels_forces) return;
    const Vec3<T> velocity = pair.load(motion).xyz();
    T push{};
    if (own.viscosity > 0) push += viscous_push(own, partner, pair, other, velocity) * gradient;
    if (barrier_distance > 0)
      push += barrier_push(own, partner, pair, face.w, partner.is_solid ? face.xyz() : velocity);
    sum.acceleration += push * pair.offset;
  }

  /// Monaghan & Gingold (1983). A solid stands in for the receiver's fluid.
  template <class T>
  SLUICE_INLINE T viscous_push(const Receiver& own, const InterfacePartner<Real>& partner, const Pair<T>& pair,
                               const Matter<T>& other, const Vec3<T>& velocity) const {
    const T mass = partner.is_solid ? broadcast<T>(own.mass) : other.volume * other.density;
    const T h = smoothing_per_radius / 2 * (own.radius + (partner.is_solid ? broadcast<T>(own.radius) : other.radius));
    const T per_mean_density = 2 * own.specific_volume * pair.w * inverse(own.specific_volume + pair.w);
    return own.viscosity * partner.sound_speed * mass * h * per_mean_density *
           dot(own.velocity - velocity, pair.offset) * inverse(pair.distance_squared + Real{0.01} * h * h);
  }

  /// Fuchs, Praegla, Cyron, Wall & Meier (2022).
  template <class T>
  SLUICE_INLINE T barrier_push(const Receiver& own, const InterfacePartner<Real>& partner, const Pair<T>& pair,
                               T partner_temperature, const Vec3<T>& velocity) const {
    const T range = at_least(barrier_distance * (1 + cold_widening * partner.barrier_ramp(partner_temperature)),
                             own.barrier_distance);
    const T v_dot_r = dot(own.velocity - velocity, pair.offset) * pair.inverse_distance;
    return pair.masked(at_least(range - pair.distance, 0) * (partner.stiffness - partner.damping * v_dot_r) *
                       pair.inverse_distance / own.mass);
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    constexpr double few_neighbours = 0.05;
    const double fit = total(sum.spread) > few_neighbours ? tangent_count / total(sum.spread) : 1;
    const Vec3d slope = fit / length_unit * total(sum.temperature_gradient);
    if (temperature_gradient.data() != nullptr) store(temperature_gradient, i, slope);
    Vec3d acceleration = 1 / length_unit * total(sum.acceleration);
    const Vec3d normal = load(interface_normal, i);
    double bending = 0;
    Vec3d colour = load(colour_gradient, i);
    if (dot(normal, normal) > 0) {
      const Matter<Real> own(matter[i]);
      const double weight =
          curvature_ramp(surface[i].w) * own.volume * kernel.value(Real{0}, usual_radius / own.radius) +
          total(sum.weight);
      if (tangent_count > 0) {
        bending = -tangent_count * total(sum.divergence) / (length_unit * at_least(total(sum.weight), few_neighbours));
        // The particles that bear the tension lie about a fifth of their support below the surface.
        bending /= at_least(1 + 0.22 * length_unit * own.radius * bending / tangent_count, 0.5);
        const double most = tangent_count / (length_unit * own.radius);
        bending = at_most(at_least(bending, -most), most);
        // Along the surface the gradient points away from clusters, which a force against it would make grow.
        const Vec3d mean = unit_or_zero(total(sum.normal), 0);
        colour = at_least(dot(colour, mean), 0.0) * mean;
      } else if (weight > negligible * length_unit * own.radius) {
        bending = -total(sum.divergence) / (length_unit * weight);
      }
      acceleration += 1 / (density_unit * own.density) *
                      forces(colour, normal, bending, temperature.data() != nullptr ? temperature(i) : 0, slope);
    }
    curvature(i) = bending;
    if (dot(acceleration, acceleration) != 0) accelerate(i, phase, acceleration);
  }
};

template <class Real>
Ramp<Real> barrier_ramp_of(const RampSettings& ramps, Phase phase) {
  return ramps.barrier > 0 && phase != Phase::phase2 ? Ramp<Real>::down(ramps.melting_point, ramps.barrier)
                                                     : Ramp<Real>::zero();
}

template <class Real>
void set_stabilisers(InterfaceSweep<Real>& sweep, const Parameters& parameters) {
  const ThermalSettings& settings = parameters.settings().thermal;
  if (settings.has_interface_viscosity) {
    sweep.gas_side_viscosity = static_cast<Real>(settings.gas_side_viscosity);
    sweep.solid_side_viscosity = static_cast<Real>(settings.solid_side_viscosity);
  }
  if (!settings.barrier.is_on) return;
  sweep.barrier_distance = static_cast<Real>(settings.barrier.distance / parameters.length_unit());
  sweep.cold_widening = static_cast<Real>(settings.barrier.cold_widening);
  sweep.own_barrier_ramp = barrier_ramp_of<Real>(settings.ramps, sweep.phase);
}

template <class Real>
InterfacePartner<Real> interface_partner(const Parameters& parameters, Phase phase, Phase other) {
  const ThermalSettings& settings = parameters.settings().thermal;
  const BarrierSettings& barrier = settings.barrier;
  const bool has_gas = phase == Phase::phase2 || other == Phase::phase2;
  // The sum is an acceleration times the length unit, and is divided by a scaled mass.
  const double per_spring = square(parameters.length_unit()) * parameters.scaled_mass(phase) / parameters.mass(phase);
  const double sound_speed =
      (parameters.material(phase).sound_speed() + parameters.material(is_bulk(other) ? other : phase).sound_speed()) /
      2;
  return {.cutoff = static_cast<Real>(parameters.scaled_cutoff(phase, other)),
          .normal_sign = static_cast<Real>(!is_bulk(other)  ? 0
                                           : other == phase ? 1
                                                            : -1),
          .is_solid = !is_mobile(other),
          .sound_speed = static_cast<Real>(sound_speed),
          .stiffness = static_cast<Real>(per_spring * (has_gas ? barrier.gas_stiffness : barrier.heavy_stiffness)),
          .damping = static_cast<Real>(per_spring * (has_gas ? barrier.gas_damping : barrier.heavy_damping)),
          .barrier_ramp = barrier_ramp_of<Real>(settings.ramps, other)};
}

}  // namespace detail

template <class Real>
void ThermalSweeps<Real>::sum_temperature_gradient(Phase phase) const {
  const KernelShape shape = parameters.scaled_kernel(phase);
  detail::TemperatureGradientSweep<Real> sweep{.kernel = AnyKernel<Real>(shape),
                                               .usual_radius = static_cast<Real>(shape.radius),
                                               .matter = records.matter.read(MemorySpace::Device),
                                               .surface = records.surface.read(MemorySpace::Device),
                                               .length_unit = parameters.length_unit(),
                                               .temperature_gradient = write<State::temperature_gradient>(particles)};
  for (const Phase other : parameters.phases())
    sweep.partners[other].cutoff = static_cast<Real>(parameters.scaled_cutoff(phase, other));
  sum_over_neighbours("sph::thermal::gradient", records.neighbourhood, phase, sweep);
}

template <class Real>
void ThermalSweeps<Real>::sum_interface_forces(Phase phase, const ForceStage& stage, double tension_factor) const {
  const ThermalSettings& settings = parameters.settings().thermal;
  const RampSettings& ramps = settings.ramps;
  const KernelShape shape = parameters.scaled_kernel(phase);
  detail::InterfaceSweep<Real> sweep{.kernel = AnyKernel<Real>(shape),
                                     .usual_radius = static_cast<Real>(shape.radius),
                                     .smoothing_per_radius = static_cast<Real>(1 / support_of(shape.type)),
                                     .matter = records.matter.read(MemorySpace::Device),
                                     .surface = records.surface.read(MemorySpace::Device),
                                     .motion = records.motion.read(MemorySpace::Device),
                                     .phase = phase,
                                     .length_unit = parameters.length_unit(),
                                     .density_unit = parameters.density_unit(),
                                     .temperature_gradient = write_if<State::temperature_gradient>(
                                         particles.carries(phase, State::temperature_gradient), particles),
                                     .temperature = read_if<State::temperature>(settings.has_temperature, particles),
                                     .colour_gradient = read<State::colour_gradient>(particles),
                                     .interface_normal = read<State::interface_normal>(particles),
                                     .curvature = write<State::curvature>(particles),
                                     .forces = {Tension(settings, parameters.follows_4c(Switch::marangoni_sign)),
                                                Ramp<double>::up(ramps.melting_point, ramps.tension),
                                                Ramp<double>::up(ramps.melting_point, ramps.marangoni),
                                                tension_factor,
                                                {parameters.vapour()},
                                                settings.vapour.recoils && phase == Phase::phase1},
                                     .accelerate = LateAcceleration(particles, stage),
                                     .curvature_ramp = Ramp<Real>::up(ramps.melting_point, ramps.curvature),
                                     .viscosity_ramp = Ramp<Real>::down(ramps.melting_point, ramps.viscosity)};
  if (parameters.has_free_interface()) sweep.tangent_count = shape.dimension - 1;
  detail::set_stabilisers(sweep, parameters);
  for (const Phase other : parameters.phases())
    sweep.partners[other] = detail::interface_partner<Real>(parameters, phase, other);
  sum_over_neighbours("sph::thermal::interface", records.neighbourhood, phase, sweep);
}

template void ThermalSweeps<float>::sum_temperature_gradient(Phase) const;
template void ThermalSweeps<double>::sum_temperature_gradient(Phase) const;
template void ThermalSweeps<float>::sum_interface_forces(Phase, const ForceStage&, double) const;
template void ThermalSweeps<double>::sum_interface_forces(Phase, const ForceStage&, double) const;

}  // namespace sluice::sph
