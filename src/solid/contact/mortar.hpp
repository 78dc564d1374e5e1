// Each node of a slave surface has one constraint, on the mean of the gap around it. It is enforced by a penalty.
#pragma once

#include "solid/contact/overlap.hpp"
#include "solid/contact/surface.hpp"
#include "solid/math/tensors.hpp"

namespace sluice::solid {

/// The means around a node, by the stiffness of each overlap.
struct NodalGap {
  double stiffness = 0;  ///< the force per length; 0 if nothing is near
  double gap = 0, depth = 0;
  Vec3d normal;
  double friction = 0, most_slip = 0;
  double per_area = 0;  ///< the pressure per length
};

/// For kernels.
struct MortarView {
  SurfaceView surface;
  solvers::GraphView pairs, by_master;
  const ContactRule* rules;
  int group_count, capacity;
  const int* overlaps;  ///< for each pair, whether it does
  const OverlapSums* sums;
  const double* weights;

  SLUICE_INLINE const ContactRule& rule_of(const ContactFacet& slave, const ContactFacet& master) const {
    return rules[slave.group * group_count + master.group];
  }
  SLUICE_INLINE const double* weights_of(long pair, int corner) const {
    return weights + (4 * pair + corner) * 2 * capacity;
  }

  /// Calls `visit(pair, corner, slave, master)` for the overlaps that enter the constraint of a node.
  template <class Visit>
  SLUICE_INLINE void for_each_overlap(int node, const Visit& visit) const {
    const solvers::GraphView& own = surface.facets_of_nodes;
    for (int entry = own.starts[node]; entry < own.starts[node + 1]; ++entry) {
      const int number = own.columns[entry] / 16;
      if (pairs.starts[number] == pairs.starts[number + 1]) continue;
      const ContactFacet& slave = surface.facets[number];
      int corner = slave.corner_count - 1;
      while (corner >= 0 && slave.corners[corner] != own.columns[entry] % 16) --corner;
      for (int pair = pairs.starts[number]; pair < pairs.starts[number + 1] && corner >= 0; ++pair) {
        if (overlaps[pair] != 0) visit(pair, corner, slave, surface.facets[pairs.columns[pair]]);
      }
    }
  }

  /// Calls `visit(other, weight)` for the terms of a node's constraint. Those of the slave are negative.
  template <class Visit>
  SLUICE_INLINE void for_each_term(int node, const Visit& visit) const {
    for_each_overlap(node, [&](int pair, int corner, const ContactFacet& slave, const ContactFacet& master) {
      const double* own = weights_of(pair, corner);
      for (int a = 0; a < slave.width; ++a) visit(slave.nodes[a], -own[a]);
      for (int a = 0; a < master.width; ++a) visit(master.nodes[a], own[capacity + a]);
    });
  }
};

/// The pairs of facets that touch, or those that are tied.
class Mortar {
 public:
  /// The surface must outlive it.
  Mortar(Surface& surface, bool is_tie, bool is_exact);

  /// For the surface as it is placed. It searches anew if that has moved too far for the last search.
  void integrate();
  MortarView view() const;
  bool is_tie() const { return is_tie_; }

  /// Adds what the `stretches` make of it to the force on each node of the solid, among those of the rank.
  void add_forces(Vectors& forces) const;

  DualArray<NodalGap> gaps;
  /// For each constraint, its force on the slave over its stiffness, and how that changes as the master moves.
  Vectors stretches;
  DualArray<Mat3> slopes;

 private:
  Surface& surface_;
  bool is_tie_, is_exact_;
  int capacity_;
  double margin_;
  DualArray<ContactRule> rules_{"solid::contact::rules"};
  solvers::Graph pairs_, by_master_;
  Vectors searched_at_{"solid::contact::searched_at"};
  DualArray<int> slaves_{"solid::contact::slaves"}, overlaps_{"solid::contact::overlaps"};
  DualArray<OverlapSums> sums_{"solid::contact::sums"};
  DualArray<double> weights_;
};

}  // namespace sluice::solid
