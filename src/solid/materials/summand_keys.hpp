#pragma once

#include "solid/materials/material.hpp"

namespace sluice::solid {

/// Declares the ELAST_ summands among the keys of an entry of MATERIALS.
void declare_summand_kinds(input::Keys& keys, Material& material);

/// Young's modulus and Poisson's ratio.
void declare_elasticity(input::Keys& keys, double& young, double& poisson, const input::Origin& origin);

}  // namespace sluice::solid
