#include "core/shapes/form.hpp"

#include "core/formats/stl.hpp"
#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice {
namespace {

std::shared_ptr<const Solid> load_surface(const Form& form) {
  std::vector<Triangle> triangles = read_stl(read_file(form.file, form.origin.of("FILE")), form.file);
  for (Triangle& triangle : triangles) {
    for (Vec3d& corner : triangle.corners) corner = form.scale * corner;
  }
  TriangleMesh mesh(triangles);
  const EdgeSurvey edges = survey_edges(mesh);
  if (edges.open_count > 0) {
    form.origin.fail("FILE", text("the surface '", form.file.string(), "' is open: ", edges.open_count,
                                  " edges lack a facet on one side, one of them at ", edges.on_open_edge,
                                  ". It has no inside; close it, and make openings with CUT"));
  }
  return make_enclosure(std::move(mesh), edges.is_oriented);
}

std::shared_ptr<const Solid> build(const Form& form, FormKind kind) {
  if (kind == FormKind::Box) return make_box(form.box);
  if (kind == FormKind::Sphere) return make_sphere(form.centre, form.radius);
  if (kind == FormKind::Stl) return load_surface(form);
  if (!std::isnormal(norm(form.to - form.from))) form.origin.fail("TO", "the cylinder has no length");
  return make_cylinder(form.from, form.to, form.radius);
}

}  // namespace

const std::vector<input::Kind<FormKind>>& form_kinds() {
  static const std::vector<input::Kind<FormKind>> all{{"BOX", FormKind::Box, "A box."},
                                                      {"SPHERE", FormKind::Sphere, "A sphere; in 2D, a disc."},
                                                      {"CYLINDER", FormKind::Cylinder, "A cylinder."},
                                                      {"STL", FormKind::Stl, "What a closed surface encloses."}};
  return all;
}

void declare_file(input::Keys& keys, Form& form, const std::string& help) {
  keys.custom("FILE", "path", help, [&form](const input::Value& value) { form.file = value.path(); }).required();
  keys.add("SCALE", form.scale, "Factor on the file's coordinates: 0.001 makes metres of millimetres.").above(0);
}

void declare_form(input::Keys& keys, Form& form, FormKind kind) {
  keys.remember(form.origin);
  if (kind == FormKind::Box) {
    keys.add("LOWER", form.box.lower, "Lower corner.").required();
    keys.add("UPPER", form.box.upper, "Upper corner. In 1D and 2D it equals the lower in the unused directions.")
        .required();
  } else if (kind == FormKind::Stl) {
    declare_file(keys, form, "An ASCII or binary STL file.");
  } else {
    if (kind == FormKind::Sphere) keys.add("CENTER", form.centre, "The centre.").required();
    if (kind == FormKind::Cylinder) keys.add("FROM", form.from, "The centre of one end.").required();
    if (kind == FormKind::Cylinder) keys.add("TO", form.to, "The centre of the other end.").required();
    keys.add("RADIUS", form.radius, "The radius.").above(0).required();
  }
  declare_placement(keys, form.placement);
  keys.then([&form, kind] { form.solid = build(form, kind); });
}

}  // namespace sluice
