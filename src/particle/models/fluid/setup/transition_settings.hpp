#pragma once

// How particles come, go and change their phase: open boundaries, and melting and freezing.

#include <vector>

#include "core/geometry/placement.hpp"
#include "particle/input/openings.hpp"
#include "particle/phase.hpp"
#include "particle/state.hpp"

namespace sluice {

/// The plane of an open boundary, and the part of space in which it takes fluid.
struct Opening {
  Vec3d point, normal;  ///< the normal points out of the fluid
  Placement placement;  ///< of `section` and `disc_centre`
  Box section = Box::everything();
  Vec3d disc_centre, disc_normal;
  double disc_radius = Box::far;

  SLUICE_INLINE double distance_outside(const Vec3d& x) const { return dot(x - point, normal); }

  SLUICE_INLINE bool covers(const Vec3d& x) const {
    const Vec3d local = placement.to_local(x), sideways = cross(local - disc_centre, disc_normal);
    return section.contains(local) && dot(sideways, sideways) <= disc_radius * disc_radius;
  }
};

/// A layer of dirichletphase with a given velocity, or of neumannphase with a given pressure.
struct OpenBoundary {
  Phase phase = Phase::dirichlet;
  int identifier = 0;
  Opening opening;
  int function = -1;
  double value = 0;  ///< without a function
  Place place, function_place, normal_place;

  bool has_pressure() const { return phase == Phase::neumann && (function > 0 || value != 0); }
};

/// That of the shape INLET or OUTLET with this number.
OpenBoundary boundary_of(const ShapeSettings& opening, std::size_t number, double spacing, double reach);

/// The section PARTICLE DYNAMIC/OPEN BOUNDARIES.
struct OpenBoundarySettings {
  std::vector<OpenBoundary> boundaries;
};

void declare(input::Keys& keys, OpenBoundarySettings& settings);

/// The keys DIRICHLETBOUNDARYTYPE and so on in the SPH section, which give at most one boundary of each kind.
void declare_older_spelling(input::Keys& keys, std::vector<OpenBoundary>& boundaries, const input::Origin& origin);

struct PhaseChangeSettings {
  enum class Way : std::uint8_t { None, Up, Down, Both };

  Way way = Way::None;
  Phase below = Phase::rigid, above = Phase::phase1;
  std::optional<State> state;
  double threshold = 0, gap = 0;
  std::optional<double> interval;  ///< between two tests

  bool is_on() const { return way != Way::None; }
  bool goes_up() const { return way == Way::Up || way == Way::Both; }
  bool goes_down() const { return way == Way::Down || way == Way::Both; }
  bool involves(Phase phase) const { return is_on() && (phase == below || phase == above); }
  bool leads_to(Phase phase) const { return (goes_up() && phase == above) || (goes_down() && phase == below); }
};

void declare_phase_change(input::Keys& keys, PhaseChangeSettings& settings, const input::Origin& origin,
                          const std::vector<StateInfo>& species);

}  // namespace sluice
