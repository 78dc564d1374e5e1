#pragma once

#include "core/input/choices.hpp"
#include "core/output/vtk.hpp"
#include "solid/setup/input.hpp"

namespace sluice::solid {

/// Of an implicit scheme or of one whose step is known: TIMESTEP, NUMSTEP and MAXTIME, for a run that follows these
/// functions.
void choose_steps(DynamicSettings& dynamic, const ListedMesh& mesh, const std::vector<const Function*>& used,
                  bool is_steady, bool is_solved_once, input::Choices& choices);

/// How often a run of so many steps writes. The second returns whether it has chosen.
void choose_rows(int steps, std::deque<ProbeSettings>& probes, input::Choices& choices);
bool choose_frames(int steps, input::Origin origin, VtkSettings& vtk, input::Choices& choices);

/// Gives the keys that were left out the values that suit the rest of the file. In a coupled run, the scheme, the step,
/// the end and the restarts are settled by then.
/// `shared_results` says when the particles of a coupled run are written, and is null in any other.
void choose_defaults(Input& input, const ListedMesh& mesh, const Functions& functions, VtkSettings& vtk,
                     const Cadence* shared_results, input::Choices& choices);

}  // namespace sluice::solid
