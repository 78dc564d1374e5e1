#include "particle/models/fluid/sweeps/screen.hpp"

#include "core/timers.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/search/particle_loop.hpp"
#include "particle/search/row_writing.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"
#include "particle/walls/line_of_sight.hpp"

namespace sluice::sph {
namespace detail {

/// Its rows are those of the fluid, which have contacts, and then the others near a wall.
template <class Real>
struct ScreenRows {
  wall::WallView walls;
  wall::ContactRows near;
  const int* others;
  bool has_lists;
  int* is_screened;
  CellLookup cells;
  PerPhase<RowLayout<int>> lists;
  Frame<Real> frame;
  const Quad<Real>* records;
  ConstVectorView position;
  View<const Phase*> phase;
  View<const Identifier*> identifier;
  double unit, reach, margin;
  Alarm alarm;

  SLUICE_INLINE bool has_contacts(int row) const { return row < near.rows.end; }
  SLUICE_INLINE int particle_of(int row) const {
    return has_contacts(row) ? near.particles[row] : others[row - near.rows.end];
  }

  SLUICE_INLINE Vec3d offset_to(int i, int j) const {
    return unit * convert<double>(frame.offset(records[j].xyz(), records[i].xyz()));
  }

  /// Only what lies beyond the plane of a contact can be hidden.
  SLUICE_INLINE bool may_be_hidden(int row, const Vec3d& offset) const {
    if (dot(offset, offset) >= reach * reach) return false;
    if (!has_contacts(row)) return true;
    for (int slot = near.slots(row).begin; slot < near.slots(row).end; ++slot) {
      const Vec3d to_wall = near.contacts[slot].offset;
      if (dot(offset, to_wall) > 0.98 * dot(to_wall, to_wall)) return true;
    }
    return false;
  }

  template <class Visit>
  SLUICE_INLINE void for_each_record(const PlainRow<std::byte>& list, int length, const Team& /*team*/,
                                     const Visit& visit) const {
    for (int k = 0; k < length; k += lanes<Pack<Real>>)
      visit(gather<Pack<Real>>(records, [&](int lane) { return list[k + lane]; }));
  }

  template <class Visit>
  SLUICE_INLINE void for_each_record(const TiledRow<std::byte>& list, int length, const Team& team,
                                     const Visit& visit) const {
    for (int half = team.member(); half < length / HalfChunk::size; half += team.size()) {
      const HalfChunk places = list.unpack(list.load(list.half(half)));
      SLUICE_UNROLL
      for (const int j : places.indices) visit(load_constant(records + j));
    }
  }

  /// The same more generously and much sooner, for a whole list.
  SLUICE_INLINE bool may_hide_any(int row, const Row<std::byte>& list, int length, const Team& team) const {
    using T = Pack<Real>;
    const Vec3<Real> own = records[near.particles[row]].xyz();
    Mask<T> is_beyond{};
    for (int slot = near.slots(row).begin; slot < near.slots(row).end; ++slot) {
      const Vec3<Real> from_wall = convert<Real>(-1 / unit * near.contacts[slot].offset);
      const Real plane = Real{0.97} * dot(from_wall, from_wall);
      for_each_record(list, length, team, [&](const Quad<T>& other) {
        is_beyond |= dot(frame.offset(own, other.xyz()), from_wall) > plane;
      });
    }
    return team.any(in_any_lane(is_beyond));
  }

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const int i = particle_of(row);
    const RowLayout<int>& own = lists[phase(i)];
    const bool is_near = !has_contacts(row) || !near.slots(row).empty();
    if (!has_lists) return is_near ? refuse_hidden(row, own, team) : void();
    const Row<std::byte> list = own.row(i);
    if (team.any(is_screened[row] != 0)) {
      write_row(cells, own, i, team);
      team.wait();
    }
    bool hides = false;
    if (is_near && (!has_contacts(row) || may_hide_any(row, list, own.length(i), team))) {
      int first = 0;
      own.for_each_partner([&](Phase partner) {
        const int count = own.count(i, partner);
        for (int k = first + team.member(); k < first + count; k += team.size()) {
          if (!is_hidden(row, list[k], partner)) continue;
          list.set(k, i);
          hides = true;
        }
        first += rounded_up(count, row_chunk);
      });
    }
    hides = team.any(hides);
    if (team.leads()) is_screened[row] = hides ? 1 : 0;
  }

  /// A wall of particles is hidden only where it lies right behind the mesh. If the mesh stood on it, pairs would come
  /// and go as the fluid moves past the foot, and stir it.
  SLUICE_FUNCTION bool is_hidden(int row, int j, Phase partner) const {
    const int i = particle_of(row);
    const Vec3d from = load(position, i), offset = offset_to(i, j);
    if (!may_be_hidden(row, offset)) return false;
    const wall::LineOfSight sight(walls, from, offset, margin);
    if (!sight.is_blocked() || (partner == Phase::boundary) == (phase(i) == Phase::boundary)) return sight.is_blocked();
    const Vec3d across = dot(offset, sight.normal()) * sight.normal();
    return wall::LineOfSight(walls, partner == Phase::boundary ? from + offset - across : from, across, margin)
        .is_blocked();
  }

  SLUICE_FUNCTION void refuse_hidden(int row, const RowLayout<int>& own, const Team& team) const {
    const int i = particle_of(row);
    own.for_each_partner([&](Phase partner) {
      const auto look_at = [&](int j) {
        if (is_hidden(row, j, partner)) alarm.raise({fault::UnscreenedWall, identifier(i), 0});
      };
      cells.for_each_neighbour(i, partner, look_at, team);
    });
  }
};

void reset(DualArray<int>& flags, int count) {
  flags.resize_for_overwrite(count);
  const auto flag = overwrite(flags);
  for_each("sph::screen::reset", flags.indices(), KOKKOS_LAMBDA(int row) { flag(row) = 0; });
}

wall::ContactSet::Rules rules_for_others(const Parameters& parameters) {
  wall::ContactSet::Rules rules{.name = "screen", .includes = {}, .is_searched = false};
  for (const Phase phase : parameters.phases())
    rules.includes[phase] = std::ranges::count(parameters.driven(), phase) == 0;
  return rules;
}

}  // namespace detail

Screen::Screen(const Parameters& parameters, wall::ContactSet& contacts)
    : contacts_(contacts), others_(contacts.walls(), detail::rules_for_others(parameters)) {}

void Screen::follow_lists(const ParticleContainer& particles, double choice_margin) {
  others_.choose_particles(particles, choice_margin);
  detail::reset(is_screened_, contacts_.rows().rows.size() + others_.rows().rows.size());
}

template <class Real>
void Screen::apply(const Sweeps<Real>& sweeps, Housekeeping& housekeeping) {
  const TimedRegion timer("sph::screen");
  const Neighbourhood<Real>& neighbourhood = sweeps.records.neighbourhood;
  NeighbourList& list = neighbourhood.list;
  list.halo().finish();
  PerPhase<RowLayout<int>> lists;
  for (const Phase phase : all_phases) {
    if (!list.walks_cells()) lists[phase] = writable_layout_of(list.rows_writable(), phase);
    lists[phase].partners = bits_of(list.partnerships()[phase]);
  }
  const detail::ScreenRows<Real> screen{.walls = contacts_.walls().view(),
                                        .near = contacts_.rows(),
                                        .others = others_.rows().particles,
                                        .has_lists = !list.walks_cells(),
                                        .is_screened = is_screened_.write(MemorySpace::Device),
                                        .cells = list.lookup(),
                                        .lists = lists,
                                        .frame = neighbourhood.frame,
                                        .records = neighbourhood.positions.read(MemorySpace::Device),
                                        .position = read<State::position>(sweeps.particles),
                                        .phase = read(sweeps.particles.phases()),
                                        .identifier = read(sweeps.particles.identifiers()),
                                        .unit = neighbourhood.unit,
                                        .reach = sweeps.parameters.reach(),
                                        .margin = 1e-3 * sweeps.parameters.settings().spacing,
                                        .alarm = Alarm(housekeeping)};
  for_each_team<Occupancy::Low>("sph::screen::rows", is_screened_.indices(), list.team_size_at_walls(), screen);
}

template void Screen::apply(const Sweeps<float>&, Housekeeping&);
template void Screen::apply(const Sweeps<double>&, Housekeeping&);

}  // namespace sluice::sph
