#include "particle/models/grains/faults.hpp"
#include "particle/models/grains/kernel_views.hpp"
#include "particle/search/pair_list_building.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::dem {
namespace detail {

struct MayInteract {
  RecordView records;
  double widest_gap;

  SLUICE_INLINE bool operator()(int i, int j) const {
    const Quad<double> own = records.sphere(i), other = records.sphere(j);
    const Vec3d offset = records.offset(own, other);
    const double farthest = own.w + other.w + widest_gap;
    const std::int64_t body = records.labels[i].body;
    return dot(offset, offset) < farthest * farthest && (body < 0 || body != records.labels[j].body);
  }
};

/// The place of a grain's material in MATERIALS, if the law needs it.
struct MaterialOf {
  PerPhase<int> of_phases;
  View<const int*> of_parts;
  View<const double*> part;

  explicit MaterialOf(const Sweeps& sweeps)
      : of_parts(read(sweeps.work.materials_of_parts)),
        part(read_if<State::part>(of_parts.size() > 0, sweeps.particles)) {
    const MaterialPairs* pairs = sweeps.parameters.material_pairs();
    for (const Phase phase : sweeps.parameters.phases())
      of_phases[phase] = pairs != nullptr ? pairs->place_of(phase) : 0;
  }

  SLUICE_INLINE double operator()(int i, Phase phase) const {
    const auto number = part.data() != nullptr ? static_cast<std::size_t>(part(i)) : 0;
    return number < of_parts.size() && of_parts(number) >= 0 ? of_parts(number) : of_phases[phase];
  }
};

std::vector<DualBuffer*> records_in_use(const Sweeps& sweeps) {
  Workspace& work = sweeps.work;
  if (sweeps.parameters.settings().rotates()) return {&work.spheres, &work.motions, &work.spins};
  return {&work.spheres, &work.motions};
}

void record_labels(const Sweeps& sweeps) {
  const ParticleContainer& particles = sweeps.particles;
  sweeps.work.labels.resize_for_overwrite(sweeps.work.neighbours.record_count());
  const auto label = overwrite(sweeps.work.labels);
  const auto identifier = read(particles.identifiers());
  const auto phase = read(particles.phases());
  const auto body = read_if<State::body_index>(particles.stores(State::body_index), particles);
  const PerPhase<bool> is_clumped = sweeps.parameters.clumped_phases();
  const auto clump =
      sweeps.parameters.has_clumps() ? read_scalars(particles, sweeps.parameters.states().clump) : ConstScalarView();
  for_each(
      "dem::records::labels", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const bool is_of_body = body.data() != nullptr && phase(i) == Phase::rigid;
        label(i) = {identifier(i), static_cast<std::int64_t>(is_clumped[phase(i)] ? 2 * clump(i) + 1
                                                             : is_of_body         ? 2 * body(i)
                                                                                  : -2)};
      });
}

void copy_identifiers(Workspace& work) {
  work.identifiers.resize_for_overwrite(work.labels.size());
  const auto label = read(work.labels);
  const auto identifier = overwrite(work.identifiers);
  for_each(
      "dem::records::identifiers", work.labels.indices(),
      KOKKOS_LAMBDA(int i) { identifier(i) = label(i).identifier; });
}

}  // namespace detail

void Sweeps::record(double time_step, const ClumpTable& clumps) const {
  const TimedRegion timer("dem::records");
  const bool rotates = parameters.settings().rotates();
  for (DualBuffer* array : detail::records_in_use(*this)) array->resize_for_overwrite(work.neighbours.record_count());
  const auto sphere = overwrite(work.spheres);
  const auto motion = overwrite(work.motions);
  const auto spin = overwrite(work.spins);
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto angular_velocity = read_if<State::angular_velocity>(rotates, particles);
  const auto radius = read<State::radius>(particles);
  const auto own_mass = read<State::mass>(particles);
  const auto clump_mass = parameters.has_clumps() ? read_scalars(particles, parameters.states().clump_mass) : own_mass;
  const PerPhase<bool> is_clumped = parameters.clumped_phases();
  const auto identifier = read(particles.identifiers());
  const auto phase = read(particles.phases());
  const PerPhase<bool> is_held = parameters.held_phases();
  const auto prescription = read_if<State::dirichlet_function>(particles.stores(State::dirichlet_function), particles);
  PerPhase<bool> may_be_held;
  for (const Phase each : parameters.phases())
    may_be_held[each] =
        is_bulk(each) && particles.carries(each, State::dirichlet_function) && parameters.is_calibrated();
  const ContactLaw law = parameters.contact_law();
  const detail::MaterialOf material_of(*this);
  const double watched_step = parameters.guards_passage() ? time_step : 0;
  const Alarm alarm(work.housekeeping);
  for_each(
      "dem::records::states", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        const auto [lever, v, turning, mass] =
            is_clumped[phase(i)] && clumps.count > 0
                ? clumps.motion_of(clumps.links[i])
                : ClumpTable::SphereMotion{{},
                                           load(velocity, i),
                                           rotates ? load(angular_velocity, i) : Vec3d{},
                                           is_clumped[phase(i)] ? clump_mass(i) : own_mass(i)};
        const bool holds = is_held[phase(i)] || (may_be_held[phase(i)] && prescription(i) > 0);
        if (watched_step * watched_step * dot(v, v) > radius(i) * radius(i)) {
          alarm.raise(Fault::with_number(fault::OutrunsStep, identifier(i),
                                         law.stiffness_to_stop(mass, norm(v), 0, radius(i))));
        }
        sphere(i) = {position(i, 0), position(i, 1), position(i, 2), radius(i)};
        motion(i) = {v.x, v.y, v.z, holds ? -mass : mass};
        if (rotates) spin(i) = {turning.x, turning.y, turning.z, material_of(i, phase(i))};
      });
}

MindlinLaw Sweeps::mindlin_law() const {
  const MaterialPairs* pairs = parameters.material_pairs();
  if (pairs == nullptr) return {};
  return {work.material_pairs.read(MemorySpace::Device), pairs->count(), parameters.widest_gap(),
          pairs->only_pair().has_value(), pairs->only_pair().value_or(MaterialPair<double>{})};
}

void Sweeps::share_records() const { work.neighbours.halo().start(parameters.phases(), detail::records_in_use(*this)); }

void Sweeps::list_pairs(double margin) const {
  record();
  detail::record_labels(*this);
  work.neighbours.halo().start(parameters.phases(), {&work.spheres, &work.labels});
  work.neighbours.halo().finish();
  const detail::MayInteract may_interact{RecordView(work), parameters.widest_gap() + margin};
  if (work.neighbours.reach() < parameters.reach()) {
    const double usual_radius = (work.neighbours.reach() - parameters.widest_gap()) / 2;
    detail::copy_identifiers(work);
    timed("search::levels",
          [&] { work.levels.build(work.neighbours.cells(), work.spheres, work.identifiers, usual_radius); });
    work.pairs.build(particles, may_interact, work.levels.lookup(work.neighbours.cells(), usual_radius));
  } else {
    work.pairs.build(particles, may_interact);
  }
  work.pairs.prepare_sums();

  const auto make_room = [&](DualBuffer& history, bool is_kept) {
    history.resize_for_overwrite(is_kept ? work.pairs.slot_count() : 0);
    history.overwrite_bytes(MemorySpace::Device);
  };
  make_room(work.tangential, parameters.settings().has_friction);
  make_room(work.rolling, parameters.settings().rolling_law == RollingLaw::Coulomb);
  make_room(work.bonds, parameters.settings().adheres());
}

}  // namespace sluice::dem
