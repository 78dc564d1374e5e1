#include "particle/stepping/integrator.hpp"

#include "core/timers.hpp"
#include "particle/stepping/motion_watch.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice {
namespace detail {

struct KickAndDrift {
  VectorView position, velocity, acceleration, transport_velocity;
  ConstVectorView transport_acceleration;
  ConstScalarView dirichlet_function, density;
  MotionWatch watch;
  Vec3<bool> free_axes;
  double kick, time_step;
  bool has_transport, has_flagged_particles, clears_acceleration;

  SLUICE_INLINE Vec3d projected(const Vec3d& v) const {
    return {free_axes.x ? v.x : 0, free_axes.y ? v.y : 0, free_axes.z ? v.z : 0};
  }

  SLUICE_INLINE void operator()(int i) const {
    if (has_flagged_particles && dirichlet_function(i) != 0) return;
    Vec3d v = projected(load(velocity, i) + kick * load(acceleration, i));
    store(velocity, i, v);
    // Otherwise the force stage assigns the acceleration, and it need not be cleared.
    if (clears_acceleration) store(acceleration, i, {});
    if (has_transport) {
      v = projected(v + kick * load(transport_acceleration, i));
      store(transport_velocity, i, v);
    }
    const Vec3d x = load(position, i) + time_step * v;
    store(position, i, x);
    watch(i, x);
    watch.check_fluid(v, density.data() != nullptr ? density(i) : 1);
  }
};

void kick_spins(ParticleContainer& particles, Phase phase, double kick) {
  const auto spin = write<State::angular_velocity>(particles);
  const auto rate = read<State::angular_acceleration>(particles);
  for_each(
      "stepping::kick_spins", particles.range_of(phase),
      KOKKOS_LAMBDA(int i) { store(spin, i, load(spin, i) + kick * load(rate, i)); });
}

}  // namespace detail

Integrator::Integrator(const DynamicSettings& dynamic, const ConditionSettings& conditions, const Functions& functions,
                       const Vec3<bool>& free_axes, const PerPhase<bool>& is_clumped)
    : dynamic_(dynamic), conditions_(conditions), free_axes_(free_axes), is_clumped_(is_clumped) {
  if (dynamic.gravity_ramp <= 0) return;
  const Function& ramp = functions.get(dynamic.gravity_ramp, 1, dynamic.origin.of("GRAVITY_RAMP_FUNCT"));
  if (ramp.depends_on_space()) dynamic.origin.fail("GRAVITY_RAMP_FUNCT", "expected a function of time alone");
  if (dynamic.gravity != Vec3d{}) gravity_ramp_ = &ramp;
}

void Integrator::kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping, double time_step) const {
  const TimedRegion timer("stepping::kick_and_drift");
  const auto kind_of = [&](Phase phase) {
    return std::array{conditions_.integrates(phase) && !is_clumped_[phase],
                      particles.carries(phase, State::transport_velocity),
                      particles.carries(phase, State::dirichlet_function), particles.carries(phase, State::density),
                      adds_to_acceleration(phase)};
  };
  const std::vector<Phase> phases = dynamic_.phases();
  for (std::size_t k = 0, first = 0; k < phases.size(); ++k) {
    const Phase phase = phases[k];
    const auto [is_integrated, has_transport, has_flagged, has_density, adds] = kind_of(phase);
    if (is_integrated && particles.carries(phase, State::angular_velocity))
      detail::kick_spins(particles, phase, time_step - velocity_lag(time_step));
    // Phases that follow each other and are alike share a launch.
    if (k + 1 < phases.size() && kind_of(phases[k + 1]) == kind_of(phase)) continue;
    IndexRange range;
    for (; first <= k; ++first) {
      if (const IndexRange own = particles.range_of(phases[first]); !own.empty())
        range = {range.empty() ? own.begin : range.begin, own.end};
    }
    if (!is_integrated) continue;
    for_each(
        "stepping::kick_and_drift", range,
        detail::KickAndDrift{.position = write<State::position>(particles),
                             .velocity = write<State::velocity>(particles),
                             .acceleration = write<State::acceleration>(particles),
                             .transport_velocity = write_if<State::transport_velocity>(has_transport, particles),
                             .transport_acceleration = read_if<State::transport_acceleration>(has_transport, particles),
                             .dirichlet_function = read_if<State::dirichlet_function>(has_flagged, particles),
                             .density = read_if<State::density>(has_density, particles),
                             .watch = MotionWatch(housekeeping, particles),
                             .free_axes = free_axes_,
                             .kick = time_step - velocity_lag(time_step),
                             .time_step = time_step,
                             .has_transport = has_transport,
                             .has_flagged_particles = has_flagged,
                             .clears_acceleration = adds});
  }
}

/// The pressure on a peridynamic body goes by its acceleration of the step before, so that must stay.
bool Integrator::adds_to_acceleration(Phase phase) const {
  return phase != Phase::pd && (conditions_.prescribes(phase) || conditions_.has_flagged_particles[phase]);
}

Vec3d Integrator::gravity_at(double time) const {
  return (gravity_ramp_ != nullptr ? gravity_ramp_->at(time).scalar({}).value : 1) * dynamic_.gravity;
}

ForceStage Integrator::force_stage(double time, double time_step) const {
  ForceStage stage;
  stage.time = time;
  stage.time_step = time_step;
  stage.gravity = gravity_at(time);
  stage.damping = std::max(dynamic_.damping, 0.0);
  stage.body_kick = velocity_lag(time_step);
  for (const Phase phase : all_phases) {
    stage.keeps_acceleration[phase] = adds_to_acceleration(phase) && !feels_gravity(phase);
    stage.kick[phase] = conditions_.integrates(phase) ? velocity_lag(time_step) : 0;
  }
  return stage;
}

ForceStage Integrator::force_stage_of_set_up() const {
  ForceStage stage = force_stage(0, 0);
  for (const Phase phase : all_phases) stage.keeps_acceleration[phase] = !feels_gravity(phase);
  return stage;
}

Extremes find_extremes(const ParticleContainer& particles) {
  const TimedRegion timer("stepping::adapt");
  const auto phase = read(particles.phases());
  const auto velocity = read<State::velocity>(particles);
  const auto acceleration = read<State::acceleration>(particles);
  std::array<double, 2> squares = find_largest<2, double>(
      "stepping::extremes", {0, particles.size()}, KOKKOS_LAMBDA(int i, double* largest) {
        const Vec3d v = load(velocity, i), a = is_mobile(phase(i)) ? load(acceleration, i) : Vec3d{};
        largest[0] = at_least(largest[0], dot(v, v));
        largest[1] = at_least(largest[1], dot(a, a));
      });
  mpi::combine(std::span<double>(squares), mpi::Combine::Max);
  return {std::sqrt(std::max(squares[0], 0.0)), std::sqrt(std::max(squares[1], 0.0))};
}

void close_step_without_interaction(ParticleContainer& particles, const ForceStage& stage, Phase phase) {
  const TimedRegion timer("stepping::close");
  const StepClosure close(particles, stage, phase);
  for_each("stepping::close", particles.range_of(phase), KOKKOS_LAMBDA(int i) { close(i, {}); });
}

}  // namespace sluice
