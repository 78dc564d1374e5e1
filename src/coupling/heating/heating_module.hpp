#pragma once

#include "core/simulation/problem.hpp"
#include "maxwell/input/settings.hpp"

namespace sluice::heating {

/// The section MAXWELL HEATING. It must come after the modules of the particles and the electromagnetic field.
/// For particles, and for a mesh.
std::unique_ptr<Module> make_module(Problem& problem);
std::unique_ptr<Module> make_mesh_module(Problem& problem);

inline constexpr double usual_change = 0.03;
void declare_change(input::Keys& keys, double& allowed_change);
/// Each solve ends when the field has settled, and another section keeps the clock.
void check_field(const maxwell::Input& input, const char* clock, Mistakes& mistakes);
/// A solve has the poles of every medium at their value for its one frequency.
void check_medium(const maxwell::Medium& medium, double frequency);

}  // namespace sluice::heating
