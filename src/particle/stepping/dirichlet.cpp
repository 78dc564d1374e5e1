#include "particle/stepping/dirichlet.hpp"

#include "core/timers.hpp"
#include "particle/stepping/motion_watch.hpp"

namespace sluice {
namespace detail {

/// Finds the particles that a condition governs and evaluates it for them.
class Prescription {
 public:
  Prescription(const DirichletCondition& condition, const ParticleContainer& particles, double time)
      : function_(condition.displacement != nullptr ? condition.displacement->at(time, MemorySpace::Device)
                                                    : FunctionAtTime{}),
        pose_(condition.displacement != nullptr ? RigidPose{} : condition.rigid_motion->at(time)),
        reference_(read<State::reference_position>(particles)),
        has_flags_(particles.carries(condition.phase, State::dirichlet_function)),
        flags_(read_if<State::dirichlet_function>(has_flags_, particles)),
        flag_(condition.flag) {}

  SLUICE_INLINE bool governs(int i) const { return !has_flags_ || flags_(i) == flag_; }
  SLUICE_INLINE Vec3d spin() const { return pose_.spin * pose_.rotation.axis; }
  SLUICE_INLINE Vec3d reference(int i) const { return load(reference_, i); }
  SLUICE_INLINE Vec3<Jet> displacement(int i) const {
    return function_.code != nullptr ? function_.vector(reference(i)) : pose_.displacement(reference(i));
  }

  /// Half the curl of the function's velocity, from how three edges of this length move.
  SLUICE_FUNCTION Vec3d spin_of_function(int i, double length) const {
    const Vec3<Jet> here = displacement(i);
    Vec3d edges[3], rates[3];
    for (int k = 0; k < 3; ++k) {
      edges[k][k] = length;
      const Vec3<Jet> there = function_.vector(reference(i) + edges[k]);
      for (int axis = 0; axis < 3; ++axis) {
        edges[k][axis] += there[axis].value - here[axis].value;
        rates[k][axis] = there[axis].first - here[axis].first;
      }
    }
    Vec3d curl;
    for (int k = 0; k < 3; ++k) curl += cross(cross(edges[(k + 1) % 3], edges[(k + 2) % 3]), rates[k]);
    const double volume = dot(edges[0], cross(edges[1], edges[2]));
    return volume > 0 ? 0.5 / volume * curl : Vec3d{};
  }

 private:
  FunctionAtTime function_;
  RigidPose pose_;
  ConstVectorView reference_;
  bool has_flags_;
  ConstScalarView flags_;
  double flag_;
};

struct SetPosition {
  Prescription prescription;
  Domain domain;
  VectorView position, acceleration;
  MotionWatch watch;

  SLUICE_INLINE void operator()(int i) const {
    const Vec3<Jet> u = prescription.displacement(i);
    Vec3d x = prescription.reference(i);
    for (int axis = 0; axis < 3; ++axis) {
      x[axis] += domain.periodic[axis] ? std::fmod(u[axis].value, domain.length[axis]) : u[axis].value;
      acceleration(i, axis) = u[axis].second;
    }
    store(position, i, domain.image_next_to(load(position, i), x));
    watch(i, load(position, i));
  }
};

class SetVelocity {
 public:
  SetVelocity(const DirichletCondition& condition, ParticleContainer& particles, double time, bool with_acceleration)
      : prescription_(condition, particles, time),
        velocity_(write<State::velocity>(particles)),
        transport_velocity_(write_if<State::transport_velocity>(
            particles.carries(condition.phase, State::transport_velocity), particles)),
        acceleration_(write_if<State::acceleration>(with_acceleration, particles)) {
    const bool by_function = condition.displacement != nullptr;
    const bool turns =
        (!by_function || (condition.spins_with_function && condition.displacement->depends_on_space())) &&
        particles.carries(condition.phase, State::angular_velocity);
    radius_ = read_if<State::radius>(turns && by_function, particles);
    spin_ = write_if<State::angular_velocity>(turns, particles);
  }

  SLUICE_INLINE bool governs(int i) const { return prescription_.governs(i); }

  SLUICE_INLINE void operator()(int i) const {
    const Vec3<Jet> u = prescription_.displacement(i);
    for (int axis = 0; axis < 3; ++axis) {
      velocity_(i, axis) = u[axis].first;
      if (transport_velocity_.data() != nullptr) transport_velocity_(i, axis) = u[axis].first;
      if (acceleration_.data() != nullptr) acceleration_(i, axis) = u[axis].second;
    }
    if (spin_.data() == nullptr) return;
    store(spin_, i,
          radius_.data() != nullptr ? prescription_.spin_of_function(i, 1e-5 * radius_(i)) : prescription_.spin());
  }

 private:
  Prescription prescription_;
  VectorView velocity_, transport_velocity_, acceleration_, spin_;
  ConstScalarView radius_;
};

}  // namespace detail

void DirichletConditions::move(ParticleContainer& particles, Housekeeping& housekeeping, double time,
                               double velocity_lag) const {
  for (const DirichletCondition& condition : conditions_) {
    const TimedRegion timer("stepping::dirichlet");
    const detail::SetPosition set_position{{condition, particles, time},
                                           housekeeping.domain(),
                                           write<State::position>(particles),
                                           write<State::acceleration>(particles),
                                           {housekeeping, particles}};
    const detail::SetVelocity set_velocity(condition, particles, time - velocity_lag, false);
    for_each(
        "stepping::dirichlet::move", particles.range_of(condition.phase), KOKKOS_LAMBDA(int i) {
          if (!set_velocity.governs(i)) return;
          set_position(i);
          set_velocity(i);
        });
  }
}

void DirichletConditions::restore(ParticleContainer& particles, double time, bool with_acceleration) const {
  for (const DirichletCondition& condition : conditions_) {
    const TimedRegion timer("stepping::dirichlet");
    const detail::SetVelocity set_velocity(condition, particles, time, with_acceleration);
    for_each(
        "stepping::dirichlet::velocity", particles.range_of(condition.phase), KOKKOS_LAMBDA(int i) {
          if (set_velocity.governs(i)) set_velocity(i);
        });
  }
}

}  // namespace sluice
