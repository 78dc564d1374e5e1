#include "particle/models/fluid/flip/parameters.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "particle/models/fluid/setup/material_checks.hpp"

namespace sluice::flip {
namespace {

/// Its cubes must close the faces of a cell wherever the grid lies.
void check_thickness(const ShapeSettings& shape, double spacing) {
  const int least = 2 * spacings_per_cell + (shape.lining != Lining::None ? 1 : 0);
  const std::string reason =
      text("FLIP needs ", shape.lining != Lining::None ? "linings" : "walls and bodies", " that are at least ", least,
           " spacings thick, since liquid would seep through thinner ones");
  if (shape.layers.value_or(least) < least) shape.origin.fail("LAYERS", reason + "; leave it out");
  for (int axis = 0; axis < 3 && shape.kind == ShapeKind::Box && shape.lining != Lining::Outside; ++axis) {
    const double spacings = shape.box.size()[axis] / spacing;
    if (spacings > 0 && spacings < 2 * spacings_per_cell - 0.5 - 1e-6)
      shape.origin.fail("UPPER", text("the box is ", std::setprecision(3), spacings, " spacings thick in ", "xyz"[axis],
                                      ", and ", reason));
  }
}

/// A sheet of liquid has no pressure unless it lies on more.
void check_depth(const ShapeSettings& shape, const std::vector<ShapeSettings>& all, double spacing) {
  if (shape.kind != ShapeKind::Box) return;
  const Box near = shape.placement.to_world(shape.box).widened(spacing);
  const auto adds_to_it = [&](const ShapeSettings& other) {
    return &other != &shape && is_mobile(other.phase) &&
           (!other.solid || near.overlaps(other.placement.to_world(other.solid->bounds())));
  };
  for (int axis = 0; axis < 3; ++axis) {
    const double size = shape.box.size()[axis];
    if (size > 0 && size < 1.75 * spacing && std::ranges::none_of(all, adds_to_it))
      shape.origin.fail("UPPER", text("the liquid is thinner than a cell of FLIP in ", "xyz"[axis],
                                      ", so it would have next to no pressure; take a finer spacing"));
  }
}

void check_shapes(const Parameters& parameters, Mistakes& mistakes) {
  const double spacing = parameters.settings.spacing;
  for (const ShapeSettings& shape : parameters.input.shapes) {
    if (std::abs(shape.spacing.value_or(spacing) - spacing) > 1e-6 * spacing)
      mistakes.add({shape.origin.of("SPACING"),
                    "FLIP counts volume by particles, so all must have the INITIALPARTICLESPACING; leave it out"});
    if (is_mobile(shape.phase)) mistakes.attempt([&] { check_depth(shape, parameters.input.shapes, spacing); });
    if (!is_mobile(shape.phase)) mistakes.attempt([&] { check_thickness(shape, spacing); });
    if (!parameters.input.has_own_material(shape)) continue;
    const bool uses_density = parameters.settings.thermal.has_temperature || parameters.mixture->count() > 0;
    mistakes.attempt(
        [&] { sph::check_second_material(parameters.input, shape, parameters.materials[shape.phase], uses_density); });
  }
}

/// The mean on the grid is weighted by conductivity. With this much of the liquid's, a solid's value holds right at its
/// surface, within 0.04 cells wherever the grid lies. With more it would reach out into the liquid.
constexpr double surface_weight = 2.8;

/// So the solids conduct with the rest of theirs in a pass without the liquid, which it returns. A given value holds at
/// the surface of any wall that conducts at least as well as what it touches.
Diffusing split_off_solids(Diffusing& shared, Phase liquid) {
  Diffusing rest{shared.state, {}, shared.capacity};
  const double of_liquid = shared.conductivity[liquid];
  for (const Phase solid : {Phase::rigid, Phase::boundary}) {
    const double own = shared.conductivity[solid];
    const bool is_given = shared.capacity[solid] == 0;
    shared.conductivity[solid] = std::min((is_given ? surface_weight : 1) * own, surface_weight * of_liquid);
    rest.conductivity[solid] =
        is_given ? surface_weight * std::min(own, rest.conductivity[Phase::rigid]) : own - shared.conductivity[solid];
  }
  return rest;
}

std::vector<Diffusing> list_diffusing(const Parameters& parameters) {
  const sph::Input& input = parameters.input;
  std::vector<Diffusing> all;
  if (input.has_temperature()) {
    Diffusing& heat = all.emplace_back(Diffusing{State::temperature, {}, {}});
    for (const Phase phase : input.dynamic.phases()) {
      const sph::Material& material = parameters.materials[phase];
      heat.conductivity[phase] = material.conductivity;
      if (parameters.is_heated(phase) && !input.conditions.prescribes_temperature(phase))
        heat.capacity[phase] = material.density * material.heat_capacity;
    }
  }
  const species::Mixture& mixture = *parameters.mixture;
  for (int k = 0; k < mixture.count(); ++k) {
    Diffusing& own = all.emplace_back(Diffusing{mixture.state(k).state, {}, {}});
    for (const Phase phase : input.dynamic.phases()) {
      if (!mixture.has(phase, k)) continue;
      own.conductivity[phase] =
          parameters.materials[phase].density * input.mixture.species[k].phases[phase]->diffusivity;
      own.capacity[phase] = mixture.is_free(phase, k) ? parameters.materials[phase].density : 0;
    }
  }
  for (std::size_t k = 0, count = all.size(); k < count; ++k)
    all.push_back(split_off_solids(all[k], parameters.liquid));
  std::erase_if(all, [](const Diffusing& own) {
    return std::ranges::none_of(all_phases,
                                [&](Phase phase) { return own.conductivity[phase] * own.capacity[phase] > 0; });
  });
  return all;
}

double lightest_body(const Parameters& parameters) {
  double density = parameters.materials[Phase::rigid].density;
  for (const ShapeSettings& shape : parameters.input.shapes) {
    if (shape.phase == Phase::rigid)
      density = std::min(density, sph::material_in(parameters.input.material(shape))->density);
  }
  return density;
}

}  // namespace

States::States(StateTable& table)
    : gradient{table.add("gradient of velocity_x", 3, StateKind::internal),
               table.add("gradient of velocity_y", 3, StateKind::internal),
               table.add("gradient of velocity_z", 3, StateKind::internal)},
      fraction(table.add("liquid fraction", 1, StateKind::internal)) {}

Parameters::Parameters(const sph::Input& given, const States& added)
    : input(given),
      settings(*given.sph),
      states(added),
      cell_size(spacings_per_cell * settings.spacing),
      has_bodies(input.dynamic.moves_bodies && input.dynamic.declares(Phase::rigid)),
      moves_solids(has_bodies) {
  const std::vector<Phase> phases = input.dynamic.phases();
  const auto first_fluid = std::ranges::find_if(phases, is_bulk);
  if (first_fluid == phases.end()) settings.origin.fail("PRESSURE_SOLVER", "FLIP needs a liquid");
  liquid = *first_fluid;

  Mistakes mistakes;
  species::Mixture::Carrier carrier{{}, {}, input.has_temperature()};
  bool absorbs = false;
  for (const Phase phase : phases) {
    const sph::Material& material = materials[phase] = sph::material_of(input, phase);
    sph::check_thermal_material(settings.thermal, material, phase, mistakes);
    carrier.densities[phase] = material.density;
    carrier.heat_capacities[phase] = material.heat_capacity;
    absorbs |= material.absorptivity > 0;
    if (is_mobile(phase)) continue;
    solids.push_back(phase);
    moves_solids |= input.prescribes_motion(phase);
  }
  if (input.has_temperature() && settings.thermal.source != sph::HeatSource::None && !absorbs)
    mistakes.add({settings.origin.of("HEATSOURCETYPE"), "heats nothing, since no material has a THERMALABSORPTIVITY"});
  mistakes.throw_if_any();
  mixture.emplace(input.mixture, input, carrier);
  check_shapes(*this, mistakes);
  mistakes.throw_if_any();
  diffusing = list_diffusing(*this);
}

std::vector<StepLimit> Parameters::step_limits(double speed) const {
  const double area = cell_size * cell_size;
  // The drag on a body is explicit, and stirs about one layer of cells.
  const double for_bodies = has_bodies ? std::min(1.0, lightest_body(*this) / (4 * density())) : 1;
  double diffusivity = 0;
  for (const Diffusing& own : diffusing) {
    for (const Phase phase : all_phases) {
      if (own.capacity[phase] > 0) diffusivity = std::max(diffusivity, own.conductivity[phase] / own.capacity[phase]);
    }
  }
  // The shortest wave of the surface is stable up to 1.1 in place of 0.3.
  return {{"gravity", 0.3 * std::sqrt(cell_size / norm(input.dynamic.gravity))},
          {"flow", cell_size / speed},
          {"viscosity", for_bodies * area / kinematic_viscosity()},
          {"diffusion", area / diffusivity},
          {"damping", input.dynamic.damping > 0 ? 0.2 / input.dynamic.damping : HUGE_VAL}};
}

double Parameters::natural_step(double speed) const {
  return std::ranges::min(step_limits(speed), {}, &StepLimit::step).step;
}

}  // namespace sluice::flip
