#pragma once

#include <cmath>

#include "particle/search/neighbour_list.hpp"

namespace sluice {

/// The unit of length in pair arithmetic: the power of two at or above the reach. Scaling by it is exact, and it keeps
/// powers of a length within the range of a float.
inline double length_unit_for(double reach) { return std::exp2(std::ceil(std::log2(reach))); }

enum class Receiving : bool {
  All,
  AtLeastInContact  ///< for a sweep between walls and mobile particles: it may leave out those that list no partner
};

/// What the neighbour loop reads, for pair arithmetic in `Real`.
template <class Real>
struct Neighbourhood {
  Neighbourhood(NeighbourList& neighbour_list, const Domain& domain, double reach)
      : list(neighbour_list), unit(length_unit_for(reach)), frame(domain, unit) {}

  NeighbourList& list;
  double unit;
  Frame<Real> frame;

  /// For each particle `frame.encode(position)`, and in `w` one number of the physics' choice. Before a sweep,
  /// give it `list.record_count()` entries, fill those of the owned particles, and start the halo for the others.
  DualArray<Quad<Real>> positions{"search::records::position"};
};

}  // namespace sluice
