#include "particle/models/grains/clumps.hpp"

#include <bit>

#include "core/memory/selection_kernels.hpp"
#include "core/memory/upload.hpp"
#include "particle/models/grains/kernel_views.hpp"
#include "particle/stepping/motion_watch.hpp"

namespace sluice::dem {

struct Clumps::Table {
  Clump* clumps;
  const int* members;
  const ClumpKind* kinds;
  const Vec3d* offsets;
  int owned_count;

  /// Calls `visit(record, offset)` for the spheres of a clump, or only for those that the rank owns.
  template <class Visit>
  SLUICE_INLINE void for_each_sphere(const Clump& clump, const TurnMatrix& turn, bool with_ghosts,
                                     const Visit& visit) const {
    const int first = kinds[clump.kind].first_sphere, count = kinds[clump.kind].sphere_count;
    for (int k = 0; k < count; ++k) {
      const int i = members[clump.first_member + k];
      if (i >= 0 && (with_ghosts || i < owned_count)) visit(i, clump.radius * (turn * offsets[first + k]));
    }
  }
};

namespace detail {

/// Finds records by their identifier, in a hashed table with linear probing. Those of a clump follow each other.
struct Directory {
  int* records;
  unsigned mask;
  const Label* labels;

  SLUICE_INLINE unsigned place_of(std::int64_t body, Identifier identifier) const {
    return static_cast<unsigned>(mix(0, body) + identifier) & mask;
  }

  SLUICE_INLINE void enter(int i) const {
    unsigned place = place_of(labels[i].body, labels[i].identifier);
    while (Kokkos::atomic_compare_exchange(records + place, -1, i) != -1) place = (place + 1) & mask;
  }

  /// The sphere of this number in the clump of record i, or -1.
  SLUICE_INLINE int sibling(int i, int number) const {
    const Identifier wanted = labels[i].first_of_clump() + number;
    unsigned place = place_of(labels[i].body, wanted);
    while (records[place] >= 0 && labels[records[place]].identifier != wanted) place = (place + 1) & mask;
    return records[place];
  }
};

/// The first sphere of a clump among those that the rank owns.
struct IsLeader {
  Directory directory;
  int owned_count;

  SLUICE_INLINE bool operator()(int i, int /*list*/) const {
    const Label label = directory.labels[i];
    if (!label.is_of_clump()) return false;
    for (int number = 0; label.first_of_clump() + number < label.identifier; ++number) {
      const int sibling = directory.sibling(i, number);
      if (sibling >= 0 && sibling < owned_count) return false;
    }
    return true;
  }
};

struct OpenStep {
  Clumps::Table table;
  Domain domain;
  VectorView position, velocity, spin;
  MotionWatch watch;
  double kick, time_step;

  SLUICE_INLINE void operator()(int number) const {
    Clump clump = table.clumps[number];
    ClumpMotion& motion = clump.motion;
    const rigid::Tensor& per_inertia = table.kinds[clump.kind].per_inertia;
    motion.kick(kick);
    motion.drift(per_inertia, time_step);
    ClumpMotion& kept = table.clumps[number].motion;
    kept.centre = motion.centre;
    kept.velocity = motion.velocity;
    kept.momentum = motion.momentum;
    kept.orientation = motion.orientation;

    const TurnMatrix turn(motion.orientation);
    const Vec3d own_spin = turn.apply(per_inertia, motion.momentum);
    const bool is_periodic = domain.periodic.x || domain.periodic.y || domain.periodic.z;
    table.for_each_sphere(clump, turn, false, [&](int i, const Vec3d& offset) {
      Vec3d x = motion.centre + offset;
      if (is_periodic) {
        const Vec3d last = load(position, i), jump = x - last;
        if (dot(jump, jump) > clump.radius * clump.radius) x = domain.image_next_to(last, x);
      }
      const Vec3d v = motion.velocity + cross(own_spin, offset);
      store(position, i, x);
      store(velocity, i, v);
      store(spin, i, own_spin);
      watch(i, x);
      watch.check_fluid(v, 1);
    });
  }
};

struct CloseStep {
  Clumps::Table table;
  ConstVectorView forces, moments;  ///< the second may be empty
  const double* heat_flows;         ///< or null
  VectorView velocity, acceleration, spin, spin_rate;
  ScalarView temperature;
  View<const Phase*> phase;
  PerPhase<double> step_per_capacity;
  Vec3d gravity;
  double damping, kick;

  SLUICE_INLINE void operator()(int number) const {
    Clump clump = table.clumps[number];
    ClumpMotion& motion = clump.motion;
    const TurnMatrix turn(motion.orientation);
    Load<double> sum;
    double heat_flow = 0;
    table.for_each_sphere(clump, turn, true, [&](int i, const Vec3d& offset) {
      sum.force += load(forces, i);
      sum.moment += cross(offset, load(forces, i));
      if (moments.data() != nullptr) sum.moment += load(moments, i);
      if (heat_flows != nullptr) heat_flow += heat_flows[i];
    });
    const double per_mass = 1 / clump.mass;
    motion.acceleration = gravity + per_mass * sum.force - damping * motion.velocity;
    motion.torque = per_mass / (clump.radius * clump.radius) * sum.moment;
    motion.kick(kick);
    ClumpMotion& kept = table.clumps[number].motion;
    kept.velocity = motion.velocity;
    kept.acceleration = motion.acceleration;
    kept.momentum = motion.momentum;
    kept.torque = motion.torque;

    const rigid::Tensor& per_inertia = table.kinds[clump.kind].per_inertia;
    const Vec3d own_spin = turn.apply(per_inertia, motion.momentum);
    const Vec3d rate = turn.apply(per_inertia, motion.torque - cross(own_spin, motion.momentum));
    table.for_each_sphere(clump, turn, false, [&](int i, const Vec3d& offset) {
      store(velocity, i, motion.velocity + cross(own_spin, offset));
      store(acceleration, i, motion.acceleration + cross(rate, offset) + cross(own_spin, cross(own_spin, offset)));
      store(spin, i, own_spin);
      if (spin_rate.data() != nullptr) store(spin_rate, i, rate);
      if (heat_flows != nullptr) temperature(i) += step_per_capacity[phase(i)] * per_mass * heat_flow;
    });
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

ClumpStates::ClumpStates(const States& states, ParticleContainer& particles, MemorySpace space)
    : first_sphere_(particles.get_ptr_to_state_writable(states.clump, space)),
      kind_(particles.get_ptr_to_state_writable(states.clump_kind, space)),
      mass_(particles.get_ptr_to_state_writable(states.clump_mass, space)),
      radius_(particles.get_ptr_to_state_writable(states.clump_radius, space)),
      centre_{particles.get_ptr_to_state_writable(states.clump_centre, space)},
      velocity_{particles.get_ptr_to_state_writable(states.clump_velocity, space)},
      acceleration_{particles.get_ptr_to_state_writable(states.clump_acceleration, space)},
      momentum_{particles.get_ptr_to_state_writable(states.clump_momentum, space)},
      torque_{particles.get_ptr_to_state_writable(states.clump_torque, space)},
      orientation_{particles.get_ptr_to_state_writable(states.clump_orientation, space)},
      orientation_w_(particles.get_ptr_to_state_writable(states.clump_orientation_w, space)) {}

void start_clumps(const Parameters& parameters, ParticleContainer& particles) {
  const ClumpStates states(parameters.states(), particles, MemorySpace::Host);
  const double *velocities = particles.get_ptr_to_state(State::velocity),
               *spins = particles.get_ptr_to_state(State::angular_velocity);
  for (int i = 0; i < particles.size(); ++i) {
    if (!parameters.clumped_phases()[particles.phases().read()[i]]) continue;
    Clump clump = states.get(i);
    clump.motion.velocity = load(velocities, i);
    clump.motion.momentum =
        TurnMatrix(clump.motion.orientation).apply(parameters.clump_templates()[clump.kind].inertia, load(spins, i));
    states.set_motion(i, clump.motion);
  }
}

Clumps::Clumps(const Parameters& parameters, Workspace& work) : parameters_(parameters), work_(work) {
  std::vector<ClumpKind> kinds;
  std::vector<Vec3d> offsets;
  for (const ClumpTemplate& own : parameters.clump_templates()) {
    const rigid::Tensor& inertia = own.inertia;
    kinds.push_back({inertia,
                     {{inertia.solve({1, 0, 0}), inertia.solve({0, 1, 0}), inertia.solve({0, 0, 1})}},
                     static_cast<int>(offsets.size()),
                     static_cast<int>(own.shape.spheres.size())});
    for (const Sphere& sphere : own.shape.spheres) offsets.push_back(sphere.centre);
  }
  upload(kinds_, kinds);
  upload(offsets_, offsets);
}

Clumps::Table Clumps::table(ParticleContainer& particles) const {
  return {clumps_.write(MemorySpace::Device), members_.read(MemorySpace::Device), kinds_.read(MemorySpace::Device),
          offsets_.read(MemorySpace::Device), particles.size()};
}

void Clumps::unpack(ParticleContainer& particles) {
  const TimedRegion timer("dem::clumps::table");
  by_identifier_.resize_for_overwrite(std::bit_ceil(2 * work_.labels.size() + 1));
  const detail::Directory directory{by_identifier_.overwrite(MemorySpace::Device),
                                    static_cast<unsigned>(by_identifier_.size()) - 1,
                                    work_.labels.read(MemorySpace::Device)};
  fill(by_identifier_, -1);
  for_each(
      "dem::clumps::enter", work_.labels.indices(), KOKKOS_LAMBDA(int i) {
        if (directory.labels[i].is_of_clump()) directory.enter(i);
      });
  const detail::IsLeader is_leader{directory, particles.size()};
  const int count = selection_.fill("dem::clumps::leaders", particles.size(), 1, is_leader, leaders_).back();

  clumps_.resize_for_overwrite(count);
  starts_.resize_for_overwrite(count);
  const ClumpStates states(parameters_.states(), particles, MemorySpace::Device);
  const auto clump = overwrite(clumps_);
  const auto start = overwrite(starts_);
  const auto leader = read(leaders_);
  const auto kind = read(kinds_);
  for_each(
      "dem::clumps::unpack", {0, count}, KOKKOS_LAMBDA(int k) {
        clump(k) = states.get(leader(k));
        start(k) = kind(clump(k).kind).sphere_count;
      });
  members_.resize_for_overwrite(exclusive_scan_with_total(starts_));
  const auto member = overwrite(members_);
  for_each(
      "dem::clumps::members", {0, count}, KOKKOS_LAMBDA(int k) {
        clump(k).first_member = start(k);
        for (int number = 0; number < kind(clump(k).kind).sphere_count; ++number)
          member(start(k) + number) = directory.sibling(leader(k), number);
      });
}

void Clumps::pack(ParticleContainer& particles) const {
  const TimedRegion timer("dem::clumps::table");
  const Table all = table(particles);
  const ClumpStates states(parameters_.states(), particles, MemorySpace::Device);
  for_each(
      "dem::clumps::pack", clumps_.indices(), KOKKOS_LAMBDA(int k) {
        const Clump clump = all.clumps[k];
        all.for_each_sphere(clump, TurnMatrix({}), false,
                            [&](int i, const Vec3d& /*offset*/) { states.set_motion(i, clump.motion); });
      });
}

void Clumps::kick_and_drift(ParticleContainer& particles, double kick, double time_step) {
  const TimedRegion timer("dem::clumps::open");
  for_each_receiver<Occupancy::Low>(
      "dem::clumps::open", clumps_.indices(),
      detail::OpenStep{table(particles), work_.housekeeping.domain(), write<State::position>(particles),
                       write<State::velocity>(particles), write<State::angular_velocity>(particles),
                       MotionWatch(work_.housekeeping, particles), kick, time_step});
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
  detail::CloseStep close{
      .table = table(particles),
      .forces = ConstVectorView(loads(State::force, forces_), work_.neighbours.record_count()),
      .moments = particles.stores(State::moment)
                     ? ConstVectorView(loads(State::moment, moments_), work_.neighbours.record_count())
                     : ConstVectorView(),
      .heat_flows = loads(parameters_.states().heat_flow, heat_flows_),
      .velocity = write<State::velocity>(particles),
      .acceleration = write<State::acceleration>(particles),
      .spin = write<State::angular_velocity>(particles),
      .spin_rate = write_if<State::angular_acceleration>(particles.stores(State::angular_acceleration), particles),
      .temperature = write_if<State::temperature>(parameters_.conducts(), particles),
      .phase = read(particles.phases()),
      .step_per_capacity = {},
      .gravity = stage.gravity,
      .damping = stage.damping,
      .kick = stage.body_kick};
  for (const Phase phase : parameters_.phases())
    close.step_per_capacity[phase] = stage.time_step / parameters_.material(phase).heat_capacity;
  for_each_receiver<Occupancy::Low>("dem::clumps::close", clumps_.indices(), close);
}

/// Each sphere gets the share of the clump's energy that it has of its mass.
void Clumps::add_kinetic_energy(ParticleContainer& particles, DualArray<double>& energies) const {
  const Table all = table(particles);
  const auto energy = write(energies);
  const auto mass = read<State::mass>(particles);
  const auto radius = read<State::radius>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto spin = read<State::angular_velocity>(particles);
  for_each(
      "dem::clumps::energy", clumps_.indices(), KOKKOS_LAMBDA(int k) {
        const Clump clump = all.clumps[k];
        const ClumpMotion& motion = clump.motion;
        all.for_each_sphere(clump, TurnMatrix({}), false, [&](int i, const Vec3d& /*offset*/) {
          const Vec3d v = load(velocity, i), own_spin = load(spin, i);
          const double of_clump =
              dot(motion.velocity, motion.velocity) + clump.radius * clump.radius * dot(own_spin, motion.momentum);
          energy(i) += mass(i) / 2 * (of_clump - dot(v, v) - 0.4 * radius(i) * radius(i) * dot(own_spin, own_spin));
        });
      });
}

/// The levers of a clump's contacts begin at its centre.
void Clumps::add_contact_stress(ParticleContainer& particles, DualArray<double>& sums) const {
  const Table all = table(particles);
  auto* sum = reinterpret_cast<ContactSums*>(sums.write(MemorySpace::Device));
  const auto force = read<State::force>(particles);
  const auto mass = read<State::mass>(particles);
  for_each(
      "dem::clumps::stress", clumps_.indices(), KOKKOS_LAMBDA(int k) {
        const Clump clump = all.clumps[k];
        all.for_each_sphere(clump, TurnMatrix(clump.motion.orientation), false, [&](int i, const Vec3d& offset) {
          sum[i].add(offset, load(force, i));
          sum[i].grains = mass(i) / clump.mass;
        });
      });
}

}  // namespace sluice::dem
