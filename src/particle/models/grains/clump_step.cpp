// The step of clumps. Each half has a kernel over the clumps, and then one over their spheres.

#include "particle/models/grains/clumps.hpp"
#include "particle/models/grains/kernel_views.hpp"
#include "particle/stepping/motion_watch.hpp"

namespace sluice::dem {
namespace detail {

struct MoveClump {
  ClumpTable table;
  double kick, time_step;

  SLUICE_INLINE void operator()(int number) const {
    Clump clump = table.get(number);
    clump.motion.kick(kick);
    clump.motion.drift(table.kinds[clump.kind].per_inertia, time_step);
    table.set_place(number, clump);
    table.set_velocities(number, clump);
  }
};

struct PlaceSphere {
  ClumpTable table;
  Domain domain;
  VectorView position;
  MotionWatch watch;

  SLUICE_INLINE void operator()(int i) const {
    const ClumpLink link = table.links[i];
    const Quad<double> centre = table.get(ClumpTable::CentreAndRadius, link.clump);
    Vec3d x = centre.xyz() + table.lever(link, centre.w);
    if (domain.periodic.x || domain.periodic.y || domain.periodic.z) {
      const Vec3d last = load(position, i), jump = x - last;
      if (dot(jump, jump) > centre.w * centre.w) x = domain.image_next_to(last, x);
    }
    store(position, i, x);
    watch(i, x);
  }
};

struct CloseClump {
  ClumpTable table;
  ConstVectorView forces, moments;  ///< the second may be empty
  const double* heat_flows;         ///< or null
  Vec3d gravity;
  double damping, kick;

  SLUICE_INLINE void operator()(int number) const {
    Clump clump = table.get(number);
    ClumpMotion& motion = clump.motion;
    const ClumpKind& kind = table.kinds[clump.kind];
    const TurnMatrix turn(motion.orientation);
    Load<double> sum;
    double heat_flow = 0;
    for (int k = 0, first = table.starts[number]; k < kind.sphere_count; ++k) {
      const int i = table.members[first + k];
      if (i < 0) continue;
      sum.force += load(forces, i);
      sum.moment += cross(clump.radius * (turn * table.offsets[kind.first_sphere + k]), load(forces, i));
      if (moments.data() != nullptr) sum.moment += load(moments, i);
      if (heat_flows != nullptr) heat_flow += heat_flows[i];
    }
    const double per_mass = 1 / clump.mass;
    motion.acceleration = gravity + per_mass * sum.force - damping * motion.velocity;
    motion.torque = per_mass / (clump.radius * clump.radius) * sum.moment;
    motion.kick(kick);
    table.set_loads(number, clump);
    const Vec3d spin = table.set_velocities(number, clump);
    table.set(ClumpTable::SpinRateAndHeating, number,
              turn.apply(kind.per_inertia, motion.torque - cross(spin, motion.momentum)), per_mass * heat_flow);
  }
};

struct CloseSphere {
  ClumpTable table;
  VectorView velocity, acceleration, spin, spin_rate;
  ScalarView temperature;
  View<const Phase*> phase;
  PerPhase<double> step_per_capacity;
  MotionWatch watch;

  SLUICE_INLINE void operator()(int i) const {
    const ClumpLink link = table.links[i];
    const ClumpTable::SphereMotion own = table.motion_of(link);
    const Quad<double> rate = table.get(ClumpTable::SpinRateAndHeating, link.clump);
    const Vec3d of_centre = table.get(ClumpTable::Acceleration, link.clump).xyz();
    store(velocity, i, own.velocity);
    store(acceleration, i, of_centre + cross(rate.xyz(), own.lever) + cross(own.spin, cross(own.spin, own.lever)));
    store(spin, i, own.spin);
    if (spin_rate.data() != nullptr) store(spin_rate, i, rate.xyz());
    if (temperature.data() != nullptr) temperature(i) += step_per_capacity[phase(i)] * rate.w;
    watch.check_fluid(own.velocity, 1);
  }
};

void copy_to_records(const DualArray<double>& state, int record_count, DualArray<double>& records) {
  records.resize_for_overwrite(record_count);
  const double* values = state.read(MemorySpace::Device);
  double* copies = records.overwrite(MemorySpace::Device);
  const int width = state.width();
  for_each(
      "dem::records::loads", state.indices(), KOKKOS_LAMBDA(int i) {
        for (long k = long{i} * width; k < (i + 1L) * width; ++k) copies[k] = values[k];
      });
}

}  // namespace detail

void Clumps::kick_and_drift(ParticleContainer& particles, double kick, double time_step) {
  const TimedRegion timer("dem::clumps::open");
  for_each_receiver<Occupancy::Fair>("dem::clumps::move", {0, count_}, detail::MoveClump{table(), kick, time_step});
  const detail::PlaceSphere place{table(), work_.housekeeping.domain(), write<State::position>(particles),
                                  MotionWatch(work_.housekeeping, particles)};
  for (const IndexRange range : spheres(particles)) for_each_receiver("dem::clumps::place", range, place);
}

void Clumps::share_loads(ParticleContainer& particles) {
  std::vector<DualBuffer*> records;
  for (const auto& [state, copies] : {std::pair(State::force, &forces_), std::pair(State::moment, &moments_),
                                      std::pair(parameters_.states().heat_flow, &heat_flows_)}) {
    if (!particles.stores(state)) continue;
    detail::copy_to_records(particles.array(state), work_.neighbours.record_count(), *copies);
    records.push_back(copies);
  }
  work_.neighbours.halo().start(parameters_.phases(), records);
  work_.neighbours.halo().finish();
}

void Clumps::close_step(ParticleContainer& particles, const ForceStage& stage) {
  if (mpi::size() > 1) share_loads(particles);
  const TimedRegion timer("dem::clumps::close");
  const auto loads = [&](State state, const DualArray<double>& copies) {
    return !particles.stores(state) ? nullptr
                                    : (mpi::size() > 1 ? copies : particles.array(state)).read(MemorySpace::Device);
  };
  const int record_count = work_.neighbours.record_count();
  for_each_receiver<Occupancy::Fair>(
      "dem::clumps::close", {0, count_},
      detail::CloseClump{.table = table(),
                         .forces = ConstVectorView(loads(State::force, forces_), record_count),
                         .moments = particles.stores(State::moment)
                                        ? ConstVectorView(loads(State::moment, moments_), record_count)
                                        : ConstVectorView(),
                         .heat_flows = loads(parameters_.states().heat_flow, heat_flows_),
                         .gravity = stage.gravity,
                         .damping = stage.damping,
                         .kick = stage.body_kick});

  detail::CloseSphere close{
      .table = table(),
      .velocity = write<State::velocity>(particles),
      .acceleration = write<State::acceleration>(particles),
      .spin = write<State::angular_velocity>(particles),
      .spin_rate = write_if<State::angular_acceleration>(particles.stores(State::angular_acceleration), particles),
      .temperature = write_if<State::temperature>(parameters_.conducts(), particles),
      .phase = read(particles.phases()),
      .step_per_capacity = {},
      .watch = MotionWatch(work_.housekeeping, particles)};
  for (const Phase phase : parameters_.phases())
    close.step_per_capacity[phase] = stage.time_step / parameters_.material(phase).heat_capacity;
  for (const IndexRange range : spheres(particles)) for_each_receiver("dem::clumps::follow", range, close);
}

}  // namespace sluice::dem
