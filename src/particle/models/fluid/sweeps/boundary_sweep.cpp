#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/models/fluid/sweeps/wall_recorder.hpp"
#include "particle/views.hpp"

namespace sluice::sph {
namespace detail {

/// Pressure and velocity of wall particles, extrapolated from the fluid (Adami, Hu & Adams 2012).
template <class R, class Kernel>
struct ExtrapolationSweep {
  using Real = R;
  template <class T>
  struct Sum {
    T weight, pressure, weight_of_pressure;
    Vec3<T> velocity;
  };
  struct Partner {
    Real cutoff;
  };

  Kernel kernel;
  const Quad<Real>* motion;
  ConstVectorView velocity, acceleration;
  ScalarView boundary_pressure;
  VectorView boundary_velocity;
  VectorView smoothed_acceleration;  ///< empty unless the wall is a free body
  double blend;
  Vec3d gravity;
  double length_unit, density_unit, lowest_pressure;
  bool weighs_fluids, is_weightless;
  WallRecorder<Real> record;  ///< no wall particle is a partner here, so their records may change
  PerPhase<Partner> partners{};

  SLUICE_INLINE Vec3d felt_acceleration(int i) const {
    if (smoothed_acceleration.data() == nullptr) return load(acceleration, i);
    return (1 - blend) * load(smoothed_acceleration, i) + blend * load(acceleration, i);
  }

  /// The gravity that the fluid feels in the frame of the wall.
  SLUICE_INLINE Vec3<Real> receiver(int i, Real /*w*/) const {
    if (is_weightless) return {};
    return convert<Real>(length_unit * (gravity - felt_acceleration(i)));
  }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Vec3<Real>& felt_gravity, const Partner& /*partner*/,
                         const AnyPair<T>& pair) const {
    const T weight = weight_of(pair, kernel);
    const Quad<T> fluid = pair.load(motion);
    sum.weight += weight;
    const T weight_of_pressure = weighs_fluids ? weight * pair.w : weight;
    if (weighs_fluids) sum.weight_of_pressure += weight_of_pressure;
    sum.pressure += weight_of_pressure * (fluid.w + dot(felt_gravity, pair.offset) * inverse(pair.w));
    sum.velocity += weight * fluid.xyz();
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const double weight = total(sum.weight);
    double pressure = 0;
    Vec3d mirrored;
    if (weight > 0) {
      const double weight_of_pressure = weighs_fluids ? total(sum.weight_of_pressure) : weight;
      pressure = at_least(density_unit * total(sum.pressure) / weight_of_pressure, lowest_pressure);
      mirrored = 2 * load(velocity, i) - (1 / weight) * total(sum.velocity);
    }
    if (smoothed_acceleration.data() != nullptr)
      store(smoothed_acceleration, i, weight > 0 ? felt_acceleration(i) : Vec3d{});
    boundary_pressure(i) = pressure;
    store(boundary_velocity, i, mirrored);
    record(i, pressure, mirrored);
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::extrapolate_to_wall(Phase wall, const Vec3d& gravity, Receiving receiving) const {
  with_kernel_of<Real>(parameters, wall, [&](auto kernel) {
    detail::ExtrapolationSweep<Real, decltype(kernel)> sweep{
        .kernel = kernel,
        .motion = records.motion.read(MemorySpace::Device),
        .velocity = read<State::velocity>(particles),
        .acceleration = read<State::acceleration>(particles),
        .boundary_pressure = write<State::boundary_pressure>(particles),
        .boundary_velocity = write<State::boundary_velocity>(particles),
        .smoothed_acceleration =
            write_if<State::boundary_acceleration>(particles.carries(wall, State::boundary_acceleration), particles),
        .blend = parameters.acceleration_blend(),
        .gravity = gravity,
        .length_unit = parameters.length_unit(),
        .density_unit = parameters.density_unit(),
        .lowest_pressure = parameters.settings().has_boundary_suction ? std::numeric_limits<double>::lowest() : 0,
        .weighs_fluids = parameters.weighs_fluids_at_walls(),
        .is_weightless = wall == Phase::pd && parameters.follows_4c(Switch::added_mass),
        .record = {records, parameters, parameters.driven().front()}};
    for (const Phase fluid : parameters.wet())
      sweep.partners[fluid].cutoff = static_cast<Real>(parameters.scaled_cutoff(wall, fluid));
    run_sweep("sph::boundary::extrapolate", records, wall, sweep, receiving);
  });
}

template void Sweeps<float>::extrapolate_to_wall(Phase, const Vec3d&, Receiving) const;
template void Sweeps<double>::extrapolate_to_wall(Phase, const Vec3d&, Receiving) const;

}  // namespace sluice::sph
