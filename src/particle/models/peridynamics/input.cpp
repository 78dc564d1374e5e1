#include "particle/models/peridynamics/input.hpp"

#include "core/log.hpp"
#include "particle/engine/model.hpp"
#include "particle/input/extents.hpp"

namespace sluice::pd {
namespace {

void check_horizon(const Settings& settings, const ParticleInput& input, double spacing) {
  const input::Origin& origin = settings.origin;
  if (std::abs(settings.spacing - spacing) > 1e-10 * spacing)
    origin.fail("PERIDYNAMIC_GRID_SPACING", text("expected INITIALPARTICLESPACING, ", spacing));
  // Without the diagonals of its cells, a lattice does not resist shear.
  constexpr double shortest = 1.5, longest = 8;
  const double spacings = settings.horizon / spacing;
  if (spacings < shortest || spacings > longest) {
    origin.fail("INTERACTION_HORIZON",
                text("is ", spacings, " spacings; expected from ", shortest, " to ", longest, ", and usually 3.015"));
  }
  const double square = spacings * spacings;
  if (input.numerics.follows_4c(Switch::bond_stiffness) && std::abs(square - std::round(square)) < 1e-9) {
    origin.warn("INTERACTION_HORIZON",
                "as in 4C, rounding decides which particles at just this distance are bonded; 3.015 spacings is usual");
  }
}

void check_dimension(const Settings& settings, const ParticleInput& input, int directions) {
  const input::Origin& origin = settings.origin;
  const bool is_flat = settings.directions() == 2, follows_4c = input.numerics.follows_4c(Switch::bond_stiffness);
  if (directions == 1 && !follows_4c)
    throw InputError(origin.section,
                     "the particles lie on a line, and peridynamic bodies need two or three dimensions");
  if (directions != settings.directions()) {
    const std::string cause = text("KERNEL_SPACE_DIM gives a particle the mass of a cell in ", directions, 'D');
    if (!follows_4c) origin.fail("PD_DIMENSION", text(cause, ", so the bonds must have as many dimensions"));
    origin.warn("PD_DIMENSION", text("as in 4C, ", cause, ", which is not that of the bonds"));
  }
  const bool is_projected = input.conditions.constraint == Constraint::Plane;
  if (is_flat != is_projected && (is_projected || input.numerics.follows_4c(Switch::run_defaults)))
    origin.fail("PD_DIMENSION", "a plane body and CONSTRAINT: Projection2D need each other");
  if (follows_4c) return;
  const Vec3d size = input.domain.matter.size();
  if (is_flat && !input.domain.matter.is_empty() && std::min({size.x, size.y, size.z}) > 1e-6 * settings.spacing)
    origin.fail("PD_DIMENSION", "needs all particles in one plane that is normal to x, y or z");
  if (!is_flat && !settings.crack_lines.empty())
    origin.fail("PRE_CRACK_LINES", "a line does not part a body in 3D; give PRE_CRACK_PLANES");
}

/// A moved box that lies within a box of another body can only be meant as its grip.
void check_grips(const ParticleInput& input) {
  for (const ShapeSettings& grip : input.shapes) {
    if (!grip.motion || !grip.is_box()) continue;
    const Box own = bounds_of(grip, input.shapes);
    for (const ShapeSettings& body : input.shapes) {
      const bool is_plain =
          body.is_box() && body.cut.empty() && body.within.empty() && !body.placement.rotation.turns();
      if (body.phase != Phase::pd || body.motion || !is_plain || (grip.pd_body && grip.pd_body == body.pd_body))
        continue;
      const Box whole = bounds_of(body, input.shapes);
      if (whole.contains(own.lower) && whole.contains(own.upper))
        grip.origin.fail("MOTION",
                         text("the shape lies within ", body.label(),
                              ", and is not bonded to it; to hold or drive that body, give both one PDBODYID"));
    }
  }
}

}  // namespace

States::States(StateTable& table)
    : reference(table.add("pd reference position", 3, StateKind::internal)),
      body(table.add("pd body id", 1, StateKind::label)),
      material(table.add("pd material", 1, StateKind::internal)),
      bond_count(table.add("pd initial bonds", 1, StateKind::internal)),
      damage(table.add("pd damage phi")),
      energy(table.add("pd elastic energy")),
      weighting_shape(),
      weighting_scale(table.add("pd weighting scale", 1, StateKind::internal)) {
  for (std::size_t k = 0; k < weighting_shape.size(); ++k)
    weighting_shape[k] = table.add(text("pd weighting shape ", k), 3, StateKind::internal);
}

Feature feature(const std::optional<Place>& used_at) {
  return {.name = "peridynamics",
          .used_at = used_at,
          .traits = {trait::keeps_contacts},
          .exclusions = {{"free bodies",
                          "they have no contact with each other; a MAT_ParticlePD that does not break "
                          "can stand for a body"},
                         {"heat", "bonds neither conduct nor expand"},
                         {"PCISPH", "a body would have to move within each iteration of the pressure"},
                         {"FLIP", "its grid knows only walls and rigid bodies"}}};
}

void choose_defaults(Settings& settings, ParticleInput& input, double spacing, int directions,
                     input::Choices& choices) {
  const input::Origin& origin = settings.origin;
  if (input.numerics.follows_4c(Switch::run_defaults)) {
    settings.contact_stiffness = settings.contact_stiffness.value_or(0);
    return;
  }
  choices.choose(input.dynamic.origin, "PD_BODY_INTERACTION", input.dynamic.has_peridynamics, true);
  choices.choose(origin, "PERIDYNAMIC_GRID_SPACING", settings.spacing, spacing);
  choices.choose(origin, "INTERACTION_HORIZON", settings.horizon, 3.015 * spacing);
  if (directions == 2)
    choices.choose(origin, "PD_DIMENSION", settings.dimension, Dimension::PlaneStress, "Peridynamic_2DPlaneStress");
  if (settings.contact_damping > 0)
    choices.choose(origin, "NORMALCONTACTLAW", settings.has_dashpot, true, "NormalLinearSpringDamp");
}

void check(const Settings& settings, const ParticleInput& input, double spacing, int directions) {
  Mistakes mistakes;
  const input::Origin& origin = settings.origin;
  if (!input.dynamic.has_peridynamics)
    mistakes.add({input.dynamic.origin.of("PD_BODY_INTERACTION"), "must be true, since the run has pdphase"});
  mistakes.attempt([&] { check_horizon(settings, input, spacing); });
  mistakes.attempt([&] { check_dimension(settings, input, directions); });
  mistakes.attempt([&] { check_grips(input); });
  if (settings.contact_damping > 0 && !settings.has_dashpot)
    mistakes.add({origin.of("NORMAL_DAMP"), "needs NORMALCONTACTLAW: NormalLinearSpringDamp"});
  for (const ShapeSettings& shape : input.shapes) {
    if (shape.phase == Phase::pd && shape.spacing.value_or(spacing) != spacing)
      mistakes.add({shape.origin.of("SPACING"), text("all peridynamic bodies have the spacing ", spacing)});
  }
  mistakes.throw_if_any();
}

}  // namespace sluice::pd
