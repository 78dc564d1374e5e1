#include "particle/walls/contact_set.hpp"

#include "core/memory/array_operations.hpp"
#include "core/memory/selection_kernels.hpp"
#include "core/timers.hpp"
#include "particle/quantity.hpp"
#include "particle/search/particle_loop.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice::wall {
namespace detail {

struct Searcher {
  WallView walls;
  ConstVectorView position;
  View<const Phase*> phase;
  PerPhase<QuantityReader> radius;
  PerPhase<bool> includes;
  double beyond_radius;
  bool is_adhesive;

  Searcher(const Walls& all, const ParticleContainer& particles, const ContactSet::Rules& rules)
      : walls(all.view()),
        position(read<State::position>(particles)),
        phase(read(particles.phases())),
        includes(rules.includes),
        beyond_radius(rules.beyond_radius),
        is_adhesive(rules.is_adhesive) {
    for (const Phase each : all_phases) radius[each] = {particles, each, {State::radius}};
  }

  SLUICE_INLINE double reach(int i) const { return radius[phase(i)](i) + beyond_radius; }
  SLUICE_INLINE ContactSearch around(int i, double margin = 0) const {
    return {walls, load(position, i), reach(i) + margin, is_adhesive};
  }
};

/// A GPU with few particles would wait long for one thread that walks a tree. The result is the same for any team.
int team_for_trees(int particle_count) { return particle_count < 10'000 ? 32 : particle_count < 100'000 ? 16 : 1; }

struct ListFacets {
  Searcher searcher;
  double margin;
  View<const int*> particle, start;
  View<int*> row_of, facet;

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    for (int k = start(row) + team.member(); k < start(row + 1); k += team.size()) row_of(k) = row;
    if (const int count = start(row + 1) - start(row); count > 0)
      searcher.around(particle(row), margin).list_facets(&facet(start(row)), count, team);
  }
};

struct FindContacts {
  Searcher searcher;
  ContactRows rows;
  const int *list_starts, *listed_facets;
  const std::uint8_t* may_touch;
  View<const Survey*> survey;
  View<const Identifier*> identifier;
  Alarm alarm;
  bool keeps_nearest, merges_dents;

  /// A grain that hits a node dents the facets around it. If each of them pushed, the contact would be several times as
  /// stiff and as damped as one beside the node.
  SLUICE_INLINE void merge_dents(FoundContacts& found) const {
    constexpr double cosine_of_15_degrees = 0.966;
    int kept = 1;
    for (int k = 1; k < found.count; ++k) {
      const Candidate next = found.contacts[k];
      bool is_same = false;
      for (int earlier = 0; earlier < kept; ++earlier)
        is_same = is_same ||
                  dot(unit_vector(found.contacts[earlier].offset), unit_vector(next.offset)) > cosine_of_15_degrees;
      if (!is_same || searcher.walls.part_of(next.facet).movement != Movement::Deforming) found.contacts[kept++] = next;
    }
    found.count = kept;
  }

  SLUICE_INLINE void operator()(int row) const {
    const int i = rows.particles[row], first = rows.starts[row];
    FoundContacts found;
    const ContactSearch search = searcher.around(i);
    const bool may_stay = survey(i).is_plane && rows.counts[row] == 1;
    const int listed = list_starts[row], count = list_starts[row + 1] - listed;
    if (!may_stay || !search.find_on_plane(rows.contacts[first].facet, found))
      search.find(found, count > 0 ? FacetList{listed_facets + listed, may_touch + listed, count} : FacetList{});
    if (merges_dents && found.count > 1) merge_dents(found);
    if ((found.overflows && !keeps_nearest) || found.count > rows.starts[row + 1] - first) {
      alarm.raise({Fault::TooManyWallContacts, identifier(i), 0});
      found.count = 0;
    }
    if (rows.memories != nullptr) pass_on_memories(row, found, searcher.reach(i));
    for (int k = 0; k < found.count; ++k) {
      const Candidate& contact = found.contacts[k];
      if (contact.distance_squared() == 0) alarm.raise({Fault::CentreOnWall, identifier(i), contact.facet});
      rows.contacts[first + k] = {contact.offset, {}, contact.facet};
    }
    rows.counts[row] = found.count;
  }

  /// The slot of the contact that this one continues, or -1.
  SLUICE_INLINE int predecessor(IndexRange slots, const Candidate& contact, double reach) const {
    int best = -1;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      const Contact& old = rows.contacts[slot];
      const bool is_other_image =
          dot(searcher.walls.period, searcher.walls.period) > 0 && dot(old.offset, contact.offset) < 0;
      if (old.facet == contact.facet && !is_other_image) return slot;
      const Vec3d turn = reach * (unit_vector(old.offset) - unit_vector(contact.offset));
      const double circle_squared = reach * reach - at_most(dot(old.offset, old.offset), contact.distance_squared());
      if (dot(turn, turn) <= circle_squared && (best < 0 || old.facet > rows.contacts[best].facet)) best = slot;
    }
    return best;
  }

  SLUICE_INLINE void pass_on_memories(int row, const FoundContacts& found, double reach) const {
    const IndexRange slots = rows.slots(row);
    Memory kept[most_contacts];
    for (int k = 0; k < found.count; ++k) {
      const int slot = predecessor(slots, found.contacts[k], reach);
      kept[k] = slot < 0 ? Memory{} : rows.memories[slot];
    }
    for (int k = 0; k < found.count; ++k) rows.memories[slots.begin + k] = kept[k];
  }
};

}  // namespace detail

void ContactSet::choose_particles(const ParticleContainer& particles, double margin) {
  const TimedRegion timer("wall::choose");
  const detail::Searcher searcher(walls_, particles, rules_);
  surveys_.resize_for_overwrite(particles.size());
  const auto survey = overwrite(surveys_);
  for_each_team<Occupancy::Low>(
      "wall::choose::survey", surveys_.indices(), detail::team_for_trees(particles.size()),
      KOKKOS_LAMBDA(int i, const Team& team) {
        const Survey own = searcher.includes[searcher.phase(i)] ? searcher.around(i, margin).survey(team) : Survey{};
        if (team.leads()) survey(i) = own;
      });
  const int row_count = selection_
                            .fill(
                                "wall::choose::select", particles.size(), 1,
                                KOKKOS_LAMBDA(int i, int /*list*/) { return survey(i).facet_count > 0; }, particles_)
                            .back();

  for (DualArray<int>* array : {&starts_, &counts_, &list_starts_}) array->resize_for_overwrite(row_count + 1);
  const auto particle = read(particles_);
  const auto start = overwrite(starts_), count = overwrite(counts_), list_start = overwrite(list_starts_);
  for_each(
      "wall::choose::rows", starts_.indices(), KOKKOS_LAMBDA(int row) {
        const Survey own = row < row_count ? survey(particle(row)) : Survey{};
        start(row) = at_most<int>(own.facet_count, most_contacts);
        list_start(row) = own.is_listed() ? own.facet_count : 0;
        count(row) = 0;
      });
  if (rules_.is_searched) {
    contacts_.resize_for_overwrite(exclusive_scan_with_total(starts_));
    list_facets(particles, margin);
  }
  memories_.resize_for_overwrite(rules_.remembers ? contacts_.size() : 0);
  contacts_.overwrite(MemorySpace::Device);
  memories_.overwrite(MemorySpace::Device);
}

void ContactSet::list_facets(const ParticleContainer& particles, double margin) {
  const int count = exclusive_scan_with_total(list_starts_);
  for (DualBuffer* array : std::initializer_list<DualBuffer*>{&listed_rows_, &listed_facets_, &may_touch_})
    array->resize_for_overwrite(count);
  for_each_team<Occupancy::Low>("wall::choose::facets", count > 0 ? particles_.indices() : IndexRange{},
                                detail::team_for_trees(particles_.indices().end),
                                detail::ListFacets{{walls_, particles, rules_},
                                                   margin,
                                                   read(particles_),
                                                   read(list_starts_),
                                                   overwrite(listed_rows_),
                                                   overwrite(listed_facets_)});
}

void ContactSet::search(const ParticleContainer& particles, Housekeeping& housekeeping) {
  const TimedRegion timer("wall::search");
  const detail::Searcher searcher(walls_, particles, rules_);
  const auto particle = read(particles_), row_of = read(listed_rows_), facet = read(listed_facets_);
  const auto may_touch = overwrite(may_touch_);
  // A thread for each facet, since a GPU would wait long for one that tries all of a row.
  for_each_receiver<Occupancy::Low>(
      "wall::search::facets", may_touch_.indices(),
      KOKKOS_LAMBDA(int k) { may_touch(k) = searcher.around(particle(row_of(k))).may_touch(facet(k)) ? 1 : 0; });
  for_each_receiver<Occupancy::Low>("wall::search", particles_.indices(),
                                    detail::FindContacts{.searcher = searcher,
                                                         .rows = rows(),
                                                         .list_starts = list_starts_.read(MemorySpace::Device),
                                                         .listed_facets = facet.data(),
                                                         .may_touch = may_touch.data(),
                                                         .survey = read(surveys_),
                                                         .identifier = read(particles.identifiers()),
                                                         .alarm = Alarm(housekeeping),
                                                         .keeps_nearest = rules_.keeps_nearest,
                                                         .merges_dents = rules_.merges_dents});
}

ContactRows ContactSet::rows(MemorySpace space) {
  // The host only looks, so that the device's copy stays current.
  const auto access = [space]<class T>(DualArray<T>& array) {
    return space == MemorySpace::Device ? array.write(space) : const_cast<T*>(array.read(space));
  };
  return {particles_.indices(), particles_.read(space), starts_.read(space),
          access(counts_),      access(contacts_),      rules_.remembers ? access(memories_) : nullptr};
}

}  // namespace sluice::wall
