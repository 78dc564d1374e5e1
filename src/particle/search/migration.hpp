#pragma once

#include "core/memory/selection.hpp"
#include "core/parallel/exchange.hpp"
#include "particle/contact_records.hpp"
#include "particle/container.hpp"
#include "particle/search/regions.hpp"

namespace sluice {

/// Hands particles to the ranks in whose regions they are.
class Migration {
 public:
  /// Collective. Afterwards the particles are no longer grouped by phase.
  void run(ParticleContainer& particles, State position, const FixedPointFrame& frame, const Regions& regions);
  /// The same with the new rank of each particle.
  void run(ParticleContainer& particles, const DualArray<int>& owners);

 private:
  std::vector<int> find_targets(const DualArray<int>& owners);

  DualArray<Cut> cuts_{"decomposition::cuts"};
  DualArray<int> owners_{"decomposition::migration::owners"};
  DualArray<int> ranks_{"decomposition::migration::ranks"};
  Selection selection_;
  DualArray<std::uint8_t> leaving_{"decomposition::migration::leaving"};
  Routes routes_;
  ItemExchange exchange_;
  RecordMigration records_;
};

}  // namespace sluice
