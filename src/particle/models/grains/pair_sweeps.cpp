#include "core/simd/transpose.hpp"
#include "particle/models/grains/faults.hpp"
#include "particle/models/grains/kernel_views.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::dem {
namespace detail {

/// A margin for the rounding of the squared distance, so that only the gap decides whether there is a contact.
constexpr double generous = 1 + 1e-12;

/// With `Common`, all grains have one law.
enum class Law : std::uint8_t { Common, Mindlin, Cohesive };

template <bool may_slide, bool may_roll, Law kind>
struct ContactSweep {
  struct Sum {
    Record force, moment;
  };
  static constexpr bool rotates = may_slide || may_roll, remembers = rotates;

  RecordView records;
  HistoryView history;
  ContactLaw law;
  MindlinLaw mindlin;
  Friction friction;
  double time_step, kick;
  bool moves, guards_passage;
  StepClosure close;
  VectorView force, moment, spin, spin_rate;
  Alarm alarm;

  template <class T>
  SLUICE_INLINE Mask<T> acts(const PairLanes& pairs) const {
    const Quad<T> own = at<T>(records.spheres, pairs.receivers), other = at<T>(records.spheres, pairs.partners);
    const Vec3<T> offset = records.offset(own, other);
    const T square = dot(offset, offset),
            touching = kind == Law::Cohesive ? own.w + other.w + mindlin.reach : own.w + other.w;
    if (in_any_lane(square == 0)) [[unlikely]] {
      for (int lane = 0; lane < pairs.count; ++lane) {
        const Identifier a = records.labels[pairs.receivers[lane]].identifier,
                         b = records.labels[pairs.partners[lane]].identifier;
        if (lane_of(square, lane) == 0) alarm.raise({fault::SameCentre, at_most(a, b), at_least(a, b)});
      }
    }
    return square < generous * touching * touching;
  }

  SLUICE_INLINE void note(int slot, std::uint32_t entry, bool touches) const {
    if (touches == ((entry & has_springs) != 0)) return;
    history.rows.entries[slot] = entry ^ has_springs;
    if (may_slide) history.tangential[slot] = {};
    if (keeps_rolling()) history.rolling[slot] = {};
  }

  SLUICE_INLINE void prepare_test(int partner) const { prefetch(records.spheres + partner); }

  SLUICE_INLINE void prepare(int partner, int slot) const {
    prefetch(records.motions + partner);
    if (rotates) prefetch(records.spins + partner);
    if (may_slide) prefetch(history.tangential + slot);
    if (keeps_rolling()) prefetch(history.rolling + slot);
  }

  SLUICE_INLINE bool keeps_rolling() const { return may_roll && history.rolling != nullptr; }

  template <class T>
  static SLUICE_INLINE Quad<T> springs_of(const Spring* springs, const PairLanes& pairs) {
    if constexpr (lanes<T> == 1) {
      return springs[*pairs.slots];  // not through the cache for constants, since this kernel writes them
    } else {
      return at<T>(springs, pairs.slots);
    }
  }

  /// No centre may enter the other sphere. A grain fits through a square of spheres of its size at an overlap of 0.59
  /// radii, so a wall of them allows less. A body is held by its other spheres if one sinks in, so that one need only
  /// be slow enough for the contact to stop it alone.
  SLUICE_FUNCTION void watch_passage(int i, int j) const {
    const Ball<double> partner = records.ball(j, false);
    const ContactPoint<double> c =
        between_spheres(records.ball(i, false), partner, records.offset(records.sphere(i), records.sphere(j)));
    const double approach = dot(c.velocity, c.normal), radius = c.smaller_radius,
                 depth = c.overlap + time_step * approach;
    const bool passes =
        moves ? depth > (partner.is_held ? radius / 2 : radius)
              : depth > radius / 2 && c.reduced_mass * approach * approach / 2 > law.elastic_energy(2 * radius, {}, {});
    if (!passes || approach <= 0 || time_step == 0) return;
    alarm.raise(Fault::with_number(partner.is_held ? fault::PassesWall : fault::PassesGrain,
                                   records.labels[i].identifier,
                                   law.stiffness_to_stop(c.reduced_mass, approach, c.overlap, radius)));
  }

  template <class T>
  SLUICE_INLINE ContactPoint<T> meet(const PairLanes& pairs) const {
    const Quad<T> own = at<T>(records.spheres, pairs.receivers), other = at<T>(records.spheres, pairs.partners);
    return between_spheres(records.balls(pairs.receivers, own.w, rotates),
                           records.balls(pairs.partners, other.w, rotates), records.offset(own, other));
  }

  template <class T>
  SLUICE_INLINE Load<T> terms(const PairLanes& pairs, const ContactPoint<T>& point) const {
    const bool is_deep =
        in_any_lane(point.overlap + time_step * dot(point.velocity, point.normal) > point.smaller_radius / 2);
    Quad<T> tangential = may_slide ? springs_of<T>(history.tangential, pairs) : Quad<T>{};
    Quad<T> rolling = keeps_rolling() ? springs_of<T>(history.rolling, pairs) : Quad<T>{};
    Load<T> result;
    if constexpr (kind == Law::Common) {
      result = law.load<may_slide, may_roll>(point, friction, tangential, rolling, time_step);
    } else {
      const MaterialPair<T> pair = mindlin.has_one_grain ? mindlin.only_pair<T>()
                                                         : mindlin.pair_of(records.materials<T>(pairs.receivers),
                                                                           records.materials<T>(pairs.partners));
      result = MindlinLaw::load < may_roll, kind == Law::Cohesive > (law, point, pair, tangential, rolling, time_step);
    }
    // The lanes that repeat a pair write the same again.
    const RecordsByLane<T> tangentials(tangential), rollings(rolling);
    for (int lane = 0; lane < lanes<T>; ++lane) {
      if (may_slide) tangentials.of[lane].store_in(history.tangential[pairs.slots[lane]]);
      if (keeps_rolling()) rollings.of[lane].store_in(history.rolling[pairs.slots[lane]]);
    }
    if (is_deep && guards_passage) [[unlikely]] {
      for (int lane = 0; lane < pairs.count; ++lane) {
        watch_passage(pairs.receivers[lane], pairs.partners[lane]);
        if (lanes<T> > 1 && pairs.are_mirrored[lane]) watch_passage(pairs.partners[lane], pairs.receivers[lane]);
      }
    }
    return result;
  }

  SLUICE_INLINE void add(Sum& sum, const Load<double>& added) const {
    sum.force += RecordsByLane(added.force).of[0];
    if (rotates) sum.moment += RecordsByLane(added.moment).of[0];
  }

  template <class T>
  SLUICE_INLINE void add(Sum* const* own, Sum* const* other, const Load<T>& added) const {
    const RecordsByLane<T> forces(added.force), moments(added.moment), on_partners(added.moment_on_partner);
    for (int lane = 0; lane < lanes<T>; ++lane) {
      own[lane]->force += forces.of[lane];
      other[lane]->force -= forces.of[lane];
      if (rotates) own[lane]->moment += moments.of[lane];
      if (rotates) other[lane]->moment += on_partners.of[lane];
    }
  }

  SLUICE_INLINE void finish(int i, const Sum& sum) const {
    const Ball<double> own = records.ball(i, rotates);
    store(force, i, sum.force.xyz());
    if (rotates) store(moment, i, sum.moment.xyz());
    if (!moves) return;
    close(i, 1 / own.mass * sum.force.xyz());
    if (!rotates) return;
    const Vec3d initial = time_step == 0 ? load(spin_rate, i) : Vec3d{};
    const Vec3d rate = initial + 1 / inertia_of(own) * sum.moment.xyz();
    store(spin_rate, i, rate);
    store(spin, i, own.spin + kick * rate);
  }
};

struct AdhesionSweep {
  RecordView records;
  HistoryView history;
  AdhesionLaw law;
  double mean_energy;
  RandomKey key;
  LateLoad add;
  Alarm alarm;

  SLUICE_INLINE void operator()(int i) const {
    const Quad<double> sphere = records.sphere(i);
    Vec3d force;
    history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      const Quad<double> other = records.sphere(j);
      const Vec3d offset = records.offset(sphere, other);
      const double distance = norm(offset), gap = distance - (sphere.w + other.w);
      const bool adheres = gap < law.range, adhered = (entry & has_bond) != 0;
      if (adheres != adhered) history.rows.entries[slot] = entry ^ has_bond;
      if (!adheres) return;
      const Identifier a = records.labels[i].identifier, b = records.labels[j].identifier;
      Bond bond = adhered ? history.bonds[slot] : Bond{};
      const double pull = law.force(bond, gap, sphere.w * other.w / (sphere.w + other.w), mean_energy,
                                    key[at_most(a, b)][at_least(a, b)]);
      if (std::isnan(pull)) alarm.raise({fault::AdhesionCurve, a, b});
      history.bonds[slot] = bond;
      force += pull * unit_vector(offset);
    });
    add(i, records.ball(i, false), {force, {}});
  }
};

struct PairEnergy {
  RecordView records;
  HistoryView history;
  ContactLaw law;
  MindlinLaw mindlin;
  ScalarView energy;

  SLUICE_INLINE void operator()(int i) const {
    const Quad<double> sphere = records.sphere(i);
    history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const int j = PairList::Rows::partner_in(entry);
      const Quad<double> other = records.sphere(j);
      const double overlap = (sphere.w + other.w) - norm(records.offset(sphere, other));
      const auto spring = [&](const Spring* kept) {
        return kept != nullptr && (entry & has_springs) != 0 ? kept[slot] : Spring{};
      };
      if (overlap <= 0) return;
      const Spring tangential = spring(history.tangential), rolling = spring(history.rolling);
      const double held =
          mindlin.table == nullptr
              ? law.elastic_energy(overlap, tangential, rolling)
              : MindlinLaw::elastic_energy(
                    overlap, sphere.w * other.w / (sphere.w + other.w),
                    mindlin.pair_of(records.materials<double>(&i), records.materials<double>(&j)), tangential, rolling);
      energy(i) += held / 2;
    });
  }
};

template <bool may_slide, bool may_roll, Law kind = Law::Common>
void run_contact_sweep(const Sweeps& sweeps, Phase phase, const ForceStage& stage) {
  constexpr bool rotates = may_slide || may_roll;
  ParticleContainer& particles = sweeps.particles;
  sweeps.work.pairs.sum_over_pairs(
      "dem::contact::sum", phase,
      ContactSweep<may_slide, may_roll, kind>{.records = RecordView(sweeps.work),
                                              .history = HistoryView(sweeps.work),
                                              .law = sweeps.parameters.contact_law(stage.time_step),
                                              .mindlin = sweeps.mindlin_law(),
                                              .friction = sweeps.parameters.friction(),
                                              .time_step = stage.time_step,
                                              .kick = stage.kick[phase],
                                              .moves = sweeps.parameters.closes_step(phase),
                                              .guards_passage = sweeps.parameters.guards_passage(),
                                              .close = StepClosure(particles, stage, phase),
                                              .force = write<State::force>(particles),
                                              .moment = write_if<State::moment>(rotates, particles),
                                              .spin = write_if<State::angular_velocity>(rotates, particles),
                                              .spin_rate = write_if<State::angular_acceleration>(rotates, particles),
                                              .alarm = Alarm(sweeps.work.housekeeping)});
}

}  // namespace detail

void Sweeps::sum_contacts(Phase phase, const ForceStage& stage) const {
  using detail::run_contact_sweep;
  const TimedRegion timer("dem::contact");
  const bool rolls = parameters.settings().rolling_law != RollingLaw::None;
  if (parameters.settings().is_mindlin()) {
    using enum detail::Law;
    const auto run = parameters.widest_gap() > 0
                         ? (rolls ? run_contact_sweep<true, true, Cohesive> : run_contact_sweep<true, false, Cohesive>)
                         : (rolls ? run_contact_sweep<true, true, Mindlin> : run_contact_sweep<true, false, Mindlin>);
    return run(*this, phase, stage);
  }
  const auto run = parameters.settings().has_friction
                       ? (rolls ? run_contact_sweep<true, true> : run_contact_sweep<true, false>)
                       : (rolls ? run_contact_sweep<false, true> : run_contact_sweep<false, false>);
  run(*this, phase, stage);
}

void Sweeps::add_adhesion(Phase phase, const ForceStage& stage) const {
  const TimedRegion timer("dem::adhesion");
  work.pairs.for_each_row("dem::adhesion::sum", phase,
                          detail::AdhesionSweep{.records = RecordView(work),
                                                .history = HistoryView(work),
                                                .law = parameters.adhesion_law(),
                                                .mean_energy = parameters.settings().surface_energy,
                                                .key = RandomKey(parameters.seed())[stage.step],
                                                .add = LateLoad(particles, stage, parameters.clumped_phases()),
                                                .alarm = Alarm(work.housekeeping)});
}

void Sweeps::mirror_springs() const {
  const HistoryView history(work);
  if (history.tangential == nullptr && history.rolling == nullptr) return;
  work.pairs.for_each_mirror([history](int slot, int mirror) {
    std::uint32_t* entries = history.rows.entries;
    entries[mirror] = (entries[mirror] & ~has_springs) | (entries[slot] & has_springs);
    if (history.rolling != nullptr) history.rolling[mirror] = history.rolling[slot];
    if (history.tangential == nullptr) return;
    const Spring own = history.tangential[slot];
    history.tangential[mirror] = {-own.x, -own.y, -own.z, own.w};
  });
}

void Sweeps::add_elastic_energy_of_pairs(DualArray<double>& energies) const {
  mirror_springs();
  for_each("dem::energy::pairs", {0, particles.size()},
           detail::PairEnergy{RecordView(work), HistoryView(work), parameters.contact_law(), mindlin_law(),
                              write(energies)});
}

}  // namespace sluice::dem
