#pragma once

#include "maxwell/setup/plan.hpp"

namespace sluice::maxwell {

/// What must hold before a Plan can be made.
void check_input(const Input& input, Mistakes& mistakes);

void check_plan(const Plan& plan, Mistakes& mistakes);

}  // namespace sluice::maxwell
