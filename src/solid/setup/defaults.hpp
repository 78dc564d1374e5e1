#pragma once

#include "core/input/choices.hpp"
#include "core/output/vtk.hpp"
#include "solid/setup/input.hpp"

namespace sluice::solid {

/// Gives the keys that were left out the values that suit the rest of the file. In a coupled run, the scheme, the step,
/// the end and the restarts are settled by then.
/// `shared_results` says when the particles of a coupled run are written, and is null in any other.
void choose_defaults(Input& input, const ListedMesh& mesh, const Functions& functions, VtkSettings& vtk,
                     const Cadence* shared_results, input::Choices& choices);

}  // namespace sluice::solid
