#include "particle/search/neighbour_list.hpp"

#include "core/log.hpp"
#include "core/timers.hpp"
#include "particle/search/neighbour_rows.hpp"
#include "particle/search/particle_loop.hpp"

namespace sluice {
namespace detail {

struct FillRows {
  CellLookup cells;
  PerPhase<bool> is_partner;
  RowLayout<int> rows;
  int* longest_row;

  SLUICE_INLINE void operator()(int i) const {
    RowWriter writer(rows.first_group(i), rows.capacity);
    for (int p = 0; p < phase_count; ++p) {
      const auto partner = static_cast<Phase>(p);
      const int before = writer.length();
      if (is_partner[partner]) {
#if SLUICE_PACK_BYTES > 0
        cells.for_each_pack(i, partner, [&](Pack<int> chosen, Pack<int> j) { writer.append(chosen, j); });
#else
        cells.for_each_neighbour(i, partner, [&](int j) { writer.append(j); });
#endif
      }
      rows.count(i, partner) = writer.length() - before;
      writer.pad_chunk(i);
    }
    if (writer.needed() > rows.capacity) raise_to(longest_row, writer.needed());
  }
};

struct MeasureRows {
  CellLookup cells;
  PerPhase<bool> is_partner;
  int* longest_row;

  SLUICE_INLINE void operator()(int i) const {
    int length = row_slack;
    for (int p = 0; p < phase_count; ++p) {
      if (is_partner.values[p]) length += rounded_up(cells.count_neighbours(i, static_cast<Phase>(p)), row_chunk);
    }
    raise_to(longest_row, length);
  }
};

}  // namespace detail

namespace {

/// What a particle needs beside its rows, for records and for sorting without thrift.
constexpr double other_bytes_per_particle = 160;

}  // namespace

NeighbourList::NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships, SearchMode mode)
    : reach_(reach),
      partnerships_(partnerships),
      mode_(mode),
      decomposition_(CellGrid(domain, (1 + ListPlan::thickest_skin) * reach), partnerships) {}

/// Returns false if it may give up, and the rows do not fit in memory.
bool NeighbourList::fill(Rows& rows, const PerPhase<bool>& is_partner) {
  if (rows.receivers.empty()) return true;
  if (rows.capacity == 0) {
    for_each_receiver("search::list::measure", rows.receivers,
                      detail::MeasureRows{lookup(), is_partner, longest_row_.pointer()});
  }
  for (int needed = rows.capacity > 0 ? rows.capacity : std::max(longest_row_.get(), row_chunk); needed > 0;
       needed = longest_row_.get()) {
    if (needed > rows.capacity) {
      rows.capacity = rounded_up(needed + needed / 16, row_chunk);
      longest_row_.set(0);
    }
    const auto index_count =
        static_cast<std::size_t>(rounded_up(rows.receivers.size(), interleaved_rows)) * rows.capacity;
    if (index_count > rows.indices.capacity()) {
      rows.indices.release();
      const std::size_t with_reserve = index_count + (mpi::size() > 1 ? index_count / 16 : 0);
      const double bytes = sizeof(int) * static_cast<double>(with_reserve) + other_bytes_per_particle * record_count_;
      if (mode_ == SearchMode::Automatic && bytes > room_for_kernels()) return false;
      rows.indices.resize_for_overwrite(with_reserve);
    }
    rows.indices.resize_for_overwrite(index_count);
    rows.counts.resize_for_overwrite(std::size_t{phase_count} * rows.receivers.size());
    const RowLayout<int> layout{rows.indices.overwrite(MemorySpace::Device), rows.counts.overwrite(MemorySpace::Device),
                                rows.receivers, rows.capacity};
    for_each_receiver("search::list::fill", rows.receivers,
                      detail::FillRows{lookup(), is_partner, layout, longest_row_.pointer()});
  }
  return true;
}

void NeighbourList::switch_to_cells() {
  log::info("search:    neighbour lists do not fit in memory, so every sweep walks the cells, which is slower");
  mode_ = SearchMode::Cells;
  for (Rows& rows : rows_.values) rows = Rows();
}

void NeighbourList::build(ParticleContainer& particles, const ListPlan& plan, State position) {
  plan_ = plan;
  decomposition_.arrange(particles, position, has_room_ ? Thrift::SaveTime : Thrift::SaveMemory);
  record_count_ = particles.size() + halo().ghost_count();
  if (walks_cells()) return;

  const TimedRegion timer("search::list");
  bool fits = true;
  for (const Phase phase : all_phases) {
    rows_[phase].receivers = cells().receivers(phase).all;
    fits = fits && fill(rows_[phase], partnerships_[phase]);
  }
  has_room_ = !mpi::on_any_rank(!fits);
  if (!has_room_) switch_to_cells();
}

const NeighbourList::Rows& NeighbourList::list_batch(IndexRange receivers, const PerPhase<bool>& is_partner) {
  batch_.receivers = receivers;
  fill(batch_, is_partner);
  return batch_;
}

}  // namespace sluice
