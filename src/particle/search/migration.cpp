#include "particle/search/migration.hpp"

#include "core/memory/selection_kernels.hpp"
#include "particle/views.hpp"

namespace sluice {
namespace {

void find_owners(const ConstVectorView& position, const FixedPointFrame& frame, const DualArray<Cut>& cut_array,
                 DualArray<int>& owners) {
  const int rank_count = mpi::size();
  const Cut* cuts = cut_array.read(MemorySpace::Device);
  const auto owner = overwrite(owners);
  for_each(
      "decomposition::migration::owners", owners.indices(),
      KOKKOS_LAMBDA(int i) { owner(i) = owner_of(frame.encode(load(position, i)), cuts, rank_count); });
}

void mark_ranks(const DualArray<int>& owners, DualArray<int>& ranks_in_use) {
  clear_on_device(ranks_in_use);
  const auto owner = read(owners);
  const auto in_use = write(ranks_in_use);
  for_each(
      "decomposition::migration::ranks", owners.indices(), KOKKOS_LAMBDA(int i) { raise_to(&in_use(owner(i)), 1); });
}

std::vector<int> list_by_owner(const DualArray<int>& owners, const DualArray<int>& targets, DualArray<int>& indices,
                               Selection& selection) {
  const auto owner = read(owners);
  const auto target = read(targets);
  return selection.fill(
      "decomposition::migration::select", static_cast<int>(owners.size()), static_cast<int>(targets.size()),
      KOKKOS_LAMBDA(int i, int list) { return owner(i) == target(list); }, indices);
}

void mark_leaving(const DualArray<int>& owners, DualArray<std::uint8_t>& marks) {
  const int own_rank = mpi::rank(), count_before = static_cast<int>(owners.size());
  const auto owner = read(owners);
  const auto leaves = overwrite(marks);
  for_each(
      "decomposition::migration::mark", {0, static_cast<int>(marks.size())},
      KOKKOS_LAMBDA(int i) { leaves(i) = i < count_before && owner(i) != own_rank ? 1 : 0; });
}

}  // namespace

/// Returns the other ranks among the owners.
std::vector<int> Migration::find_targets(const DualArray<int>& owners) {
  ranks_.resize_for_overwrite(mpi::size());
  mark_ranks(owners, ranks_);
  std::vector<int> targets;
  const int* in_use = ranks_.read();
  for (int rank = 0; rank < mpi::size(); ++rank) {
    if (in_use[rank] != 0 && rank != mpi::rank()) targets.push_back(rank);
  }
  return targets;
}

void Migration::run(ParticleContainer& particles, State position, const FixedPointFrame& frame,
                    const Regions& regions) {
  cuts_.assign(regions.cuts());
  owners_.resize_for_overwrite(particles.size());
  find_owners(read_vectors(particles, position), frame, cuts_, owners_);
  run(particles, owners_);
}

void Migration::run(ParticleContainer& particles, const DualArray<int>& owners) {
  const std::vector<int> targets = find_targets(owners);
  ranks_.assign(targets);
  const std::vector<int> starts = list_by_owner(owners, ranks_, routes_.indices, selection_);
  routes_.announce(1, targets, starts);

  const int count_before = particles.size();
  particles.resize(count_before + routes_.arrival_count());
  const std::vector<DualBuffer*> arrays = particles.arrays();
  exchange_.start(routes_, {0, 1}, arrays, arrays, count_before);
  exchange_.finish();
  if (particles.stores(State::contact_record_count)) records_.follow(particles, routes_, targets, starts);
  constexpr int few = 1 << 16;  // after a new bisection the buffers hold a large part of the rank
  if (routes_.indices.size() + routes_.arrival_count() > few) exchange_.release_buffers();
  if (targets.empty()) return;
  leaving_.resize_for_overwrite(particles.size());
  mark_leaving(owners, leaving_);
  particles.remove(leaving_);
}

}  // namespace sluice
