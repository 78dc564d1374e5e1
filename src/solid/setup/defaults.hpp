#pragma once

#include "core/input/choices.hpp"
#include "core/output/vtk.hpp"
#include "solid/setup/input.hpp"

namespace sluice::solid {

/// Gives the keys that were left out the values that suit the rest of the file. In a coupled run, the scheme, the step,
/// the end and the restarts are settled by then.
void choose_defaults(Input& input, const ListedMesh& mesh, const Functions& functions, VtkSettings& vtk,
                     bool is_coupled, input::Choices& choices);

}  // namespace sluice::solid
