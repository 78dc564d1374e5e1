#pragma once

#include "maxwell/setup/plan.hpp"

namespace sluice::maxwell {

/// In each step, a component changes by its gain times the weight times one number of a source's line.
struct Injection {
  Cell cell;
  int component, place;
  double weight;
  double spread = 0;  ///< the part of that which is no current here, but comes through the tensor
};

/// A source as the grid sees it. The incident wave runs on a line of its own with the grid's dispersion, so that it
/// cancels behind its surface to rounding. The line holds E in its first `length` places, and H in the next. That of a
/// point source has one cell, whose H is the current.
struct Drive {
  const SourceSettings* settings;
  const Wave* wave;  ///< null for a point
  int length;        ///< with the line's absorbing end
  double amplitude;
  double lead;                        ///< the time that the wave takes from the line's start to the domain
  std::vector<Injection> injections;  ///< those of this rank, first of E and then of H
  int electric_count;

  static constexpr int absorbing_cells = 120;
};

/// Collective. A source that lies in metal, or a wave that starts among other media, is an InputError.
std::vector<Drive> find_drives(const Plan& plan, const grid::Grid& grid);

}  // namespace sluice::maxwell
