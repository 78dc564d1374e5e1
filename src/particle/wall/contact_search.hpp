#pragma once

#include "particle/wall/covering.hpp"
#include "particle/wall/view.hpp"

namespace sluice::wall {

inline constexpr int most_contacts = 12;

struct FoundContacts {
  Candidate contacts[most_contacts];
  int count = 0;
  bool overflows = false;
};

/// Finds the contacts of one particle. It stores no list of candidates, so facets may be as small as they like.
class ContactSearch {
 public:
  SLUICE_INLINE ContactSearch(const WallView& walls, const Vec3d& centre, double reach, bool only_adhesive = false)
      : walls_(walls), centre_(centre), covering_{reach, walls.tie * reach}, only_adhesive_(only_adhesive) {}

  /// The number of facets within the reach, up to `most`.
  SLUICE_FUNCTION int count_facets(int most) const {
    int count = 0;
    double radius = covering_.reach;
    for_each_candidate(radius, nullptr, [&](const Candidate&) { radius = ++count < most ? radius : 0; });
    return count;
  }

  /// Takes the nearest candidate that none of those before covers, until none is left.
  SLUICE_FUNCTION void find(FoundContacts& found) const {
    for (Candidate next = nearest_uncovered(found); next.facet >= 0; next = nearest_uncovered(found)) {
      found.overflows = found.count == most_contacts;
      if (found.overflows) return;
      found.contacts[found.count++] = next;
    }
    if (found.count > 1) drop_covered(found);
  }

 private:
  /// `visit` may lower the radius. Facets in the tangent plane of a known contact may be left out.
  template <class Visit>
  SLUICE_INLINE void for_each_candidate(const double& radius, const FoundContacts* known, const Visit& visit) const {
    for (int p = 0; p < walls_.part_count; ++p) {
      const PartView& part = walls_.parts[p];
      if (only_adhesive_ && part.material.is_given && part.material.surface_energy <= 0) continue;
      const Vec3d x = part.to_local(centre_);
      const auto may_hold_candidate = [&](const Box& box) {
        if (radius == 0 || box.distance_squared(x) >= (radius + part.slack) * (radius + part.slack)) return false;
        for (int k = 0; known != nullptr && part.slack == 0 && k < known->count; ++k) {
          if (lies_in_tangent_plane(box, x, part.turned_back(known->contacts[k].offset))) return false;
        }
        return true;
      };
      search_box_tree(walls_.trees + part.tree_root, may_hold_candidate, [&](int facet) {
        const ClosestPoint closest = walls_.facet(facet).closest_to(x);
        if (dot(closest.offset, closest.offset) < radius * radius)
          visit({part.turned(closest.offset), facet, closest.kind});
      });
    }
  }

  SLUICE_INLINE bool lies_in_tangent_plane(const Box& box, const Vec3d& x, const Vec3d& offset) const {
    const Vec3d extent{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)};
    return std::abs(dot(offset, box.centre() - x - offset)) + dot(extent, box.size()) / 2 <=
           1e-10 * dot(offset, offset);
  }

  SLUICE_FUNCTION Candidate nearest_uncovered(const FoundContacts& found) const {
    Candidate best;
    double radius = covering_.reach;
    for_each_candidate(radius, &found, [&](const Candidate& candidate) {
      for (int k = 0; k < found.count; ++k) {
        if (found.contacts[k].facet == candidate.facet || covering_.covers(found.contacts[k], candidate)) return;
      }
      const bool is_better =
          best.facet < 0 || covering_.covers(candidate, best) ||
          (candidate.distance_squared() < best.distance_squared() && !covering_.covers(best, candidate));
      if (!is_better) return;
      best = candidate;
      const double with_ties = norm(best.offset) + covering_.tie;
      radius = with_ties < covering_.reach ? with_ties : covering_.reach;
    });
    return best;
  }

  /// A covered candidate still covers others. Should all cover each other, the first one stays.
  SLUICE_FUNCTION void drop_covered(FoundContacts& found) const {
    unsigned covered = 0;
    const auto mark = [&](const Candidate& candidate) {
      for (int k = 0; k < found.count; ++k) covered |= covering_.covers(candidate, found.contacts[k]) ? 1U << k : 0;
    };
    bool are_faces = true;
    for (int k = 0; k < found.count; ++k) {
      mark(found.contacts[k]);
      are_faces = are_faces && found.contacts[k].kind == Touch::Face;
    }
    if (!are_faces) for_each_candidate(covering_.reach, nullptr, mark);
    int kept = 0;
    for (int k = 0; k < found.count; ++k) {
      if ((covered >> k & 1) == 0) found.contacts[kept++] = found.contacts[k];
    }
    found.count = kept > 0 ? kept : 1;
  }

  const WallView& walls_;
  Vec3d centre_;
  Covering covering_;
  bool only_adhesive_;
};

}  // namespace sluice::wall
