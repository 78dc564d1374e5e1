#pragma once

#include "particle/walls/covering.hpp"
#include "particle/walls/view.hpp"

namespace sluice::wall {

inline constexpr int most_contacts = 12;

struct FoundContacts {
  Candidate contacts[most_contacts];
  int count = 0;
  bool overflows = false;
};

/// Of the facets within some distance.
struct Survey {
  std::uint8_t facet_count = 0;  ///< up to `most_contacts`
  bool is_plane = true;          ///< they lie in one plane, and belong to one part that does not deform
};

/// Finds the contacts of one particle. It stores no list of candidates, so facets may be as small as they like.
class ContactSearch {
 public:
  SLUICE_INLINE ContactSearch(const WallView& walls, const Vec3d& centre, double reach, bool only_adhesive = false)
      : walls_(walls), centre_(centre), covering_{reach, walls.tie * reach}, only_adhesive_(only_adhesive) {}

  SLUICE_FUNCTION bool finds_a_facet() const {
    double radius = covering_.reach;
    for_each_candidate(radius, nullptr, [&](const Candidate&) { radius = 0; });
    return radius < covering_.reach;
  }

  SLUICE_FUNCTION Survey survey() const {
    const double slope = walls_.tie / 4;
    Survey result;
    Candidate first;
    Vec3d normal;
    double radius = covering_.reach;
    constexpr bool all_images = true;  // the particle may pass the periodic side before the next survey
    for_each_candidate<all_images>(radius, nullptr, [&](const Candidate& candidate) {
      const Facet facet = walls_.facet(candidate.facet);
      const PartView& part = walls_.part_of(candidate.facet);
      if (first.facet < 0) {
        first = candidate;
        normal = unit_vector(facet.normal_at(0));
      }
      const auto is_parallel = [&](int corner) {
        return norm(cross(unit_vector(facet.normal_at(corner)), normal)) <= slope;
      };
      result.is_plane = result.is_plane && &part == &walls_.part_of(first.facet) &&
                        part.movement != Movement::Deforming && is_parallel(0) && is_parallel(2) &&
                        std::abs(dot(part.turned(normal), candidate.offset - first.offset)) <= slope * covering_.reach;
      if (result.facet_count < most_contacts) ++result.facet_count;
      if (result.facet_count == most_contacts && !result.is_plane) radius = 0;
    });
    return result;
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

  /// Takes the nearest candidate that none of those before covers, until none is left.
  SLUICE_FUNCTION void find(FoundContacts& found) const {
    for (bool has_more = true; has_more;) {
      const Candidate next = nearest_uncovered(found, has_more);
      if (next.facet < 0) break;
      found.overflows = found.count == most_contacts;
      if (found.overflows) return;
      found.contacts[found.count++] = next;
    }
    if (found.count > 1) drop_covered(found);
  }

 private:
  /// `visit` may lower the radius. Facets in the tangent plane of a known contact may be left out.
  template <bool all_images = false, class Visit>
  SLUICE_INLINE void for_each_candidate(const double& radius, const FoundContacts* known, const Visit& visit) const {
    for (int p = 0; p < walls_.part_count; ++p) {
      const PartView& part = walls_.parts[p];
      if (only_adhesive_ && part.material.is_given && part.material.surface_energy <= 0) continue;
      walls_.images_of(part, centre_, covering_.reach, all_images).for_each([&](const Vec3d& image) {
        search_part(part, part.to_local(image), radius, known, visit);
      });
    }
  }

  template <class Visit>
  SLUICE_INLINE void search_part(const PartView& part, const Vec3d& x, const double& radius, const FoundContacts* known,
                                 const Visit& visit) const {
    const auto may_hold_candidate = [&](const Box& box) {
      if (radius == 0 || box.distance_squared(x) >= (radius + part.slack) * (radius + part.slack)) return false;
      for (int k = 0; known != nullptr && part.slack == 0 && k < known->count; ++k) {
        if (lies_in_tangent_plane(box, x, part.turned_back(known->contacts[k].offset))) return false;
      }
      return true;
    };
    search_box_tree(walls_.trees + part.tree_root, may_hold_candidate, [&](int facet) {
      const ClosestPoint closest = walls_.facet(facet).closest_to(x, radius);
      if (dot(closest.offset, closest.offset) < radius * radius)
        visit({part.turned(closest.offset), facet, closest.kind});
    });
  }

  SLUICE_INLINE bool lies_in_tangent_plane(const Box& box, const Vec3d& x, const Vec3d& offset) const {
    const Vec3d extent{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)};
    return std::abs(dot(offset, box.centre() - x - offset)) + dot(extent, box.size()) / 2 <=
           1e-10 * dot(offset, offset);
  }

  /// An edge or a vertex is not, if another facet that ends there comes nearer.
  SLUICE_FUNCTION bool is_locally_closest(const Candidate& candidate) const {
    if (candidate.kind == Touch::Face) return true;
    bool is_closest = true;
    const Vec3d point = centre_ + candidate.offset;
    const ContactSearch adjoining(walls_, point, covering_.tie, only_adhesive_);
    adjoining.for_each_candidate(covering_.tie, nullptr, [&](const Candidate& other) {
      const PartView& part = walls_.part_of(other.facet);
      const Vec3d centre = centre_ + (walls_.on_facet(other.facet, point) - point);
      const Vec3d offset = part.turned(walls_.facet(other.facet).closest_to(part.to_local(centre)).offset);
      if (dot(offset, offset) < candidate.distance_squared() && norm(offset - candidate.offset) > covering_.tie)
        is_closest = false;
    });
    return is_closest;
  }

  /// It narrows its search only once it has met a second candidate, and so knows if there was none.
  SLUICE_FUNCTION Candidate nearest_uncovered(const FoundContacts& found, bool& has_more) const {
    has_more = false;
    Candidate best;
    double radius = covering_.reach;
    for_each_candidate(radius, &found, [&](const Candidate& candidate) {
      for (int k = 0; k < found.count; ++k) {
        if (covering_.is_repeated(found.contacts[k], candidate) || covering_.covers(found.contacts[k], candidate))
          return;
      }
      const bool is_better =
          best.facet < 0 || covering_.covers(candidate, best) ||
          (candidate.distance_squared() < best.distance_squared() && !covering_.covers(best, candidate));
      has_more = best.facet >= 0;
      if (is_better && (found.count == 0 || is_locally_closest(candidate))) best = candidate;
      if (!has_more) return;
      const double with_ties = norm(best.offset) + covering_.tie;
      radius = with_ties < covering_.reach ? with_ties : covering_.reach;
    });
    return best;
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
