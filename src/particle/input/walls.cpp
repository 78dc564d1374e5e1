#include "particle/input/walls.hpp"

namespace sluice::wall {
namespace {

const char* const help_of_material =
    "A `MAT_ParticleWallDEM`. Negative: none. Default: the friction and adhesion of the grains.";

}  // namespace

void declare(input::Keys& keys, MaterialSettings& material) {
  keys.remember(material.origin);
  material.is_given = true;
  keys.add("FRICT_COEFF_TANG", material.friction,
           "Sliding friction of grains on this wall. Not above 0: none. Default: that between grains.")
      .chosen();
  keys.add("FRICT_COEFF_ROLL", material.rolling_friction, "Their rolling friction. Not above 0: none.");
  keys.add("ADHESION_SURFACE_ENERGY", material.surface_energy, "Their surface energy. Not above 0: no adhesion.");
  ContactProperties& contact = material.contact;
  keys.add("YOUNG", contact.young, "For `HertzMindlin`, in which a wall takes all that it leaves out from the grain.")
      .above(0);
  keys.add("NUE", contact.poisson, "Its Poisson's ratio.").above(-1).at_most(0.5);
  keys.add("COEFF_RESTITUTION", contact.restitution, "That of grains on this wall, for the same law.")
      .at_least(0)
      .at_most(1);
  keys.add("FRICT_COEFF_TWIST", contact.twisting_friction, "Their twisting friction, for the same law.").at_least(0);
  keys.add(
      "TEMPERATURE", material.temperature,
      "It keeps this while [heat](grain-heat.md) flows to grains or to a [fluid](heat.md#walls). Default: none flows.");
  keys.add("THERMALCONDUCTIVITY", material.conductivity, "Its own. Default: far above that of the particles.").above(0);
  keys.then([&material] {
    if (material.conductivity && !material.temperature)
      material.origin.fail("THERMALCONDUCTIVITY", "needs a TEMPERATURE");
  });
}

void declare(input::Keys& keys, SurfaceCondition& condition) {
  keys.remember(condition.origin);
  declare_node_set(keys, condition.node_set, condition.origin);
  keys.add("MAT", condition.material, help_of_material).chosen();
}

void declare(input::Keys& keys, ShapeSettings& shape) {
  declare_shapes(keys, shape,
                 [&shape](input::Keys& inner) { inner.add("MAT", shape.material, help_of_material).chosen(); });
}

void declare(input::Keys& sections, Settings& settings) {
  sections.list("PARTICLE WALLS", settings.shapes, "A list of mesh walls; see [Mesh walls](walls.md).");
  sections.list("DESIGN SURFACE PARTICLE WALL", settings.conditions,
                "A list of the surfaces of the mesh that are walls, for `PARTICLE_WALL_SOURCE: DiscretCondition`.");
}

}  // namespace sluice::wall
