#pragma once

#include "particle/container.hpp"

namespace sluice {

/// Gives new particles the smallest identifiers that no particle has. Every rank keeps a bit for each identifier, on
/// the device, and must be told of the changes on all ranks.
class IdentifierPool {
 public:
  /// Collective. Starts anew from the particles that exist.
  void survey(const ParticleContainer& particles);

  void release(const DualArray<Identifier>& identifiers);

  /// An identifier for a copy of each of the originals. They ascend as those of the originals do.
  const DualArray<Identifier>& draw_for(const DualArray<Identifier>& originals);

 private:
  DualArray<std::uint64_t> taken_{"transitions::pool::taken"}, originals_{"transitions::pool::originals"};
  DualArray<int> free_before_{"transitions::pool::free_before"};
  DualArray<int> originals_before_{"transitions::pool::originals_before"};
  DualArray<Identifier> drawn_{"transitions::pool::drawn"};
};

}  // namespace sluice
