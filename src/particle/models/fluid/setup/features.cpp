#include "particle/models/fluid/setup/features.hpp"

#include <algorithm>

#include "particle/models/peridynamics/input.hpp"

namespace sluice::sph {
namespace {

/// The input is null outside a run.
std::vector<Feature> list_features(const Input* input, bool has_individual_sizes) {
  const bool runs = input != nullptr;
  const Settings settings = runs ? *input->sph : Settings();
  const std::vector<Phase> phases = runs ? input->dynamic.phases() : std::vector<Phase>();
  const auto at = [&](bool is_used, const char* key) { return used_if(is_used, settings.origin.of(key)); };
  const auto fluids = std::ranges::count_if(phases, is_bulk);
  const bool prescribes_fluid =
      std::ranges::any_of(phases, [&](Phase phase) { return is_bulk(phase) && input->prescribes_motion(phase); });

  return {
      {.name = "a fluid", .used_at = at(runs, "INITIALPARTICLESPACING")},
      {.name = "several fluids", .used_at = at(fluids > 1, "INITIALPARTICLESPACING")},
      {.name = "more than two fluids",
       .used_at = at(fluids > 2, "INITIALPARTICLESPACING"),
       .traits = {"several fluids"}},
      {.name = "prescribed fluid", .used_at = at(prescribes_fluid, "INITIALPARTICLESPACING")},
      {.name = "a transport velocity",
       .used_at = at(settings.transport != Transport::None, "TRANSPORTVELOCITYFORMULATION")},
      {.name = "heat", .used_at = at(settings.thermal.has_temperature, "TEMPERATUREEVALUATION")},
      {.name = "species",
       .used_at = at(runs && !input->mixture.species.empty(), "INITIALPARTICLESPACING"),
       .traits = {trait::names_particles}},
      {.name = "surface tension",
       .used_at = at(settings.thermal.has_interface, "SURFACETENSIONFORMULATION"),
       .traits = {"several fluids"},
       .exclusions = {{"more than two fluids",
                       "there is one colour field and one coefficient, for phase1 against phase2"}}},
      {.name = "viscous stages",
       .used_at = at(settings.has_viscous_stages, "VISCOUS_STAGES"),
       .traits = {trait::sums_over_set}},
      {.name = "a beam",
       .used_at = at(runs && settings.thermal.traces_beam(input->numerics), "HEATSOURCE_DIRECTION"),
       .traits = {trait::sums_over_set}},
      {.name = "phase change",
       .used_at = at(settings.phase_change.is_on(), "PHASECHANGETYPE"),
       .traits = {trait::changes_particles}},
      {.name = "open boundaries",
       .used_at = at(std::ranges::any_of(phases, is_open), "INITIALPARTICLESPACING"),
       .traits = {trait::changes_particles}},
      {.name = "a change of density or radius by phase change or inflow",
       .used_at = at(has_individual_sizes, "WALLFORMULATION"),
       .traits = {trait::changes_particles},
       .exclusions = {{"mesh walls",
                       "their virtual particles need one mass and radius in each fluid; give the phases that turn into "
                       "each other the same INITDENSITY and INITRADIUS, or make the walls of boundaryphase",
                       settings.has_virtual_walls}}},
      pd::feature(runs ? used_if(input->dynamic.declares(Phase::pd), input->dynamic.origin.of("PD_BODY_INTERACTION"))
                       : std::nullopt),
      {.name = "PCISPH",
       .used_at = at(settings.uses_pcisph(), "PRESSURE_SOLVER"),
       .traits = {trait::sums_over_set},
       .exclusions = {
           {"several fluids", "it corrects the pressure with one rest density and one stiffness"},
           {"prescribed fluid", "no pressure can restore the density of particles that it does not move"},
           {"a transport velocity", "it predicts the density from the velocity that the forces change"},
           {trait::changes_particles,
            "it keeps the density of a fixed amount of fluid, and has no pressure to give new particles"},
           {"mesh walls", "its prediction of the density knows only particles; make the walls of boundaryphase"},
           {"free bodies", "a body would have to move within each iteration of the pressure"}}}};
}

}  // namespace

std::vector<Feature> all_features() { return list_features(nullptr, false); }

std::vector<Feature> features_of(const Input& input, bool has_individual_sizes) {
  return list_features(&input, has_individual_sizes);
}

}  // namespace sluice::sph
