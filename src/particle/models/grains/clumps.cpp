#include "particle/models/grains/clumps.hpp"

#include <bit>

#include "core/memory/selection_kernels.hpp"
#include "core/memory/upload.hpp"
#include "particle/models/grains/kernel_views.hpp"

namespace sluice::dem {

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

ClumpTable Clumps::table() const {
  return {records_.write(MemorySpace::Device), count_,
          members_.read(MemorySpace::Device),  starts_.read(MemorySpace::Device),
          links_.read(MemorySpace::Device),    kinds_.read(MemorySpace::Device),
          offsets_.read(MemorySpace::Device)};
}

std::vector<IndexRange> Clumps::spheres(const ParticleContainer& particles) const {
  std::vector<IndexRange> ranges;
  for (const Phase phase : parameters_.phases()) {
    if (parameters_.clumped_phases()[phase]) ranges.push_back(particles.range_of(phase));
  }
  return ranges;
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
  count_ = selection_.fill("dem::clumps::leaders", particles.size(), 1, is_leader, leaders_).back();

  starts_.resize_for_overwrite(count_);
  const auto start = overwrite(starts_);
  const auto leader = read(leaders_);
  const auto kind = read(kinds_);
  const auto kind_of = read_scalars(particles, parameters_.states().clump_kind);
  for_each(
      "dem::clumps::count", {0, count_},
      KOKKOS_LAMBDA(int k) { start(k) = kind(static_cast<int>(kind_of(leader(k)))).sphere_count; });
  members_.resize_for_overwrite(exclusive_scan_with_total(starts_));
  links_.resize_for_overwrite(particles.size());
  records_.resize_for_overwrite(std::size_t{ClumpTable::ColumnCount} * count_);
  records_.overwrite(MemorySpace::Device);
  const auto member = overwrite(members_);
  const auto link = overwrite(links_);
  const ClumpTable all = table();
  const ClumpStates states(parameters_.states(), particles, MemorySpace::Device);
  const int owned_count = particles.size();
  for_each(
      "dem::clumps::unpack", {0, count_}, KOKKOS_LAMBDA(int k) {
        const Clump clump = states.get(leader(k));
        all.set_place(k, clump);
        all.set_velocities(k, clump);
        all.set_loads(k, clump);
        for (int number = 0; number < kind(clump.kind).sphere_count; ++number) {
          const int i = directory.sibling(leader(k), number);
          member(all.starts[k] + number) = i;
          if (i >= 0 && i < owned_count) link(i) = {k, kind(clump.kind).first_sphere + number};
        }
      });
}

void Clumps::pack(ParticleContainer& particles) const {
  if (count_ == 0) return;
  const TimedRegion timer("dem::clumps::table");
  const ClumpTable all = table();
  const ClumpStates states(parameters_.states(), particles, MemorySpace::Device);
  for (const IndexRange range : spheres(particles)) {
    for_each(
        "dem::clumps::pack", range, KOKKOS_LAMBDA(int i) { states.set_motion(i, all.get(all.links[i].clump).motion); });
  }
}

/// Each sphere gets the share of the clump's energy that it has of its mass.
void Clumps::add_kinetic_energy(ParticleContainer& particles, DualArray<double>& energies) const {
  const ClumpTable all = table();
  const auto energy = write(energies);
  const auto mass = read<State::mass>(particles);
  const auto radius = read<State::radius>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto spin = read<State::angular_velocity>(particles);
  for (const IndexRange range : spheres(particles)) {
    for_each(
        "dem::clumps::energy", range, KOKKOS_LAMBDA(int i) {
          const Clump clump = all.get(all.links[i].clump);
          const Vec3d v = load(velocity, i), own_spin = load(spin, i);
          const double of_clump = dot(clump.motion.velocity, clump.motion.velocity) +
                                  clump.radius * clump.radius * dot(own_spin, clump.motion.momentum);
          energy(i) += mass(i) / 2 * (of_clump - dot(v, v) - 0.4 * radius(i) * radius(i) * dot(own_spin, own_spin));
        });
  }
}

/// The levers of a clump's contacts begin at its centre.
void Clumps::add_contact_stress(ParticleContainer& particles, DualArray<double>& sums) const {
  const ClumpTable all = table();
  auto* sum = reinterpret_cast<ContactSums*>(sums.write(MemorySpace::Device));
  const auto force = read<State::force>(particles);
  const auto mass = read<State::mass>(particles);
  for (const IndexRange range : spheres(particles)) {
    for_each(
        "dem::clumps::stress", range, KOKKOS_LAMBDA(int i) {
          const ClumpTable::SphereMotion sphere = all.motion_of(all.links[i]);
          sum[i].add(sphere.lever, load(force, i));
          sum[i].grains = mass(i) / sphere.clump_mass;
        });
  }
}

}  // namespace sluice::dem
