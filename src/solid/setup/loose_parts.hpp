#pragma once

#include "solid/setup/constraints.hpp"

namespace sluice::solid {

/// Nothing if the constraints keep each connected part from moving as a whole.
std::optional<std::string> find_loose_part(const Mesh& mesh, const std::vector<Constraint>& constraints);

}  // namespace sluice::solid
