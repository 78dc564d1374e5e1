#pragma once

#include "core/parallel/exchange.hpp"
#include "particle/walls/view.hpp"

namespace sluice::wall {

/// The wall nodes that follow a solid on several ranks. Each has an owner, which moves it and takes its force. Between
/// two list builds it goes only to the ranks whose particles are near it. All of it is collective.
class SharedNodes {
 public:
  /// The rank of each of the first nodes of the walls.
  explicit SharedNodes(std::vector<int> owners);

  /// From now on, this rank needs the nodes of the facets that reach into the box. Until then it needs all.
  void choose_near(const WallView& walls, int facet_count, const Box& box);

  /// These give the items of the owners to the ranks that need them, or to all.
  void send_to_near(DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions);
  void send_to_all(DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions);

  /// Adds what the ranks have for their near nodes to the items of the owners.
  void add_to_owners(DualArray<std::int64_t>& sums);

 private:
  struct Link {
    Routes from_owners, to_owners;
  };

  Link connect(const std::vector<int>& needed) const;
  Link& near() { return near_ ? *near_ : all_; }
  void send(const Link& link, DualArray<Vec3d>& positions, DualArray<SurfaceMotion>& motions);

  std::vector<int> owners_;
  Link all_;
  std::optional<Link> near_;
  bool have_all_ = true;  ///< every rank has every node as it is now
  ItemExchange exchange_;
  DualArray<Vec3d> positions_{"wall::shared::positions"};
  DualArray<SurfaceMotion> motions_{"wall::shared::motions"};
  std::optional<DualArray<std::int64_t>> sums_;
};

}  // namespace sluice::wall
