#include "particle/models/grains/faults.hpp"
#include "particle/models/grains/kernel_views.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::dem {
namespace detail {

/// What both kinds of contact with a wall need.
struct WallSweep {
  wall::WallView walls;
  wall::ContactRows rows;
  RecordView records;
  LateLoad add;
  Alarm alarm;

  WallSweep(const Sweeps& sweeps, wall::ContactSet& set, const ForceStage& stage)
      : walls(set.walls().view()),
        rows(set.rows()),
        records(sweeps.work),
        add(sweeps.particles, stage, sweeps.parameters.clumped_phases()),
        alarm(sweeps.work.housekeeping) {}

  SLUICE_INLINE const wall::Material& material_at(int i, int facet, bool is_needed) const {
    const wall::Material& material = walls.part_of(facet).material;
    if (is_needed && !material.is_given) alarm.raise({fault::NoWallMaterial, records.labels[i].identifier, facet});
    return material;
  }
};

/// To a wall that names no material, a grain is what it is to another of its kind.
SLUICE_INLINE MaterialPair<double> pair_at_wall(const MindlinLaw& law, const RecordView& records, int i,
                                                const wall::Material& wall) {
  const auto own = records.materials<double>(&i);
  return law.pair_of<double>(own, wall.place >= 0 ? wall.place : own);
}

/// Whether the centre reaches the wall in the next step, or may have crossed it unseen in the last.
SLUICE_INLINE bool passes_wall(const ContactPoint<double>& c, double radius, double time_step) {
  const double approach = time_step * dot(c.velocity, c.normal);
  return approach > c.own_lever || -approach > at_least(c.own_lever, radius);
}

SLUICE_INLINE Fault passage_of(const Label& grain, const ContactPoint<double>& c, const ContactLaw& law) {
  return Fault::with_number(
      fault::PassesWall, grain.identifier,
      law.stiffness_to_stop(c.reduced_mass, dot(c.velocity, c.normal), c.overlap, c.reduced_radius));
}

/// It looks as far as the walls have moved, where contacts are sought only within the radius.
struct FastWallWatch : WallSweep {
  ContactLaw law;
  double time_step, known_travel;
  const wall::Walls::Travel* of_deforming_walls;  ///< in place of the known travel, unless null

  SLUICE_INLINE void operator()(int i) const {
    const double travel = of_deforming_walls != nullptr ? of_deforming_walls->in_step : known_travel;
    const Quad<double> sphere = records.sphere(i);
    if (travel < sphere.w) return;
    wall::FoundContacts found;
    wall::ContactSearch(walls, sphere.xyz(), sphere.w + travel).find(found);
    for (int k = 0; k < found.count; ++k) {
      const wall::Candidate& near = found.contacts[k];
      const ContactPoint point = at_wall(records.ball(i, false), near.offset,
                                         walls.motion_at(near.facet, sphere.xyz() + near.offset).velocity, {});
      if (passes_wall(point, sphere.w, time_step)) alarm.raise(passage_of(records.labels[i], point, law));
    }
  }
};

struct WallContactSweep : WallSweep {
  ContactLaw law;
  MindlinLaw mindlin;
  double time_step;
  bool slides, rolls, feels_wall_spin, returns_moment, guards_passage;

  SLUICE_INLINE Load<double> by_common_law(int i, int slot, const ContactPoint<double>& point) const {
    wall::Contact& contact = rows.contacts[slot];
    const wall::Material& material = material_at(i, contact.facet, records.spins != nullptr);
    const Friction friction{slides ? material.friction : 0, rolls ? material.rolling_friction : 0};
    wall::Memory springs{};
    if (friction.sliding > 0) springs.first = rows.memories[slot].first;
    if (friction.rolling > 0) springs.second = rows.memories[slot].second;
    const Load added = law.load<true, true>(point, friction, springs.first, springs.second, time_step);
    if (returns_moment && friction.rolling > 0) contact.moment = cross(contact.offset, added.force) - added.moment;
    if (rows.memories != nullptr) rows.memories[slot] = springs;
    return added;
  }

  SLUICE_INLINE Load<double> by_mindlin(int i, int slot, const ContactPoint<double>& point) const {
    wall::Contact& contact = rows.contacts[slot];
    const MaterialPair pair = pair_at_wall(mindlin, records, i, walls.part_of(contact.facet).material);
    auto& [tangential, rolling] = rows.memories[slot];
    const Load added = pair.cohesion > 0
                           ? MindlinLaw::load<true, true>(law, point, pair, tangential, rolling, time_step)
                           : MindlinLaw::load<true, false>(law, point, pair, tangential, rolling, time_step);
    if (rolls) contact.moment = cross(contact.offset, added.force) - added.moment;
    return added;
  }

  SLUICE_INLINE void operator()(int row) const {
    const IndexRange slots = rows.slots(row);
    if (slots.empty()) return;
    const int i = rows.particles[row];
    const Quad<double> sphere = records.sphere(i);
    const Ball own = records.ball(i, records.spins != nullptr);
    Load<double> sum;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      wall::Contact& contact = rows.contacts[slot];
      const ContactPoint point =
          at_wall(own, contact.offset, walls.motion_at(contact.facet, sphere.xyz() + contact.offset).velocity,
                  rolls && feels_wall_spin ? walls.spin_of(contact.facet) : Vec3d{});
      if (guards_passage && passes_wall(point, own.radius, time_step))
        alarm.raise(passage_of(records.labels[i], point, law));
      const Load added = mindlin.table != nullptr ? by_mindlin(i, slot, point) : by_common_law(i, slot, point);
      contact.force = -1 * added.force;
      sum.force += added.force;
      sum.moment += added.moment;
    }
    add(i, own, sum);
  }
};

struct WallAdhesionSweep : WallSweep {
  AdhesionLaw law;
  RandomKey key;

  SLUICE_INLINE void operator()(int row) const {
    const int i = rows.particles[row];
    const Ball own = records.ball(i, false);
    Vec3d force;
    for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
      wall::Contact& contact = rows.contacts[slot];
      const Identifier identifier = records.labels[i].identifier;
      const double pull =
          law.force(rows.memories[slot].first, norm(contact.offset) - own.radius, own.radius,
                    material_at(i, contact.facet, true).surface_energy, key[identifier][-1 - contact.facet]);
      if (std::isnan(pull)) alarm.raise({fault::AdhesionCurve, identifier, contact.facet});
      contact.force = -pull * unit_vector(contact.offset);
      force = force - contact.force;
    }
    add(i, own, {force, {}});
  }
};

}  // namespace detail

void Sweeps::add_wall_contacts(const ForceStage& stage) const {
  work.touching->search(particles, work.housekeeping);
  const TimedRegion timer("dem::walls");
  const detail::WallContactSweep sweep{{*this, *work.touching, stage},
                                       parameters.contact_law(stage.time_step),
                                       mindlin_law(),
                                       stage.time_step,
                                       parameters.settings().has_friction,
                                       parameters.settings().rolling_law != RollingLaw::None,
                                       !parameters.follows_4c(Switch::wall_spin),
                                       !parameters.follows_4c(Switch::contact_moments),
                                       parameters.guards_passage()};
  for_each("dem::walls::contact", sweep.rows.rows, sweep);
}

void Sweeps::watch_fast_walls(const ForceStage& stage) const {
  const wall::Walls& walls = work.touching->walls();
  const double travel = walls.deforms() ? HUGE_VAL : walls.travel().in_step;
  if (!parameters.guards_passage() || travel < parameters.smallest_radius()) return;
  const TimedRegion timer("dem::walls");
  const detail::FastWallWatch watch{
      {*this, *work.touching, stage}, parameters.contact_law(), stage.time_step, travel, walls.travel_on_device()};
  for (const Phase phase : parameters.phases()) {
    if (parameters.is_driven(phase)) for_each("dem::walls::watch", particles.range_of(phase), watch);
  }
}

void Sweeps::add_wall_adhesion(const ForceStage& stage) const {
  work.adhering->search(particles, work.housekeeping);
  const TimedRegion timer("dem::walls");
  const detail::WallAdhesionSweep sweep{
      {*this, *work.adhering, stage}, parameters.adhesion_law(), RandomKey(parameters.seed())[stage.step]};
  for_each("dem::walls::adhesion", sweep.rows.rows, sweep);
}

void Sweeps::add_elastic_energy_at_walls(DualArray<double>& energies) const {
  const wall::ContactRows rows = work.touching->rows();
  const ContactLaw law = parameters.contact_law();
  const MindlinLaw mindlin = mindlin_law();
  const wall::WallView walls = work.touching->walls().view();
  const RecordView records(work);
  const auto radius = read<State::radius>(particles);
  const auto energy = write(energies);
  for_each(
      "dem::energy::walls", rows.rows, KOKKOS_LAMBDA(int row) {
        const int i = rows.particles[row];
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          const wall::Memory springs = rows.memories != nullptr ? rows.memories[slot] : wall::Memory{};
          const wall::Contact& contact = rows.contacts[slot];
          const double overlap = at_least(radius(i) - norm(contact.offset), 0.0);
          energy(i) += mindlin.table == nullptr
                           ? law.elastic_energy(overlap, springs.first, springs.second)
                           : MindlinLaw::elastic_energy(
                                 overlap, radius(i),
                                 detail::pair_at_wall(mindlin, records, i, walls.part_of(contact.facet).material),
                                 springs.first, springs.second);
        }
      });
}

}  // namespace sluice::dem
