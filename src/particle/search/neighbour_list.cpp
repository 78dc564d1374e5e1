#include "particle/search/neighbour_list.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/memory/selection_kernels.hpp"
#include "core/timers.hpp"
#include "particle/search/particle_loop.hpp"
#include "particle/search/row_writing.hpp"

namespace sluice {
namespace detail {

/// Two lists for each phase: its interior and its border.
struct IsInContact {
  PerPhase<RowLayout<const int>> rows;
  PerPhase<int> first_at_border;

  SLUICE_INLINE bool operator()(int i, int list) const {
    const auto phase = static_cast<Phase>(list / 2);
    const IndexRange receivers = rows[phase].receivers;
    if (i < receivers.begin || i >= receivers.end || (i >= first_at_border[phase]) != (list % 2 == 1)) return false;
    int partners = 0;
    rows[phase].for_each_partner([&](Phase partner) {
      if (is_mobile(partner) != is_mobile(phase)) partners += rows[phase].count(i, partner);
    });
    return partners > 0;
  }
};

}  // namespace detail

namespace {

/// What a particle needs beside its rows, for records and for the work arrays of sorting.
constexpr double other_bytes_per_particle = 220;

}  // namespace

NeighbourList::NeighbourList(const Domain& domain, double reach, const Partnerships& partnerships, SearchMode mode,
                             double thickest_skin, float halo_width, double particle_count)
    : reach_(reach),
      thickest_skin_(thickest_skin),
      particle_count_(particle_count),
      partnerships_(partnerships),
      mode_(mode),
      decomposition_(
          CellGrid(domain, (1 + thickest_skin) * reach, mode == SearchMode::Pairs ? CellGrid::coarse : CellGrid::fine),
          partnerships, halo_width) {}

int NeighbourList::team_size() const { return particle_count_ > 2e5 ? 2 : particle_count_ > 4e4 ? 4 : 8; }

int NeighbourList::team_size_at_walls() const {
  return particle_count_ > 1e6 ? 2 : particle_count_ > 4e5 ? 4 : particle_count_ > 1e5 ? 8 : Team::largest;
}

/// Returns false if the search may change to cells, and the rows do not fit in memory.
bool NeighbourList::make_room(std::size_t bytes) {
  DualArray<std::byte>& indices = rows_.indices;
  if (bytes > indices.capacity()) {
    indices.release();
    bytes += mpi::size() > 1 ? bytes / 16 : has_packs ? 0 : bytes / 64 + std::min<std::size_t>(bytes / 8, 1 << 20);
    // The first build frees its work arrays, and from the second on the other arrays are already allocated.
    const double still_to_come = build_count_ > 1 ? 0 : other_bytes_per_particle * record_count_;
    if (mode_ == SearchMode::Automatic && static_cast<double>(bytes) + still_to_come > room_for_kernels()) return false;
  }
  indices.resize_for_overwrite(has_packs ? bytes : std::max(bytes, indices.capacity()));
  return true;
}

/// A fill that lacks room only counts, and is then repeated.
bool NeighbourList::fill(const Partnerships& partnerships) {
  rows_.is_wide = record_count_ > TiledRow<std::byte>::widest_narrow_index;
  const std::size_t layer_bytes = sizeof(unsigned) * TiledRow<std::byte>::words_of_layer(rows_.is_wide);
  const std::size_t slack = has_packs ? 0 : Team::largest / 2 * layer_bytes;  // a sweep loads one turn too many
  detail::FillRows job{
      .cells = lookup(), .rows = {}, .thread_ends = {}, .demand = nullptr, .layers_before = 0, .layer_capacity = 0};
  int threads = 0;
  for (const Phase phase : all_phases) {
    Rows::OfPhase& own = rows_.of_phase[phase];
    const int count = own.receivers.size();
    own.partners = bits_of(partnerships[phase]);
    own.counts.resize_for_overwrite(static_cast<std::size_t>(std::bit_width(own.partners | 1)) * count);
    own.tile_starts.resize_for_overwrite(has_packs ? 0 : (count + rows_per_tile - 1) / rows_per_tile);
    own.counts.overwrite(MemorySpace::Device);
    own.tile_starts.overwrite(MemorySpace::Device);
    job.thread_ends[phase] = threads += rounded_up(count, rows_per_tile);
  }
  for (std::size_t layers = 0;;) {
    std::size_t bytes = layers * layer_bytes;
    for (const Phase phase : all_phases) {
      if (!has_packs) break;
      Rows::OfPhase& own = rows_.of_phase[phase];
      const int needed = std::max(last_demand_.capacities[phase], 1);
      if (needed > own.capacity) own.capacity = rounded_up(needed + needed / 16, row_chunk);
      own.first_byte = bytes;
      bytes += sizeof(int) * own.capacity * own.receivers.size();
    }
    if (!make_room(bytes + slack)) return false;
    rows_.indices.overwrite(MemorySpace::Device);
    for (const Phase phase : all_phases) job.rows[phase] = writable_layout_of(rows_, phase);
    job.demand = demand_.pointer();
    job.layers_before = last_demand_.layers;
    job.layer_capacity = (rows_.indices.size() - slack) / layer_bytes;
    for_each_receiver("search::list::fill", {0, threads}, job);
    last_demand_ = demand_.get();
    layers = last_demand_.layers - job.layers_before;
    const auto has_room = [&](Phase phase) { return last_demand_.capacities[phase] <= job.rows[phase].capacity; };
    if (layers <= job.layer_capacity && std::ranges::all_of(all_phases, has_room)) return true;
  }
}

void NeighbourList::list_contacts(int phase_limit) {
  detail::IsInContact is_in_contact;
  int count = 0;
  for (const Phase phase : all_phases) {
    is_in_contact.rows[phase] = layout_of(rows_, phase);
    is_in_contact.first_at_border[phase] = cells().receivers(phase).first_at_border;
    count += rows_.of_phase[phase].receivers.size();
  }
  constexpr int bound_by_launches = 1 << 18;
  if (on_gpu && count < bound_by_launches) return;
  contact_starts_ = selection_.fill("search::list::contacts", count, 2 * phase_limit, is_in_contact, contacts_);
  contact_starts_.resize(2 * phase_count + 1, int{contact_starts_.back()});
}

std::optional<NeighbourList::Contacts> NeighbourList::contacts(Phase phase) const {
  if (contact_starts_.empty()) return std::nullopt;
  const int* start = &contact_starts_[2L * static_cast<int>(phase)];
  return Contacts{contacts_.read(MemorySpace::Device), {{start[0], start[2]}, start[1]}};
}

void NeighbourList::switch_to_cells() {
  log::info("search:    neighbour lists do not fit in memory, so every sweep walks the cells, which is slower");
  mode_ = SearchMode::Cells;
  rows_ = Rows();
  demand_.set(last_demand_ = {});
}

WorkMemory NeighbourList::work_memory() const {
  if (!decomposition_.has_halo()) return WorkMemory::KeptSmall;
  // Pinned memory is slow to get.
  return has_room_ || (memory_ledger().keeps_on_host && build_count_ > 0) ? WorkMemory::Kept : WorkMemory::Freed;
}

void NeighbourList::build(ParticleContainer& particles, const ListPlan& plan, State position) {
  plan_ = plan;
  // A pair that does not touch costs little, so a PairList takes all the skin.
  plan_.skin = mode_ == SearchMode::Pairs ? thickest_skin_ : std::min(plan.skin, thickest_skin_);
  // The old rows are of no more use, so the states can be reordered in their memory.
  const bool lends_rows = has_rows() && has_room_;
  if (lends_rows) particles.swap_scratch(rows_.indices);
  decomposition_.arrange(particles, position, work_memory());
  if (lends_rows) particles.swap_scratch(rows_.indices);
  record_count_ = particles.size() + halo().ghost_count();
  ++build_count_;
  is_outdated_ = false;
  contact_starts_.clear();
  has_room_ = has_room_ || mode_ == SearchMode::Pairs;
  if (!has_rows()) return;

  const TimedRegion timer("search::list");
  const bool is_too_long = sizeof(Quad<double>) * record_count_ > Textures::most_bytes();
  if (is_too_long && mode_ == SearchMode::Lists)
    throw RunError("this GPU cannot address so many particles through lists; leave NEIGHBOUR_SEARCH out, or use more");
  for (const Phase phase : all_phases) rows_.of_phase[phase].receivers = cells().receivers(phase).all;
  has_room_ = !mpi::on_any_rank(is_too_long || !fill(partnerships_));
  if (has_room_) {
    list_contacts(particles.phase_limit());
  } else {
    switch_to_cells();
  }
}

void NeighbourList::list_batch(Phase phase, IndexRange receivers, const PerPhase<bool>& is_partner) {
  Partnerships partnerships;
  partnerships[phase] = is_partner;
  for (const Phase other : all_phases) rows_.of_phase[other].receivers = other == phase ? receivers : IndexRange{};
  fill(partnerships);
}

}  // namespace sluice
