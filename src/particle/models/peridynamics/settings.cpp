#include "particle/models/peridynamics/settings.hpp"

namespace sluice::pd {

void declare(input::Keys& keys, CrackLine& line) {
  keys.remember(line.origin);
  keys.add("START", line.start, "One end of the crack.").required();
  keys.add("END", line.end, "The other.").required();
  keys.then([&line] {
    if (line.start == line.end) line.origin.fail("END", "the crack has no length");
  });
}

void declare(input::Keys& keys, CrackPlane& plane) {
  keys.remember(plane.origin);
  keys.add("P0", plane.corner, "A corner of the parallelogram.").required();
  keys.add("P1", plane.first, "A corner beside it.").required();
  keys.add("P2", plane.second, "The other corner beside it.").required();
  keys.then([&plane] {
    if (cross(plane.first - plane.corner, plane.second - plane.corner) == Vec3d{})
      plane.origin.fail("P2", "the three corners lie on a line, so the crack has no area");
  });
}

void declare(input::Keys& keys, Settings& settings) {
  keys.remember(settings.origin);
  keys.add("PERIDYNAMIC_GRID_SPACING", settings.spacing,
           "The distance between particles. It and `INITIALPARTICLESPACING` stand for each other.")
      .above(0)
      .chosen();
  keys.add("INTERACTION_HORIZON", settings.horizon, "The length of the longest bond. Default: 3.015 spacings.")
      .above(0)
      .chosen();
  keys.choice("PD_DIMENSION", settings.dimension,
              {{"Peridynamic_3D", Dimension::Solid},
               {"Peridynamic_2DPlaneStress", Dimension::PlaneStress},
               {"Peridynamic_2DPlaneStrain", Dimension::PlaneStrain}},
              "Default: plane stress if the shapes are flat, else 3D.")
      .chosen();
  keys.choice("NORMALCONTACTLAW", settings.has_dashpot,
              {{"NormalLinearSpring", false}, {"NormalLinearSpringDamp", true}},
              "The contact of particles without a bond. Default: the second if `NORMAL_DAMP` is given.")
      .chosen();
  keys.add("NORMAL_STIFF", settings.contact_stiffness,
           "Its spring. Not above 0: no contact. Default: it follows from `YOUNG`.");
  keys.add("NORMAL_DAMP", settings.contact_damping, "Its dashpot.").at_least(0);
  keys.list("PRE_CRACK_LINES", settings.crack_lines, "A list of cracks that a flat body starts with.");
  keys.list("PRE_CRACK_PLANES", settings.crack_planes, "A list of cracks that any body starts with.");
}

void declare(input::Keys& keys, Elasticity& elasticity, const input::Origin& origin) {
  keys.add("YOUNG", elasticity.young, "Young's modulus.").above(0).required();
  keys.add("CRITICAL_STRETCH", elasticity.critical_stretch,
           "The strain at which a bond breaks. Without this and the next, none does.")
      .above(0);
  keys.add("FRACTURE_ENERGY", elasticity.fracture_energy, "In its place, the energy that a crack takes per area.")
      .above(0);
  keys.custom("NUE", "real", "", [](const input::Value& value) {
    value.fail("bonds fix Poisson's ratio at 1/4, or at 1/3 in plane stress; leave it out");
  });
  keys.then([&elasticity, &origin] {
    if (elasticity.critical_stretch && elasticity.fracture_energy)
      origin.fail("FRACTURE_ENERGY", "give either this or CRITICAL_STRETCH");
  });
}

}  // namespace sluice::pd
