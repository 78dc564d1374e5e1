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
  bool has_transport, has_flagged_particles;

  SLUICE_INLINE Vec3d projected(const Vec3d& v) const {
    return {free_axes.x ? v.x : 0, free_axes.y ? v.y : 0, free_axes.z ? v.z : 0};
  }

  SLUICE_INLINE void operator()(int i) const {
    if (has_flagged_particles && dirichlet_function(i) > 0) return;
    Vec3d v = projected(load(velocity, i) + kick * load(acceleration, i));
    store(velocity, i, v);
    // Otherwise the force stage assigns the acceleration, and it need not be cleared.
    if (has_flagged_particles) store(acceleration, i, {});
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

}  // namespace detail

Integrator::Integrator(const DynamicSettings& dynamic, const ConditionSettings& conditions, const Functions& functions,
                       const Vec3<bool>& free_axes)
    : dynamic_(dynamic),
      conditions_(conditions),
      free_axes_(free_axes),
      closing_kick_(dynamic.integrator == IntegratorType::SemiImplicitEuler ? 0 : dynamic.time_step / 2) {
  if (dynamic.gravity_ramp <= 0) return;
  const Function& ramp = functions.get(dynamic.gravity_ramp, 1, dynamic.origin.of("GRAVITY_RAMP_FUNCT"));
  if (ramp.depends_on_space()) dynamic.origin.fail("GRAVITY_RAMP_FUNCT", "expected a function of time alone");
  if (dynamic.gravity != Vec3d{}) gravity_ramp_ = &ramp;
}

void Integrator::kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping) const {
  const TimedRegion timer("stepping::kick_and_drift");
  for (const Phase phase : dynamic_.phases()) {
    if (!conditions_.integrates(phase)) continue;
    const bool has_transport = particles.carries(phase, State::transport_velocity);
    const bool has_flagged = conditions_.has_flagged_particles[phase];
    for_each("stepping::kick_and_drift", particles.range_of(phase),
             detail::KickAndDrift{write<State::position>(particles), write<State::velocity>(particles),
                                  write<State::acceleration>(particles),
                                  write_if<State::transport_velocity>(has_transport, particles),
                                  read_if<State::transport_acceleration>(has_transport, particles),
                                  read_if<State::dirichlet_function>(has_flagged, particles),
                                  read_if<State::density>(particles.carries(phase, State::density), particles),
                                  MotionWatch(housekeeping, particles), free_axes_, dynamic_.time_step - closing_kick_,
                                  dynamic_.time_step, has_transport, has_flagged});
  }
}

ForceStage Integrator::force_stage(double time) const {
  ForceStage stage;
  stage.time_step = dynamic_.time_step;
  stage.gravity = (gravity_ramp_ != nullptr ? gravity_ramp_->at(time).scalar({}).value : 1) * dynamic_.gravity;
  stage.damping = std::max(dynamic_.damping, 0.0);
  for (const Phase phase : all_phases) {
    const bool has_prescribed = conditions_.prescribes(phase) || conditions_.has_flagged_particles[phase];
    stage.keeps_acceleration[phase] = has_prescribed && dynamic_.gravity == Vec3d{};
    stage.kick[phase] = conditions_.integrates(phase) ? closing_kick_ : 0;
  }
  return stage;
}

ForceStage Integrator::force_stage_of_set_up() const {
  ForceStage stage = force_stage(0);
  stage.time_step = 0;
  stage.kick = {};
  for (const Phase phase : all_phases) stage.keeps_acceleration[phase] = dynamic_.gravity == Vec3d{};
  return stage;
}

void close_step_without_interaction(ParticleContainer& particles, const ForceStage& stage) {
  const TimedRegion timer("stepping::close");
  for (const Phase phase : all_phases) {
    if (!is_mobile(phase)) continue;
    const StepClosure close(particles, stage, phase);
    for_each("stepping::close", particles.range_of(phase), KOKKOS_LAMBDA(int i) { close(i, {}); });
  }
}

}  // namespace sluice
