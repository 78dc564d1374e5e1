#include "particle/models/bodies/restraint_keys.hpp"

namespace sluice::rigid {

void declare(input::Keys& keys, JointSettings& joint) {
  keys.one_of<JointKind>(
      "joint",
      {{"HINGE", JointKind::Hinge, "The body only turns about an axis."},
       {"SLIDER", JointKind::Slider, "It only moves along one."},
       {"FIXED", JointKind::Fixed, "It does neither."}},
      [&joint](input::Keys& inner, JointKind kind) {
        joint.kind = kind;
        inner.remember(joint.origin);
        inner.add("BODY", joint.body, "The `NAME` of a shape of the body.").required();
        inner.add("TO", joint.other, "That of the body that it is joined to. Default: the ground.");
        if (kind == JointKind::Fixed) return;
        if (kind == JointKind::Hinge) inner.add("AT", joint.point, "A point of the axis, at the start.").required();
        inner.direction("AXIS", joint.axis, "The direction of the axis, at the start.").required();
        inner.add("STIFFNESS", joint.stiffness, "Of a spring that pulls it back to its start, per length or radian.")
            .at_least(0);
        inner.add("DAMPING", joint.damping, "Of a dashpot beside it.").at_least(0);
      });
}

void declare(input::Keys& keys, LineSettings& line) {
  keys.remember(line.origin);
  keys.add("NAME", line.name, "For its columns in `TOTALS`. Default: `line` and its position in the list.");
  keys.add("BODY", line.body, "The `NAME` of a shape of the body that it holds.").required();
  keys.add("FAIRLEAD", line.fairlead, "The point of the body that it is tied to, at the start.").required();
  keys.add("ANCHOR", line.anchor, "Its other end.").required();
  keys.add("LENGTH", line.length, "Without any load.").above(0).required();
  keys.add("STIFFNESS", line.stiffness, "EA, the force per strain.").above(0).required();
  keys.add("MASS_PER_LENGTH", line.mass_per_length, "In air.").above(0).required();
  keys.add("DIAMETER", line.diameter, "For its buoyancy, added mass and drag in the liquid.").at_least(0);
  keys.add("DRAG_COEFFICIENT", line.drag, "For a flow across it.").at_least(0);
  keys.add("SEGMENTS", line.segments, "The number of springs that it is divided into.").at_least(1).at_most(1000);
  keys.add("SEABED", line.lies_on_seabed, "Whether a level floor through the anchor bears it.");
  keys.then([&line] {
    if (line.origin.has("DRAG_COEFFICIENT") && line.diameter == 0)
      line.origin.fail("DRAG_COEFFICIENT", "needs a DIAMETER, on which the drag acts");
  });
}

}  // namespace sluice::rigid
