#pragma once

#include "core/memory/selection.hpp"
#include "core/parallel/exchange.hpp"
#include "particle/container.hpp"
#include "particle/search/regions.hpp"

namespace sluice {

/// The ghosts of a rank: the particles of other ranks within the search radius of its region. They have no states, only
/// entries behind those of the owned particles in arrays of records. They come by phase, and then by owner.
class Halo {
 public:
  /// Collective. Finds the ghosts and appends their entries to `points`, the encoded positions of the particles.
  void connect(const Regions& regions, const ParticleContainer& particles, DualArray<Quad<float>>& points);

  /// Of the owned particles and the ghosts, in the order at the time of `connect`.
  const DualArray<Identifier>& identifiers() const { return identifiers_; }

  /// For each owned particle in that order, whether it may have a ghost as a neighbour.
  const DualArray<std::uint8_t>& at_border() const { return at_border_; }

  /// Follows a reordering of the owned particles.
  void renumber(const DualArray<int>& new_indices);

  int ghost_count() const { return routes_.arrival_count(); }

  /// Sends the records of the given phases, which ascend, and of any between them to the ranks that have those
  /// particles as ghosts. The neighbour loop calls `finish` when it has done the particles that need no ghost.
  void start(const std::vector<Phase>& phases, const std::vector<DualBuffer*>& records);
  bool is_delivered() { return exchange_.is_delivered(); }
  void finish() { exchange_.finish(); }

  /// Collective. The ghosts with all their states. The second fills a container that has the same states.
  ParticleContainer copy_ghosts(ParticleContainer& particles);
  void copy_ghosts(ParticleContainer& particles, ParticleContainer& ghosts);
  std::vector<int> owners_of_ghosts() const;

 private:
  int owned_count_ = 0;
  DualArray<Region> neighbours_{"decomposition::halo::neighbours"};
  DualArray<Identifier> identifiers_{"decomposition::halo::identifiers"};
  DualArray<std::uint8_t> at_border_{"decomposition::halo::at_border"};
  Selection selection_;
  Routes routes_;
  ItemExchange exchange_;
};

}  // namespace sluice
