#pragma once

#include "core/parallel/exchange.hpp"
#include "particle/container.hpp"

namespace sluice {

/// Gives the particles of the range consecutive records from `first` on, by their counts. Returns where they end.
int place_contact_records(ParticleContainer& particles, IndexRange range, int first, DualArray<int>& scratch);

/// Takes contact records along when their particles migrate.
class RecordMigration {
 public:
  /// Collective. The particles have just been sent along the routes, which `starts` divides among the targets. The
  /// arrivals are the last in the container, and those that left are still in it.
  void follow(ParticleContainer& particles, const Routes& routes, const std::vector<int>& targets,
              const std::vector<int>& starts);

 private:
  DualArray<int> offsets_{"decomposition::records::offsets"};
  Routes routes_;
  ItemExchange exchange_;
};

}  // namespace sluice
