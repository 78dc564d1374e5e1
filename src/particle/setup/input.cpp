#include "particle/setup/input.hpp"

#include <algorithm>

namespace sluice {

bool ParticleInput::has_moving_shape(Phase phase) const {
  return std::ranges::any_of(shapes, [&](const ShapeSettings& shape) { return shape.motion && shape.phase == phase; });
}

bool ParticleInput::measures_forces() const { return std::ranges::any_of(probes, &ProbeSettings::needs_forces); }

bool ParticleInput::tracks_parts() const {
  const auto is_named = [](const ShapeSettings& shape) { return !shape.name.empty(); };
  return is_only_checked || !pictures.empty() || std::ranges::any_of(shapes, is_named);
}

void declare(input::Keys& keys, MaterialEntry& entry) {
  keys.remember(entry.origin);
  keys.add("MAT", entry.number, "The number by which `PHASE_TO_MATERIAL_ID` names the material.").required();
  keys.section("MAT_ParticleSPHFluid", entry.fluid, "For `phase1` and `phase2`.");
  keys.section("MAT_ParticleSPHBoundary", entry.boundary, "For `boundaryphase`.");
  keys.unsupported("discrete elements", {{"MAT_ParticleDEM", ""}, {"MAT_ParticleWallDEM", ""}});
  keys.unsupported("peridynamics", {{"MAT_ParticlePD", ""}});
  keys.unsupported("solids",
                   {{"MAT_Struct_*", ""}, {"MAT_ElastHyper", ""}, {"MAT_Membrane_ElastHyper", ""}, {"ELAST_*", ""}});
  keys.then([&entry] {
    if (entry.fluid.has_value() == entry.boundary.has_value())
      throw InputError(entry.origin.section, "expected MAT and exactly one material");
  });
}

void declare(input::Keys& sections, ParticleInput& input) {
  sections.section("BINNING STRATEGY", input.domain, "The domain.").required();
  sections.section("PARTICLE DYNAMIC", input.dynamic, "Phases, time stepping and body forces.").required();
  sections.section("PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS", input.conditions,
                   "Fields and prescribed motion, by phase and function number.");
  sections.section("PARTICLE DYNAMIC/SPH", input.sph, "The fluid model. [SPH](sph.md) has its equations.");
  sections.list("MATERIALS", input.materials, "A list of materials.");
  sections.list("PARTICLE GEOMETRY", input.shapes,
                "A list of shapes to fill with particles; see [Geometry](geometry.md).");
  sections.custom(
      "PARTICLES", "list",
      "A list of single particles, each a string `TYPE phase POS x y z`, optionally with `DIRICHLET_FUNCT n`.",
      [&input](const input::Value& section) { input.lines = read_particle_lines(section); });
  sections.list("PROBES", input.probes, "A list of measurements, each written to a CSV file; see [Probes](probes.md).");
  sections.list("PICTURES", input.pictures, "A list of series of PNG frames; see [Pictures and plots](pictures.md).");
  sections.unsupported("discrete elements", {{"PARTICLE DYNAMIC/DEM", ""}});
  sections.unsupported("open boundaries", {{"PARTICLE DYNAMIC/OPEN BOUNDARIES", ""}});
  sections.unsupported("peridynamics", {{"PARTICLE DYNAMIC/PD", ""}});
}

}  // namespace sluice
