#include "particle/models/fluid/sweeps/screen.hpp"

#include "core/timers.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/search/cell_lookup.hpp"
#include "particle/search/neighbour_rows.hpp"
#include "particle/search/particle_loop.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"
#include "particle/walls/line_of_sight.hpp"

namespace sluice::sph {
namespace detail {

template <class Real>
struct ScreenRows {
  wall::WallView walls;
  wall::ContactRows near;
  bool has_contacts, has_lists;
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

  SLUICE_INLINE Vec3d offset_to(int i, int j) const {
    return unit * convert<double>(frame.offset(records[j].xyz(), records[i].xyz()));
  }

  /// Only what lies beyond the plane of a contact can be hidden.
  SLUICE_INLINE bool may_be_hidden(int row, const Vec3d& offset) const {
    if (dot(offset, offset) >= reach * reach) return false;
    if (!has_contacts) return true;
    for (int slot = near.slots(row).begin; slot < near.slots(row).end; ++slot) {
      const Vec3d to_wall = near.contacts[slot].offset;
      if (dot(offset, to_wall) > 0.98 * dot(to_wall, to_wall)) return true;
    }
    return false;
  }

  SLUICE_INLINE void operator()(int row) const {
    const int i = near.particles[row];
    const RowLayout<int>& own = lists[phase(i)];
    bool is_due = false;
    if (!has_contacts || !near.slots(row).empty()) {
      own.for_each_partner([&](Phase partner) {
        cells.for_each_neighbour(i, partner, [&](int j) { is_due = is_due || may_be_hidden(row, offset_to(i, j)); });
      });
    }
    const bool was_screened = is_screened[row] != 0;
    is_screened[row] = is_due ? 1 : 0;
    if (is_due || was_screened) list_visible(row, i, own);
  }

  /// A wall of particles is hidden only where it lies right behind the mesh. If the mesh stood on it, pairs would come
  /// and go as the fluid moves past the foot, and stir it.
  SLUICE_FUNCTION bool is_hidden(int row, int j, Phase partner) const {
    const int i = near.particles[row];
    const Vec3d from = load(position, i), offset = offset_to(i, j);
    if (!may_be_hidden(row, offset)) return false;
    const wall::LineOfSight sight(walls, from, offset, margin);
    if (!sight.is_blocked() || (partner == Phase::boundary) == (phase(i) == Phase::boundary)) return sight.is_blocked();
    const Vec3d across = dot(offset, sight.normal()) * sight.normal();
    return wall::LineOfSight(walls, partner == Phase::boundary ? from + offset - across : from, across, margin)
        .is_blocked();
  }

  SLUICE_FUNCTION void list_visible(int row, int i, const RowLayout<int>& own) const {
    if (!has_lists) {
      return own.for_each_partner([&](Phase partner) {
        cells.for_each_neighbour(i, partner, [&](int j) {
          if (is_hidden(row, j, partner)) alarm.raise({fault::UnscreenedWall, identifier(i), 0});
        });
      });
    }
    RowWriter writer(own.first_group(i), own.capacity);
    own.for_each_partner([&](Phase partner) {
      const int before = writer.length();
      cells.for_each_neighbour(i, partner, [&](int j) {
        if (!is_hidden(row, j, partner)) writer.append(j);
      });
      own.count(i, partner) = writer.length() - before;
      writer.pad_chunk(i);
    });
  }
};

void reset(DualArray<int>& flags, int count) {
  flags.resize_for_overwrite(count);
  const auto flag = overwrite(flags);
  for_each("sph::screen::reset", flags.indices(), KOKKOS_LAMBDA(int row) { flag(row) = 0; });
}

wall::ContactSet::Rules rules_for_others(const Parameters& parameters) {
  wall::ContactSet::Rules rules{.name = "screen", .includes = {}};
  for (const Phase phase : parameters.phases())
    rules.includes[phase] = std::ranges::count(parameters.driven(), phase) == 0;
  return rules;
}

}  // namespace detail

Screen::Screen(const Parameters& parameters, wall::ContactSet& contacts)
    : contacts_(contacts), others_(contacts.walls(), detail::rules_for_others(parameters)) {}

void Screen::follow_lists(const ParticleContainer& particles, double choice_margin) {
  others_.choose_particles(particles, choice_margin);
  for (const auto& [set, flags] : {std::pair(&contacts_, &of_fluid_), {&others_, &of_others_}}) {
    detail::reset(*flags, set->rows().rows.size());
  }
}

template <class Real>
void Screen::apply(const Sweeps<Real>& sweeps, Housekeeping& housekeeping) {
  const TimedRegion timer("sph::screen");
  const Neighbourhood<Real>& neighbourhood = sweeps.records.neighbourhood;
  NeighbourList& list = neighbourhood.list;
  list.halo().finish();
  PerPhase<RowLayout<int>> lists;
  for (const Phase phase : all_phases) {
    if (!list.walks_cells()) lists[phase] = writable_layout_of(list.rows_writable(phase));
    lists[phase].partners = bits_of(list.partnerships()[phase]);
  }
  for (const auto& [set, flags] : {std::pair(&contacts_, &of_fluid_), {&others_, &of_others_}}) {
    const detail::ScreenRows<Real> screen{.walls = set->walls().view(),
                                          .near = set->rows(),
                                          .has_contacts = set == &contacts_,
                                          .has_lists = !list.walks_cells(),
                                          .is_screened = flags->write(MemorySpace::Device),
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
    for_each_receiver<Occupancy::Low>("sph::screen::rows", screen.near.rows, screen);
  }
}

template void Screen::apply(const Sweeps<float>&, Housekeeping&);
template void Screen::apply(const Sweeps<double>&, Housekeeping&);

}  // namespace sluice::sph
