#include "particle/input/openings.hpp"

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

int axis_of(const Vec3d& normal) { return normal.x != 0 ? 0 : normal.y != 0 ? 1 : 2; }

void check_opening(const ShapeSettings& shape, const char* value_key) {
  const input::Origin& origin = shape.origin;
  const int axis = axis_of(*shape.outward);
  if (std::abs((*shape.outward)[axis]) != 1)
    origin.fail("OUTWARD_NORMAL", "expected a direction along an axis; ROTATE turns the opening");
  const bool is_rectangle =
      origin.has("LOWER") && origin.has("UPPER") && !origin.has("CENTER") && !origin.has("RADIUS");
  const bool is_disc = origin.has("CENTER") && origin.has("RADIUS") && !origin.has("LOWER") && !origin.has("UPPER");
  if (!is_rectangle && !is_disc)
    throw InputError(origin.section, "expected either LOWER and UPPER, or CENTER and RADIUS");
  if (shape.box.size()[axis] != 0)
    origin.fail("UPPER", text("expected the same ", "xyz"[axis],
                              " as in LOWER, which is that of the plane; the layer behind it is added"));
  if (origin.has("FUNCT") && origin.has(value_key)) origin.fail("FUNCT", text("give either this or ", value_key));
  if (shape.kind == ShapeKind::Inlet && !origin.has("FUNCT") && !origin.has(value_key))
    throw InputError(origin.section, "expected SPEED or FUNCT");
}

}  // namespace

void declare_opening(input::Keys& keys, ShapeSettings& shape, ShapeKind kind) {
  const bool is_inlet = kind == ShapeKind::Inlet;
  const char* value_key = is_inlet ? "SPEED" : "PRESSURE";
  keys.remember(shape.origin);
  shape.kind = kind;
  shape.phase = is_inlet ? Phase::dirichlet : Phase::neumann;
  keys.direction("OUTWARD_NORMAL", shape.outward, "Points out of the fluid, along an axis.").required();
  keys.add("LOWER", shape.box.lower, "Lower corner of a rectangle in the plane, or in 2D one end of a line.");
  keys.add("UPPER", shape.box.upper, "The opposite corner.");
  keys.add("CENTER", shape.centre, "In their place, the centre of a disc.");
  keys.add("RADIUS", shape.radius, "The radius of that disc.").above(0).default_value.clear();
  keys.add(value_key, shape.given_value, is_inlet ? "The speed into the fluid." : "The pressure.");
  keys.add("FUNCT", shape.function, "In its place, a scalar function of space and time.")
      .at_least(1)
      .default_value.clear();
  keys.add("MAT", shape.material,
           "The fluid of the layer, which must be like that of `phase1`. Default: that of its phase, or else that of "
           "`phase1`.");
  declare_placement(keys, shape.placement);
  keys.then([&shape, value_key] { check_opening(shape, value_key); });
}

ShapeSettings with_layer(ShapeSettings opening, double spacing, double reach) {
  const int axis = axis_of(*opening.outward);
  const Vec3d depth = layer_depth(spacing, reach) * *opening.outward;
  if (opening.radius > 0) {
    opening.box = Box{opening.centre, opening.centre}.widened(std::ceil(opening.radius / spacing) * spacing);
    opening.box.lower[axis] = opening.box.upper[axis] = opening.centre[axis];
    opening.within.emplace_back().solid = make_cylinder(opening.centre, opening.centre + depth, opening.radius);
  }
  (depth[axis] > 0 ? opening.box.upper : opening.box.lower) += depth;
  opening.solid = make_box(opening.box);
  return opening;
}

}  // namespace sluice
