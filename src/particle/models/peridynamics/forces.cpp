// The forces of bonds and contacts.

#include <cstring>

#include "particle/models/peridynamics/sweeps.hpp"
#include "particle/search/pair_list_kernels.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::pd {
namespace detail {

/// An overlap at the start would burst the bodies. Rounded coordinates give less than this share of a spacing.
constexpr double most_first_overlap = 1e-3;

/// What the pairs of a particle do to it.
struct RowSum {
  Vec3d force;
  double bond_count = 0, energy = 0;
  double overlaps = 0;  ///< the sum of their squares
};

/// With `acts` it breaks bonds and raises faults. Without, it only looks. Each partner of a pair gets half of its
/// energy.
template <bool acts>
struct RowLoop {
  using T = Pack<double>;

  PairList::Rows rows;
  const Quad<double>*places, *motions;
  const Origin* origins;
  const Substance* substances;
  const double* lengths;
  double* stiffnesses;
  DoubleFrame frame;
  double spacing, touching, damping, reach, deepest;
  fault::Kind too_deep;
  Alarm alarm;

  RowLoop(const Sweeps& sweeps, bool at_start)
      : rows(sweeps.work.pairs.rows()),
        places(sweeps.work.places.read(MemorySpace::Device)),
        motions(sweeps.work.motions.read(MemorySpace::Device)),
        origins(sweeps.work.origins.read(MemorySpace::Device)),
        substances(sweeps.work.substances.read(MemorySpace::Device)),
        lengths(sweeps.work.lengths.read(MemorySpace::Device)),
        stiffnesses(sweeps.work.stiffnesses.write(MemorySpace::Device)),
        frame(sweeps.work.housekeeping.domain(), 1),
        spacing(sweeps.parameters.law.spacing),
        touching(sweeps.parameters.has_contact ? spacing : 0),
        damping(sweeps.parameters.contact_damping),
        reach(sweeps.parameters.reach),
        deepest(sweeps.parameters.deepest_overlap),
        too_deep(at_start ? fault::StartsOverlapping : fault::Passes),
        alarm(sweeps.work.housekeeping) {
    if (at_start && std::isfinite(deepest)) deepest = most_first_overlap * spacing;
  }

  static SLUICE_INLINE T by_slot(const double* values, int slot) {
    T pack;
    memcpy(&pack, values + slot, sizeof(T));
    return pack;
  }

  SLUICE_INLINE void add_contact(RowSum& sum, int i, int j, const Vec3d& offset, double distance) const {
    const Quad<double> own = motions[i], other = motions[j];
    // A wall is as stiff as what meets it.
    const double stiffness = in_series(substances[static_cast<int>(own.w >= 0 ? own.w : other.w)].contact_stiffness,
                                       substances[static_cast<int>(other.w >= 0 ? other.w : own.w)].contact_stiffness);
    const double overlap = spacing - distance;
    sum.overlaps += overlap * overlap;
    if (acts && (distance == 0 || sum.overlaps >= deepest * deepest))
      return alarm.raise({too_deep, origins[i].identifier, origins[j].identifier});
    const Vec3d normal = 1 / distance * offset;
    sum.force += -contact_push(stiffness, damping, overlap, dot(own.xyz() - other.xyz(), normal)) * normal;
    sum.energy += stiffness * overlap * overlap / (other.w >= 0 ? 4 : 2);
  }

  SLUICE_INLINE RowSum operator()(int i) const {
    constexpr int stride = PairList::Rows::stride;
    const Quad<double> own = load_constant(places + i);
    RowSum sum;
    Vec3d force;
    double energy = 0;
    T count{};
    for (int slot = rows.first_slot(i), left = rows.counts[i]; left > 0; left -= lanes<T>, slot += stride * lanes<T>) {
      const auto partner = [&](int lane) {
        return PairList::Rows::partner_in(rows.entries[slot + at_most(lane, left - 1)]);
      };
      const Quad<T> other = gather<T>(places, partner);
      const Vec3<T> offset = frame.offset(own.xyz(), other.xyz());
      const Mask<T> is_listed = first_lanes<T>(left);
      const T distance = root(dot(offset, offset)), length = by_slot(lengths, slot), extension = distance - length;
      const T stiffness = only_where(is_listed, by_slot(stiffnesses, slot));
      const Mask<T> is_bond = stiffness > 0;
      const Mask<T> holds = both(is_bond, extension < (other.w < own.w ? other.w : broadcast<T>(own.w)) * length);
      const Vec3<T> pull = only_where(holds, -stiffness * extension / distance) * offset;
      const T held = only_where(holds, stiffness * extension * extension);
      // A restart lists other pairs that do not act, so the order of the sum must not go by the lanes.
      for (int lane = 0; lane < lanes<T>; ++lane) {
        force += lane_of(pull, lane);
        energy += lane_of(held, lane);
      }
      count += only_where(is_bond, broadcast<T>(1));

      const Mask<T> is_plain = is_bond ? both(holds, distance < reach) : distance >= touching;
      if (!in_any_lane(both(is_listed, is_plain == 0))) continue;
      for (int lane = 0; lane < lanes<T> && lane < left; ++lane) {
        if (lane_of(is_plain, lane)) continue;
        if (!lane_of(is_bond, lane)) {
          add_contact(sum, i, partner(lane), -1 * lane_of(offset, lane), lane_of(distance, lane));
        } else if (acts && lane_of(holds, lane)) {
          alarm.raise({fault::Overstretched, origins[i].identifier, origins[partner(lane)].identifier});
        } else if (acts) {
          stiffnesses[slot + lane] = 0;
          rows.entries[slot + lane] |= PairList::Rows::first_mark;
        }
      }
    }
    return {sum.force + force, total(count), sum.energy + energy / 4, sum.overlaps};
  }
};

struct ForceSweep {
  RowLoop<true> loop;
  ConstVectorView of_fluid;
  ConstScalarView first_bond_count;
  ScalarView damage, energy;
  StepClosure close;

  SLUICE_INLINE void operator()(int i) const {
    const RowSum sum = loop(i);
    const double mass = loop.substances[static_cast<int>(loop.motions[i].w)].mass;
    damage(i) = first_bond_count(i) > 0 ? 1 - sum.bond_count / first_bond_count(i) : 0;
    energy(i) = sum.energy;
    close(i, 1 / mass * (of_fluid.data() != nullptr ? load(of_fluid, i) + sum.force : sum.force));
  }
};

/// A particle meets its mirror image in a mesh wall, which overlaps it by twice as much.
struct WallSweep {
  RowLoop<true> pairs;
  wall::WallView walls;
  wall::ContactRows rows;
  LateAcceleration accelerate;
  ScalarView energy;

  SLUICE_INLINE void operator()(int row) const {
    const int i = rows.particles[row];
    const Quad<double> motion = pairs.motions[i];
    const Substance own = pairs.substances[static_cast<int>(motion.w)];
    Vec3d force;
    for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
      wall::Contact& contact = rows.contacts[slot];
      const double overlap = at_least(pairs.spacing - 2 * norm(contact.offset), 0.0);
      if (overlap > (pairs.too_deep == fault::Passes ? 0.9 * pairs.spacing : pairs.deepest))
        pairs.alarm.raise({pairs.too_deep, pairs.origins[i].identifier, pairs.origins[i].identifier});
      energy(i) += own.contact_stiffness * overlap * overlap / 4;
      const Vec3d normal = unit_vector(contact.offset);
      const Vec3d of_wall = walls.motion_at(contact.facet, pairs.places[i].xyz() + contact.offset).velocity;
      contact.force =
          contact_push(own.contact_stiffness, pairs.damping, overlap, 2 * dot(motion.xyz() - of_wall, normal)) * normal;
      force = force - contact.force;
    }
    accelerate(i, Phase::pd, 1 / own.mass * force);
  }
};

}  // namespace detail

void Sweeps::sum_forces(const ForceStage& stage) const {
  const TimedRegion timer("pd::forces");
  work.pairs.for_each_row(
      "pd::forces::sum", Phase::pd,
      detail::ForceSweep{.loop = {*this, stage.time_step == 0},
                         .of_fluid = read_if<State::force>(particles.carries(Phase::pd, State::force), particles),
                         .first_bond_count = read_scalars(particles, states.bond_count),
                         .damage = write_scalars(particles, states.damage),
                         .energy = write_scalars(particles, states.energy),
                         .close = StepClosure(particles, stage, Phase::pd)});
}

void Sweeps::add_wall_contacts(const ForceStage& stage) const {
  work.touching->search(particles, work.housekeeping);
  const TimedRegion timer("pd::walls");
  const detail::WallSweep sweep{{*this, stage.time_step == 0},
                                work.touching->walls().view(),
                                work.touching->rows(),
                                LateAcceleration(particles, stage),
                                write_scalars(particles, states.energy)};
  for_each("pd::walls::contact", sweep.rows.rows, sweep);
}

void Sweeps::add_forces(DualArray<double>& forces) const {
  const detail::RowLoop<false> loop(*this, false);
  const VectorView force(forces.write(MemorySpace::Device), forces.size());
  for (const Phase phase : {Phase::boundary, Phase::pd}) {
    for_each(
        "pd::forces::on_parts", particles.range_of(phase),
        KOKKOS_LAMBDA(int i) { store(force, i, load(force, i) + loop(i).force); });
  }
  if (!work.touching) return;
  const wall::ContactRows rows = work.touching->rows();
  for_each(
      "pd::forces::of_walls", rows.rows, KOKKOS_LAMBDA(int row) {
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot)
          store(force, rows.particles[row], load(force, rows.particles[row]) - rows.contacts[slot].force);
      });
}

}  // namespace sluice::pd
