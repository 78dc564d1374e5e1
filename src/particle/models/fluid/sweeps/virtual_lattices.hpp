#pragma once

#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/views.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::sph::detail {

/// A virtual particle in each lane.
template <class T>
struct VirtualPair : Pair<T> {
  Vec3<T> to_wall;  ///< from the virtual particle to the point of contact
  T depth;          ///< behind the wall
};

/// The virtual particles of the contacts of one fluid. Lengths are in the unit of Parameters.
template <class Real>
struct Lattices {
  using T = Pack<Real>;

  wall::WallView walls;
  wall::ContactRows rows;
  const wall::SurfaceMotion* wall_motions;  ///< by slot; null if no wall moves
  IndexRange fluid;
  View<const Quad<Real>*> lattice;  ///< in whole packs
  Vec3d across_flow;                ///< 1 in each direction that a 1D or 2D flow lacks
  AnyKernel<Real> kernel;
  double per_length_unit;
  Real radius;
  Real volume;          ///< of a virtual particle
  Real blending_depth;  ///< zero if the lattices of several contacts simply add up
  ConstVectorView position;
  const Quad<Real>*positions, *motions;

  /// Empty for a particle of another phase.
  SLUICE_INLINE IndexRange slots(int row) const {
    return rows.particles[row] >= fluid.begin && rows.particles[row] < fluid.end ? rows.slots(row) : IndexRange{};
  }

  SLUICE_INLINE wall::SurfaceMotion motion_of_wall(int slot) const {
    return wall_motions != nullptr ? wall_motions[slot] : wall::SurfaceMotion{};
  }

  /// False if even the nearest virtual particle lies outside the support.
  SLUICE_INLINE bool is_felt(const wall::Contact& contact) const {
    const Vec3d away = from_wall_in_flow(contact);
    return dot(away, away) < square(1.0001 * radius - lattice(0).x);
  }

  /// Calls `visit(pair)` for a member's share of the virtual particles within the support. The `w` of the pair is how
  /// much of the particle counts.
  template <class Visit>
  SLUICE_INLINE void for_each_virtual(IndexRange all, const wall::Contact& contact, const Team& team,
                                      const Visit& visit) const {
    const Vec3d away = from_wall_in_flow(contact);
    if (dot(away, away) == 0) return;
    const Vec3d exact_normal = inverse_root(dot(away, away)) * away;
    const Vec3<Real> from_wall = convert<Real>(away), normal = convert<Real>(exact_normal);
    const Vec3<Real> first = convert<Real>(first_tangent(exact_normal)), second = cross(normal, first);
    const auto count = static_cast<int>(lattice.size());
    SLUICE_ROLLED
    for (int k = team.member() * lanes<T>; k < count; k += team.size() * lanes<T>) {
      const Quad<T> place = gather<T>(lattice.data() + k, [](int lane) { return lane; });
      VirtualPair<T> pair;
      pair.depth = place.x;
      pair.to_wall = place.x * normal + place.y * first + place.z * second;
      pair.offset = from_wall + pair.to_wall;
      pair.distance_squared = dot(pair.offset, pair.offset);
      pair.is_neighbour = pair.distance_squared < radius * radius;
      if (!in_any_lane(pair.is_neighbour)) continue;
      pair.inverse_distance = inverse_root(pair.distance_squared);
      pair.distance = pair.distance_squared * pair.inverse_distance;
      pair.w = pair.masked(share_of(all, pair.offset, pair.depth));
      visit(pair);
    }
  }

 private:
  /// Without its part across a flat flow, which would buckle. It is zero for a wall that lies along the flow, up to
  /// rounding, since that does not touch it.
  SLUICE_INLINE Vec3d from_wall_in_flow(const wall::Contact& contact) const {
    Vec3d away;
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) away[axis] = (across_flow[axis] - 1) * contact.offset[axis];
    return dot(away, away) > 1e-10 * dot(contact.offset, contact.offset) ? per_length_unit * away : Vec3d{};
  }

  SLUICE_INLINE Vec3d first_tangent(const Vec3d& n) const {
    const Vec3d in_plane = cross(across_flow, n), size{std::abs(n.x), std::abs(n.y), std::abs(n.z)};
    const Vec3d along = dot(in_plane, in_plane) > 1e-12        ? in_plane
                        : size.x <= size.y && size.x <= size.z ? Vec3d{0, -n.z, n.y}
                        : size.y <= size.z                     ? Vec3d{-n.z, 0, n.x}
                                                               : Vec3d{-n.y, n.x, 0};
    return inverse_root(dot(along, along)) * along;
  }

  /// Where lattices overlap, a place belongs to the contact that it lies deepest behind. Nearly equal ones share it.
  SLUICE_INLINE T share_of(IndexRange all, const Vec3<T>& from_virtual, T own_depth) const {
    if (blending_depth == 0 || all.size() == 1) return broadcast<T>(1);
    const auto depth_behind = [&](int slot) {
      const Vec3<Real> to_wall = convert<Real>(-1.0 * from_wall_in_flow(rows.contacts[slot]));
      if (dot(to_wall, to_wall) == 0) return broadcast<T>(-radius);
      return T(-inverse_root(dot(to_wall, to_wall)) * dot(from_virtual + to_wall, to_wall));
    };
    T deepest = own_depth, claims{};
    for (int slot = all.begin; slot < all.end; ++slot) {
      const T depth = depth_behind(slot);
      deepest = depth > deepest ? depth : deepest;
    }
    const auto claim = [&](T depth) { return at_least(1 - (deepest - depth) / blending_depth, 0); };
    for (int slot = all.begin; slot < all.end; ++slot) claims += claim(depth_behind(slot));
    return claim(own_depth) / claims;
  }
};

template <class Real, class Body>
void for_each_row(const char* label, const Sweeps<Real>& sweeps, const Body& body) {
  for_each_team<Occupancy::Low>(label, body.rows.rows, sweeps.records.neighbourhood.list.team_size_at_walls(), body);
}

}  // namespace sluice::sph::detail
