#pragma once

#include "solid/materials/material.hpp"

namespace sluice::solid {

/// Declares the summands with fibres and the viscous ones among the keys of an entry of MATERIALS.
void declare_tissue_parts(input::Keys& keys, Material& material);
/// Adds such a summand to the law of a material, and what it needs of the mesh to that material.
void add_tissue_part(const Material& part, const std::vector<Material>& materials, Tissue& law, Material& whole);

}  // namespace sluice::solid
