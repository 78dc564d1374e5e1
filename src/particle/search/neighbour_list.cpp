#include "particle/search/neighbour_list.hpp"

#include "core/timers.hpp"
#include "particle/search/neighbour_rows.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {
namespace detail {

struct FillRows {
  CellLookup cells;
  PerPhase<bool> is_partner;
  RowLayout<int> rows;
  int first_receiver;
  int* longest_row;

  SLUICE_INLINE void operator()(int i) const {
    using T = Pack<float>;
    const int row = i - first_receiver;
    const Vec3<float> own = cells.sites[i].xyz();
    RowWriter writer(rows.first_group(row), rows.capacity);
    const auto test_run = [&](int begin, int end) {
      for (int k = begin; k < end; k += lanes<T>) {
        const Quad<T> site = gather<T>(cells.sites + k, [](int lane) { return lane; });
        const Vec3<T> offset = cells.grid.frame.offset(own, site.xyz());
        const auto j = bit_cast<Pack<int>>(site.w);
        writer.append(both(both(dot(offset, offset) < 1, j != i), first_lanes<T>(end - k)), j);
      }
    };
    for (int p = 0; p < phase_count; ++p) {
      const auto partner = static_cast<Phase>(p);
      const int before = writer.length();
      if (is_partner[partner]) cells.for_each_run(own, partner, test_run);
      rows.count(row, partner) = writer.length() - before;
      writer.pad_group(i);
    }
    if (writer.needed() > rows.capacity) raise_to(longest_row, writer.needed());
  }
};

}  // namespace detail

namespace {

/// In reaches. A thicker skin makes every sweep longer, a thinner one the builds more frequent.
constexpr double skin_thickness = 0.1;

int rounded_up(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

}  // namespace

NeighbourList::NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships)
    : skin_(skin_thickness * reach), partnerships_(partnerships), cells_(CellGrid(domain, reach + skin_)) {}

void NeighbourList::build(ParticleContainer& particles) {
  {
    const TimedRegion timer("search::sort");
    cells_.sort(particles);
  }
  const TimedRegion timer("search::list");
  for (const Phase phase : all_phases) {
    Rows& rows = rows_[phase];
    rows.receivers = particles.range_of(phase);
    if (rows.receivers.empty()) continue;
    const int row_count = rows.receivers.size();
    rows.counts.resize_for_overwrite(std::size_t{phase_count} * row_count);
    for (int needed = std::max(rows.capacity, group_size); needed > 0; needed = longest_row_.get()) {
      if (needed > rows.capacity) rows.capacity = rounded_up(needed + needed / 16, group_size);
      rows.indices.resize_for_overwrite(static_cast<std::size_t>(rounded_up(row_count, interleaved_rows)) *
                                        rows.capacity);
      const RowLayout<int> layout{rows.indices.overwrite(MemorySpace::Device),
                                  rows.counts.overwrite(MemorySpace::Device), row_count, rows.capacity};
      longest_row_.set(0);
      for_each_receiver("search::list::fill", rows.receivers,
                        detail::FillRows{cells_.lookup(), partnerships_[phase], layout, rows.receivers.begin,
                                         longest_row_.pointer()});
    }
  }
}

}  // namespace sluice
