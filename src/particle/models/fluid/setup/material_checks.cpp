#include "particle/models/fluid/setup/material_checks.hpp"

#include "core/text.hpp"

namespace sluice::sph {
namespace {

const char* kind_for(Phase phase) {
  return is_mobile(phase) ? "MAT_ParticleSPHFluid" : phase == Phase::pd ? "MAT_ParticlePD" : "MAT_ParticleSPHBoundary";
}

/// Null unless the phase is a solid and the entry of its kind.
const Material* solid_in(const MaterialEntry& entry, Phase phase) {
  return is_mobile(phase) ? nullptr : phase == Phase::pd ? entry.as<BrittleMaterial>() : entry.as<Material>();
}

}  // namespace

FluidMaterial material_of(const Input& input, Phase phase) {
  const MaterialEntry& entry = input.material(phase);
  if (const auto* fluid = entry.as<FluidMaterial>(); fluid != nullptr && is_mobile(phase)) return *fluid;
  if (const auto* solid = solid_in(entry, phase)) return {*solid};
  input.dynamic.origin.fail("PHASE_TO_MATERIAL_ID", text("'", name_of(phase), "' needs a ", kind_for(phase),
                                                         ", which material ", entry.number, " is not"));
}

void check_thermal_material(const ThermalSettings& thermal, const Material& material, Phase phase, Mistakes& mistakes) {
  const input::Origin& origin = material.origin;
  for (const auto& [key, value] : {std::pair("INITTEMPERATURE", material.temperature),
                                   {"THERMALCAPACITY", material.heat_capacity},
                                   {"THERMALCONDUCTIVITY", material.conductivity},
                                   {"THERMALABSORPTIVITY", material.absorptivity}}) {
    if (!thermal.has_temperature && value != 0) origin.warn(key, "has no effect, since no temperature is evaluated");
  }
  if (!thermal.has_temperature || phase == Phase::pd) return;
  if (material.heat_capacity <= 0)
    mistakes.add({origin.of("THERMALCAPACITY"), "with a temperature, every material needs a value above 0"});
  if (material.conductivity < 0) mistakes.add({origin.of("THERMALCONDUCTIVITY"), "expected a real number from 0"});
  if (material.absorptivity < 0) mistakes.add({origin.of("THERMALABSORPTIVITY"), "expected a real number from 0"});
  if (material.absorptivity <= 0) return;
  if (thermal.source == HeatSource::None) {
    origin.warn("THERMALABSORPTIVITY", "has no effect without a HEATSOURCETYPE");
  } else if (!is_bulk(phase) && phase != Phase::rigid) {
    mistakes.add({origin.of("THERMALABSORPTIVITY"),
                  text("'", name_of(phase),
                       "' keeps its temperature, so it cannot absorb heat; give it a material of its own")});
  }
}

void check_second_material(const Input& input, const ShapeSettings& shape, const Material& first, bool uses_density) {
  const std::string phase = quote(name_of(shape.phase));
  const int first_number = input.dynamic.phase_materials[shape.phase].value();
  if (is_mobile(shape.phase)) {
    shape.origin.fail("MAT",
                      text(phase, " has the material ", first_number, ", and each fluid needs a phase of its own; ",
                           shape.origin.has("PHASE") ? "leave PHASE out" : "a run has at most 8 fluids"));
  }
  const auto* own = solid_in(input.material(shape), shape.phase);
  if (own == nullptr) shape.origin.fail("MAT", text(phase, " needs a ", kind_for(shape.phase)));
  const auto require_same = [&](bool is_same, const char* key, const char* advice = "") {
    if (!is_same)
      own->origin.fail(key, text("differs from that of material ", first_number, ", and in this run all particles of ",
                                 phase, " must have the same", advice));
  };
  require_same(own->support(input.sph->spacing) == first.support(input.sph->spacing), "INITRADIUS");
  require_same(
      own->conductivity == first.conductivity, "THERMALCONDUCTIVITY",
      shape.phase == Phase::boundary ? "; for adiabatic walls beside isothermal ones, use PARTICLE WALLS" : "");
  require_same(own->heat_capacity == first.heat_capacity, "THERMALCAPACITY");
  require_same(own->absorptivity == first.absorptivity, "THERMALABSORPTIVITY");
  require_same(own->density == first.density || !uses_density, "INITDENSITY");
}

}  // namespace sluice::sph
