#pragma once

#include "core/simd/team.hpp"
#include "particle/walls/covering.hpp"
#include "particle/walls/view.hpp"

namespace sluice::wall {

inline constexpr int most_contacts = 12;

/// Room for some candidates that is not cleared, since on a GPU that would take longer than the search.
template <int size>
union Candidates {
  Candidate items[size];

  SLUICE_INLINE Candidates() {}  // NOLINT(modernize-use-equals-default)
  SLUICE_INLINE Candidate& operator[](int k) { return items[k]; }
  SLUICE_INLINE const Candidate& operator[](int k) const { return items[k]; }
};

struct FoundContacts {
  Candidates<most_contacts> contacts;
  int count = 0;
  bool overflows = false;
};

/// Of the facets within some distance.
struct Survey {
  static constexpr int most_facets = 250;

  std::uint8_t facet_count = 0;  ///< one more than `most_facets` stands for any more
  bool is_plane = true;          ///< they are few and lie in one plane, and belong to one part that does not deform

  /// Whether its facets are worth a list of their own.
  SLUICE_INLINE bool is_listed() const { return !is_plane && facet_count <= most_facets; }
};

/// Some facets, among which are all within a particle's reach.
struct FacetList {
  static constexpr int none = -1;

  const int* facets = nullptr;              ///< null if the trees must be searched
  const std::uint8_t* may_touch = nullptr;  ///< what `ContactSearch::may_touch` says of each
  int count = 0;
};

/// Finds the contacts of one particle. Facets may be as small as they like.
class ContactSearch {
 public:
  SLUICE_INLINE ContactSearch(const WallView& walls, const Vec3d& centre, double reach, bool only_adhesive = false)
      : walls_(walls), centre_(centre), covering_{reach, walls.tie * reach}, only_adhesive_(only_adhesive) {}

  SLUICE_FUNCTION bool finds_a_facet() const {
    double radius = covering_.reach;
    for_each_in_reach(radius, [&](const Candidate&) { radius = 0; });
    return radius < covering_.reach;
  }

  /// The members of a team share the trees.
  SLUICE_FUNCTION Survey survey(const Team& team = {}) const {
    int count = 0;
    bool is_plane = true;
    Candidate first;
    double radius = covering_.reach;
    const auto add = [&](const Candidate& candidate) {
      if (count == 0) first = candidate;
      is_plane = is_plane && lie_in_one_plane(first, candidate);
      if (++count > Survey::most_facets) radius = 0;
    };
    for_each_in_reach<of_all_images>(radius, add, team);
    if (team.size() > 1 && team.any(count > 0)) {
      const int judge = team.largest_of(count > 0 ? team.member() : 0);
      const Candidate common{
          {team.from(first.offset.x, judge), team.from(first.offset.y, judge), team.from(first.offset.z, judge)},
          team.from(first.facet, judge)};
      is_plane = !team.any(count > 0 && !(is_plane && lie_in_one_plane(common, first)));
      count = team.sum(count);
    }
    return {static_cast<std::uint8_t>(at_most(count, Survey::most_facets + 1)),
            is_plane && count <= Survey::most_facets};
  }

  /// Writes the facets that `survey` has counted. The radius is a little less, so that no rounding makes them more.
  SLUICE_FUNCTION void list_facets(int* facets, int count, const Team& team = {}) const {
    const double radius = (1 - 1e-6) * covering_.reach;
    int place = 0, found = 0;
    for (int pass = team.size() > 1 ? 0 : 1; pass < 2; ++pass) {  // a team must first find where each member writes
      place = team.sum_before(found);
      found = 0;
      const auto add = [&](const Candidate& candidate) {
        if (pass == 1) facets[place + found] = candidate.facet;
        ++found;
      };
      for_each_in_reach<of_all_images>(radius, add, team);
    }
    for (int k = team.sum(found) + team.member(); k < count; k += team.size()) facets[k] = FacetList::none;
  }

  /// False for most facets that give no contact.
  SLUICE_FUNCTION bool may_touch(int facet) const {
    bool is_candidate = false;
    if (facet != FacetList::none) for_each_image(facet, [&](const Candidate&) { is_candidate = true; });
    return is_candidate;
  }

  /// Where all facets in reach lie in one plane, a foot well inside one of them is what `find` would find. Returns
  /// whether the given facet has such a foot.
  SLUICE_FUNCTION bool find_on_plane(int guess, FoundContacts& found) const {
    const PartView& part = walls_.part_of(guess);
    const Facet facet = walls_.facet(guess);
    const Images images = walls_.images_of(part, centre_, covering_.reach);
    if (images.axes != 0) return false;
    const Vec3d x = part.to_local(images.first);
    const ClosestPoint foot = facet.closest_to(x);
    const bool is_contact =
        foot.kind == Touch::Face && dot(foot.offset, foot.offset) < covering_.reach * covering_.reach;
    if (!is_contact ||
        !facet.has_inside(x + foot.offset, 2 * covering_.tie + 4 * Facet::tolerance * norm(facet.bounds().size())))
      return false;
    found.contacts[found.count++] = {part.turned(foot.offset), guess, foot.kind};
    return true;
  }

  /// Goes through the candidates from the nearest on, and takes those that none before covers. The list changes only
  /// how soon it is done.
  SLUICE_FUNCTION void find(FoundContacts& found, const FacetList& list = {}) const {
    Candidate last;
    for (bool has_more = true; has_more && !found.overflows;) {
      Nearest next;
      for_each_candidate(list, [&](const Candidate& candidate) {
        if (last.facet < 0 || last.precedes(candidate)) next.insert(candidate);
      });
      for (int k = 0; k < next.count && !found.overflows; ++k) consider(last = next.candidates[k], found);
      has_more = next.count == Nearest::most;
    }
    if (found.count > 1 && !found.overflows) drop_covered(found);
  }

 private:
  /// A particle may pass the periodic side before the next survey.
  static constexpr bool of_all_images = true;

  /// The first few of all that were inserted, in order.
  struct Nearest {
    static constexpr int most = 10;

    Candidates<most> candidates;
    int count = 0;

    SLUICE_INLINE void insert(const Candidate& candidate) {
      int place = count;
      for (; place > 0 && candidate.precedes(candidates[place - 1]); --place) {
        if (place < most) candidates[place] = candidates[place - 1];
      }
      if (place < most) candidates[place] = candidate;
      if (count < most) ++count;
    }
  };

  /// Calls `visit(part, x)` with the centre in the frame of each part, and with its periodic images.
  template <class Visit>
  SLUICE_INLINE void for_each_part(bool all_images, const Visit& visit) const {
    for (int p = 0; p < walls_.part_count; ++p) {
      const PartView& part = walls_.parts[p];
      if (only_adhesive_ && part.material.is_given && part.material.surface_energy <= 0) continue;
      walls_.images_of(part, centre_, covering_.reach, all_images).for_each([&](const Vec3d& image) {
        visit(part, part.to_local(image));
      });
    }
  }

  static SLUICE_INLINE bool is_within(double radius, const Box& box, const PartView& part, const Vec3d& x) {
    return radius > 0 && box.distance_squared(x) < (radius + part.slack) * (radius + part.slack);
  }

  /// The closest point of every facet within the radius, which `visit` may lower.
  template <bool all_images = false, class Visit>
  SLUICE_INLINE void for_each_in_reach(const double& radius, const Visit& visit, const Team& team = {}) const {
    for_each_part(all_images, [&](const PartView& part, const Vec3d& x) {
      const BoxNode* tree = walls_.trees + part.tree_root;
      const auto is_near = [&](int k) { return is_within(radius, tree[k].box, part, x); };
      const auto try_leaf = [&](int facet) {
        const ClosestPoint closest = walls_.facet(facet).closest_to(x, radius);
        if (dot(closest.offset, closest.offset) < radius * radius)
          visit({part.turned(closest.offset), facet, closest.kind});
      };
      const int root = is_near(0) ? root_of_share(tree, team.member(), team.size()) : -1;
      if (root >= 0) search_nodes(tree, is_near, try_leaf, root);
    });
  }

  SLUICE_FUNCTION bool lie_in_one_plane(const Candidate& first, const Candidate& other) const {
    const PartView& part = walls_.part_of(other.facet);
    if (&part != &walls_.part_of(first.facet) || part.movement == Movement::Deforming) return false;
    const double slope = walls_.tie / 8;
    const Vec3d normal = walls_.facet(first.facet).normal_at(0);
    const Facet facet = walls_.facet(other.facet);
    const auto is_parallel = [&](const Vec3d& own) {
      const Vec3d across = cross(own, normal);
      return dot(across, across) <= slope * slope * dot(own, own) * dot(normal, normal);
    };
    const double step = dot(part.turned(normal), other.offset - first.offset), allowed = slope * covering_.reach;
    return is_parallel(facet.normal_at(0)) && is_parallel(facet.normal_at(2)) &&
           step * step <= allowed * allowed * dot(normal, normal);
  }

  /// The same within the reach, without most of the points from which the surface leads nearer.
  template <class Visit>
  SLUICE_INLINE void for_each_candidate(const FacetList& list, const Visit& visit) const {
    for (int k = 0; k < list.count; ++k) {
      while (k < list.count && list.may_touch[k] == 0) ++k;
      if (k < list.count) for_each_image(list.facets[k], visit);
    }
    if (list.facets != nullptr) return;
    for_each_part(false, [&](const PartView& part, const Vec3d& x) {
      const BoxNode* tree = walls_.trees + part.tree_root;
      const auto may_hold_candidate = [&](int k) {
        return is_within(covering_.reach, tree[k].box, part, x) &&
               walls_.cones[part.tree_root + k].may_meet(tree[k].box, x, 4 * covering_.tie);
      };
      search_nodes(tree, may_hold_candidate, [&](int facet) { try_facet(part, facet, x, visit); });
    });
  }

  template <class Visit>
  SLUICE_INLINE void for_each_image(int facet, const Visit& visit) const {
    const PartView& part = walls_.part_of(facet);
    walls_.images_of(part, centre_, covering_.reach).for_each([&](const Vec3d& image) {
      try_facet(part, facet, part.to_local(image), visit);
    });
  }

  template <class Visit>
  SLUICE_INLINE void try_facet(const PartView& part, int facet, const Vec3d& x, const Visit& visit) const {
    const Facet shape = walls_.facet(facet);
    if (shape.bounds().distance_squared(x) >= covering_.reach * covering_.reach) return;
    const ClosestPoint closest = shape.closest_to(x, covering_.reach);
    if (!(dot(closest.offset, closest.offset) < covering_.reach * covering_.reach)) return;
    if (closest.kind != Touch::Face && walls_.leads_nearer(facet, closest, 2 * covering_.tie)) return;
    visit({part.turned(closest.offset), facet, closest.kind});
  }

  SLUICE_FUNCTION void consider(const Candidate& candidate, FoundContacts& found) const {
    int same_place = -1;
    for (int k = 0; k < found.count; ++k) {
      const Candidate& contact = found.contacts[k];
      if (covering_.is_repeated(contact, candidate) || covering_.covers(contact, candidate)) return;
      if (covering_.coincide(contact, candidate)) same_place = k;
    }
    if (same_place >= 0) {
      found.contacts[same_place] = candidate;
    } else if (found.count == 0 || is_locally_closest(candidate)) {
      if (found.count < most_contacts) {
        found.contacts[found.count++] = candidate;
      } else {
        add_to_full(candidate, found);
      }
    }
  }

  /// On the axis of a funnel or a tube, every facet of a ring is a contact. The farther of the two with the most
  /// similar direction gives way, if they are within 30 degrees, which on a ring two of thirteen always are.
  static SLUICE_FUNCTION void add_to_full(const Candidate& candidate, FoundContacts& found) {
    int dropped = -1;
    double best_cosine = 0.866;
    SLUICE_ROLLED
    for (int b = 1; b <= most_contacts; ++b) {
      const Vec3d later = b < most_contacts ? found.contacts[b].offset : candidate.offset;
      SLUICE_ROLLED
      for (int a = 0; a < b; ++a) {
        const Candidate& earlier = found.contacts[a];
        const double cosine = dot(earlier.offset, later) / (norm(earlier.offset) * norm(later));
        if (!(cosine > best_cosine)) continue;
        best_cosine = cosine;
        dropped = b;
      }
    }
    found.overflows = dropped < 0;
    if (found.overflows || dropped == most_contacts) return;
    for (int k = dropped; k + 1 < most_contacts; ++k) found.contacts[k] = found.contacts[k + 1];
    found.contacts[most_contacts - 1] = candidate;
  }

  /// An edge or a vertex is not, if another facet that ends there comes nearer.
  SLUICE_FUNCTION bool is_locally_closest(const Candidate& candidate) const {
    if (candidate.kind == Touch::Face) return true;
    bool is_closest = true;
    const Vec3d point = centre_ + candidate.offset;
    const ContactSearch adjoining(walls_, point, covering_.tie, only_adhesive_);
    adjoining.for_each_in_reach(covering_.tie, [&](const Candidate& other) {
      const PartView& part = walls_.part_of(other.facet);
      const Vec3d centre = centre_ + (walls_.on_facet(other.facet, point) - point);
      const Vec3d offset = part.turned(walls_.facet(other.facet).closest_to(part.to_local(centre)).offset);
      if (dot(offset, offset) < candidate.distance_squared() && norm(offset - candidate.offset) > covering_.tie)
        is_closest = false;
    });
    return is_closest;
  }

  /// A later contact may cover an earlier one. Should all cover each other, the first one stays.
  SLUICE_FUNCTION void drop_covered(FoundContacts& found) const {
    unsigned covered = 0;
    for (int a = 0; a < found.count; ++a) {
      for (int b = 0; b < found.count; ++b)
        covered |= covering_.covers(found.contacts[a], found.contacts[b]) ? 1U << b : 0;
    }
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
