#include "particle/dem/kernel_views.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::dem {
namespace detail {

/// Against the rounding of a square, so that the gap alone decides on a contact.
constexpr double generous = 1 + 1e-12;

template <bool may_slide, bool may_roll>
struct ContactSweep {
  static constexpr bool rotates = may_slide || may_roll;

  RecordView records;
  HistoryView history;
  ContactLaw law;
  Friction friction;
  double time_step, kick;
  bool moves;
  StepClosure close;
  VectorView force, moment, spin, spin_rate;
  Alarm alarm;

  SLUICE_INLINE void operator()(int i) const {
    const Quad<double> sphere = records.sphere(i);
    const Ball own = records.ball(i, sphere.w, rotates);
    Load sum;
    history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) SLUICE_INLINE_LAMBDA {
      const int j = PairList::Rows::partner_in(entry);
      const Quad<double> other = records.sphere(j);
      const Vec3d offset = records.offset(sphere, other);
      const double square = dot(offset, offset), touching = sphere.w + other.w;
      const double distance = square < generous * touching * touching ? std::sqrt(square) : touching;
      const bool touches = distance < touching, touched = (entry & has_springs) != 0;
      if (rotates && touches != touched) history.rows.entries[slot] = entry ^ has_springs;
      if (!touches) return;
      if (square == 0)
        return alarm.raise({Fault::SameCentre, records.labels[i].identifier, records.labels[j].identifier});
      const bool keeps_rolling = may_roll && history.rolling != nullptr;
      Spring tangential = may_slide && touched ? history.tangential[slot] : Spring{};
      Spring rolling = keeps_rolling && touched ? history.rolling[slot] : Spring{};
      const Load added =
          law.load<may_slide, may_roll>(between_spheres(own, records.ball(j, other.w, rotates), offset, distance),
                                        friction, tangential, rolling, time_step);
      if (may_slide) history.tangential[slot] = tangential;
      if (keeps_rolling) history.rolling[slot] = rolling;
      sum.force += added.force;
      sum.moment += added.moment;
    });
    finish(i, own, sum);
  }

  SLUICE_INLINE void finish(int i, const Ball& own, const Load& sum) const {
    store(force, i, sum.force);
    if (rotates) store(moment, i, sum.moment);
    if (!moves) return;
    close(i, 1 / own.mass * sum.force);
    if (!rotates) return;
    const Vec3d initial = time_step == 0 ? load(spin_rate, i) : Vec3d{};
    const Vec3d rate = initial + 1 / inertia_of(own) * sum.moment;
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
      if (std::isnan(pull)) alarm.raise({Fault::AdhesionCurve, a, b});
      history.bonds[slot] = bond;
      force += pull * unit_vector(offset);
    });
    add(i, records.ball(i, sphere.w, false), {force, {}});
  }
};

struct PairEnergy {
  RecordView records;
  HistoryView history;
  ContactLaw law;
  ScalarView energy;

  SLUICE_INLINE void operator()(int i) const {
    const Quad<double> sphere = records.sphere(i);
    history.rows.for_each_pair(i, [&](int slot, std::uint32_t entry) {
      const Quad<double> other = records.sphere(PairList::Rows::partner_in(entry));
      const double overlap = (sphere.w + other.w) - norm(records.offset(sphere, other));
      const auto spring = [&](const Spring* kept) {
        return kept != nullptr && (entry & has_springs) != 0 ? kept[slot] : Spring{};
      };
      if (overlap > 0)
        energy(i) += law.elastic_energy(overlap, spring(history.tangential), spring(history.rolling)) / 2;
    });
  }
};

template <bool may_slide, bool may_roll>
void run_contact_sweep(const Sweeps& sweeps, Phase phase, const ForceStage& stage) {
  constexpr bool rotates = may_slide || may_roll;
  ParticleContainer& particles = sweeps.particles;
  sweeps.work.pairs.for_each_row(
      "dem::contact::sum", phase,
      ContactSweep<may_slide, may_roll>{
          RecordView(sweeps.work), HistoryView(sweeps.work), sweeps.model.contact_law(), sweeps.model.friction(),
          stage.time_step, stage.kick[phase], is_mobile(phase), StepClosure(particles, stage, phase),
          write<State::force>(particles), write_if<State::moment>(rotates, particles),
          write_if<State::angular_velocity>(rotates, particles),
          write_if<State::angular_acceleration>(rotates, particles), Alarm(sweeps.work.housekeeping)});
}

}  // namespace detail

void Sweeps::sum_contacts(Phase phase, const ForceStage& stage) const {
  using detail::run_contact_sweep;
  const TimedRegion timer("dem::contact");
  const bool rolls = model.settings().rolling_law != RollingLaw::None;
  const auto run = model.settings().has_friction
                       ? (rolls ? run_contact_sweep<true, true> : run_contact_sweep<true, false>)
                       : (rolls ? run_contact_sweep<false, true> : run_contact_sweep<false, false>);
  run(*this, phase, stage);
}

void Sweeps::add_adhesion(Phase phase, const ForceStage& stage) const {
  const TimedRegion timer("dem::adhesion");
  work.pairs.for_each_row(
      "dem::adhesion::sum", phase,
      detail::AdhesionSweep{RecordView(work), HistoryView(work), model.adhesion_law(), model.settings().surface_energy,
                            RandomKey(model.seed())[stage.step], LateLoad(particles, stage), Alarm(work.housekeeping)});
}

void Sweeps::add_elastic_energy_of_pairs(DualArray<double>& energies) const {
  for_each("dem::energy::pairs", {0, particles.size()},
           detail::PairEnergy{RecordView(work), HistoryView(work), model.contact_law(), write(energies)});
}

}  // namespace sluice::dem
