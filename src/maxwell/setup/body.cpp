#include "maxwell/setup/body.hpp"

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"

namespace sluice::maxwell {
namespace {

/// What reaches a side of the domain goes on beyond it, so that no surface lies on the side itself.
Box carried_on(Box box, const Layout& layout) {
  const double far = 10 * (norm(layout.given.size()) + layout.spacing());
  for (int axis = 0; axis < 3; ++axis) {
    bool below = box.lower[axis] <= layout.given.lower[axis] + 1e-6 * layout.spacing();
    bool above = box.upper[axis] >= layout.given.upper[axis] - 1e-6 * layout.spacing();
    if (layout.shape.is_periodic[axis]) below = above = below && above;
    if (below || layout.is_flat(axis)) box.lower[axis] -= far;
    if (above || layout.is_flat(axis)) box.upper[axis] += far;
  }
  return box;
}

/// A sheet of metal gets enough thickness for the grid to find it.
Box thickened(const Cutter& form, const Layout& layout, bool may_be_sheet) {
  Box box = form.box;
  if (box.is_empty()) form.origin.fail("UPPER", "lies below LOWER");
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.is_flat(axis)) continue;
    if (box.size()[axis] == 0 && !may_be_sheet)
      form.origin.fail("UPPER",
                       text("the box has no thickness in ", "xyz"[axis], ", which only one of metal may lack"));
    const double lack = may_be_sheet ? std::max(layout.spacing() / 4 - box.size()[axis], 0.0) : 0;
    box.lower[axis] -= lack / 2;
    box.upper[axis] += lack / 2;
  }
  return box;
}

void check_stays_in_plane(const Cutter& form, const Layout& layout) {
  const Rotation& rotation = form.placement.rotation;
  for (int axis = 0; axis < 3; ++axis) {
    if (form.kind == FormKind::Box && layout.is_flat(axis) && rotation.tilts(axis))
      form.origin.fail("ROTATE", text("turns the box out of the domain, which is flat in ", "xyz"[axis]));
  }
}

}  // namespace

Body::Part::Part(const Cutter& form, const Placement& of_shape, const Layout& layout, bool may_be_sheet)
    : solid(form.solid), inner(form.placement), outer(of_shape) {
  check_stays_in_plane(form, layout);
  check_units(form.origin, form.file, solid->bounds().size(), layout.given.size());
  const bool is_upright = !inner.rotation.turns() && !outer.rotation.turns();
  const Vec3d shift = inner.shift + outer.shift, along = form.to - form.from;
  if (form.kind == FormKind::Box) {
    Box box = thickened(form, layout, may_be_sheet);
    if (is_upright) {
      box = carried_on({box.lower + shift, box.upper + shift}, layout);
      inner = outer = {};
    }
    solid = make_box(box);
  } else if (const int axis = largest_axis({std::abs(along.x), std::abs(along.y), std::abs(along.z)});
             form.kind == FormKind::Cylinder && is_upright && std::abs(along[axis]) >= norm(along)) {
    Vec3d from = form.from + shift, to = form.to + shift;
    Box ends{from, from};
    ends.include(to);
    ends = carried_on(ends, layout);
    from[axis] = ends.lower[axis];
    to[axis] = ends.upper[axis];
    solid = make_cylinder(from, to, form.radius);
    inner = outer = {};
  }
  bounds = outer.to_world(inner.to_world(solid->bounds()));
}

Body::Body(const ShapeSettings& shape, const Medium& medium, const Layout& layout)
    : shape_(&shape), medium_(&medium), own_(shape, {}, layout, medium.is_metal), bounds_(own_.bounds) {
  for (const Cutter& cutter : shape.cut) cut_.emplace_back(cutter, shape.placement, layout, false);
  for (const Cutter& cutter : shape.within)
    bounds_ = bounds_.within(within_.emplace_back(cutter, shape.placement, layout, false).bounds);
  for (int axis = 0; axis < 3; ++axis) {
    is_flat_[axis] = layout.is_flat(axis);
    if (!is_flat_[axis]) continue;
    bounds_.lower[axis] = -Box::far;
    bounds_.upper[axis] = Box::far;
  }
}

double Body::distance_to(const Part& part, Vec3d point, double reach) const {
  for (int axis = 0; axis < 3; ++axis) point[axis] = is_flat_[axis] ? part.bounds.centre()[axis] : point[axis];
  return part.solid->signed_distance(part.inner.to_local(part.outer.to_local(point)), reach);
}

double Body::signed_distance(const Vec3d& point, double reach) const {
  const Vec3d own = point - shift_;
  double distance = distance_to(own_, own, reach);
  for (const Part& part : cut_) distance = std::max(distance, -distance_to(part, own, reach));
  for (const Part& part : within_) distance = std::max(distance, distance_to(part, own, reach));
  return distance;
}

Body Body::shifted(const Vec3d& shift) const {
  Body image = *this;
  image.shift_ += shift;
  image.bounds_ = {bounds_.lower + shift, bounds_.upper + shift};
  return image;
}

}  // namespace sluice::maxwell
