#pragma once

#include "maxwell/monitors/monitors.hpp"

namespace sluice::maxwell {

// Values on the edges, with their halos, for as long as an output needs them. Both are collective.

/// In W/m^3. The three axes add up.
inline Fields heat_on_edges(Solver& solver, const Monitors& monitors) {
  Fields heat(solver.grid(), {"heat", "heat", "heat"}, solver.plan().real_bytes());
  monitors.absorption().put_on_edges(heat);
  solver.fill_halos(heat);
  return heat;
}

inline Fields permittivity_on_edges(Solver& solver) {
  Fields values(solver.grid(), {"permittivity", "permittivity", "permittivity"}, solver.plan().real_bytes());
  put_permittivity_on_edges(solver, values);
  solver.fill_halos(values);
  return values;
}

}  // namespace sluice::maxwell
