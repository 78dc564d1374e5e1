#include "particle/search/halo.hpp"

#include "core/memory/selection_kernels.hpp"
#include "core/memory/views.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

/// Lists the particles by phase and by the neighbour that needs them.
std::vector<int> list_border(const ParticleContainer& particles, const DualArray<Quad<float>>& points,
                             const DualArray<Region>& neighbours, const Vec3<float>& step,
                             DualArray<std::uint8_t>& marks, DualArray<int>& indices, Selection& selection) {
  const int count = static_cast<int>(neighbours.size());
  const auto neighbour = read(neighbours);
  const auto point = read(points);
  const auto phase = read(particles.phases());
  const auto at_border = overwrite(marks);
  for_each(
      "decomposition::halo::border", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        bool is_near = false;
        for (int k = 0; k < count && !is_near; ++k) is_near = neighbour(k).is_near(point(i).xyz(), step);
        at_border(i) = is_near ? 1 : 0;
      });
  const auto belongs = KOKKOS_LAMBDA(int i, int list) {
    return at_border(i) != 0 && static_cast<int>(phase(i)) == list / count &&
           neighbour(list % count).is_near(point(i).xyz(), step);
  };
  return selection.fill("decomposition::halo::select", particles.size(), particles.phase_limit() * count, belongs,
                        indices);
}

void copy_identifiers(const ParticleContainer& particles, DualArray<Identifier>& copies) {
  const auto identifier = read(particles.identifiers());
  const auto copy = overwrite(copies);
  for_each(
      "decomposition::halo::identifiers", {0, particles.size()}, KOKKOS_LAMBDA(int i) { copy(i) = identifier(i); });
}

}  // namespace

void Halo::connect(const Regions& regions, const ParticleContainer& particles, DualArray<Quad<float>>& points) {
  owned_count_ = particles.size();
  const std::vector<int> ranks = regions.neighbours_of(mpi::rank());
  std::vector<Region> neighbours;
  for (const int rank : ranks) neighbours.push_back(regions.of(rank));
  neighbours_.assign(neighbours);
  at_border_.resize_for_overwrite(owned_count_);
  routes_.announce(
      particles.phase_limit(), ranks,
      list_border(particles, points, neighbours_, regions.step(), at_border_, routes_.indices, selection_));

  points.resize(owned_count_ + ghost_count());
  identifiers_.resize_for_overwrite(points.size());
  copy_identifiers(particles, identifiers_);
  const std::vector<DualBuffer*> arrays{&points, &identifiers_};
  exchange_.start(routes_, {0, particles.phase_limit()}, arrays, arrays, owned_count_);
  exchange_.finish();
}

void Halo::renumber(const DualArray<int>& new_indices) {
  const auto new_index = read(new_indices);
  const auto index = write(routes_.indices);
  for_each(
      "decomposition::halo::renumber", {0, static_cast<int>(routes_.indices.size())},
      KOKKOS_LAMBDA(int k) { index(k) = new_index(index(k)); });
}

void Halo::start(const std::vector<Phase>& phases, const std::vector<DualBuffer*>& records) {
  if (mpi::size() == 1 || phases.empty()) return;
  const TimedRegion timer("decomposition::halo");
  exchange_.start(routes_, {static_cast<int>(phases.front()), static_cast<int>(phases.back()) + 1}, records, records,
                  owned_count_);
}

ParticleContainer Halo::copy_ghosts(ParticleContainer& particles) {
  ParticleContainer ghosts = particles.without_particles();
  copy_ghosts(particles, ghosts);
  return ghosts;
}

void Halo::copy_ghosts(ParticleContainer& particles, ParticleContainer& ghosts) {
  ghosts.resize(ghost_count());
  exchange_.start(routes_, {0, particles.phase_limit()}, particles.arrays(), ghosts.arrays(), 0);
  exchange_.finish();
}

std::vector<int> Halo::owners_of_ghosts() const {
  std::vector<int> owners;
  for (const Routes::Leg& leg : routes_.arrivals) owners.resize(leg.items.end, leg.rank);
  return owners;
}

}  // namespace sluice
