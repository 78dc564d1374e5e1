#pragma once

#include <deque>

#include "core/numerics.hpp"
#include "solid/materials/material.hpp"
#include "solid/setup/conditions.hpp"
#include "solid/setup/contact_settings.hpp"
#include "solid/setup/formulation.hpp"
#include "solid/setup/output_settings.hpp"
#include "solid/setup/settings.hpp"

namespace sluice::solid {

/// The parts of an input file that describe a solid, apart from its mesh.
struct Input {
  DynamicSettings dynamic;
  GenAlphaSettings gen_alpha;
  double theta = 0.5;
  bool converges_to_rounding = false;
  std::map<int, bool> is_solver_direct;  ///< by the number of its section
  Conditions conditions;
  ContactSettings contact;
  std::optional<ModalSettings> modes;
  std::vector<Material> materials;
  Measures measures;
  FieldSettings fields;
  std::deque<ProbeSettings> probes;
  input::Origin io_origin, vtk_origin;  ///< of the sections IO and IO/RUNTIME VTK OUTPUT
  Numerics numerics;
  /// If a field of temperatures keeps time with it: whether that changes, and the functions that it follows.
  bool is_heated = false, is_heat_steady = true;
  std::vector<const Function*> functions_of_heat;

  /// What the problem would need to have the quantity, if anything.
  std::optional<std::string> lacks(const Quantity& quantity) const;
  /// Whether a step that is not stable is taken in several.
  bool divides_steps() const { return dynamic.is_explicit() && !numerics.follows_4c(Switch::solid_defaults); }
};

/// Declares the sections that only solids have.
void declare(input::Keys& sections, Input& input);

/// Among the keys of the section IO.
void declare_measures(input::Keys& keys, Measures& measures);

}  // namespace sluice::solid
