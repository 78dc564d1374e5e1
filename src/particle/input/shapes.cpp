#include "particle/input/shapes.hpp"

#include <algorithm>

#include "core/shapes/placement_keys.hpp"
#include "core/text.hpp"
#include "particle/domain.hpp"
#include "particle/input/openings.hpp"
#include "particle/input/point_file.hpp"

namespace sluice {
namespace {

const std::vector<input::Kind<ShapeKind>>& kinds() {
  static const std::vector<input::Kind<ShapeKind>> all{
      {"BOX", ShapeKind::Box, "A box."},
      {"TANK", ShapeKind::Tank, "Layers of particles around a box, with edges and corners filled."},
      {"SPHERE", ShapeKind::Sphere, "A sphere; in 2D, a disc."},
      {"CYLINDER", ShapeKind::Cylinder, "A cylinder."},
      {"STL", ShapeKind::Stl, "What a closed surface encloses."},
      {"POINTS", ShapeKind::Points, "A particle at each point of a file."},
      {"INLET", ShapeKind::Inlet, "An [open boundary](open-boundaries.md) with a given speed."},
      {"OUTLET", ShapeKind::Outlet, "An open boundary with a given pressure."}};
  return all;
}

void declare_body(input::Keys& keys, BodySettings& body, ShapeKind kind) {
  body.kind = kind;
  if (kind != ShapeKind::Points) {
    return declare_form(keys, body,
                        body.is_box()                 ? FormKind::Box
                        : kind == ShapeKind::Sphere   ? FormKind::Sphere
                        : kind == ShapeKind::Cylinder ? FormKind::Cylinder
                                                      : FormKind::Stl);
  }
  keys.remember(body.origin);
  declare_file(keys, body, "A CSV or VTK file.");
  declare_placement(keys, body.placement);
  keys.then([&body] { load_points(body); });
}

void add_cutters(input::Keys& keys, const char* key, std::vector<CutterSettings>& cutters, const char* help) {
  const auto read = [&cutters](const input::Value& list) {
    Mistakes mistakes;
    for (const input::Value& entry : list.one_or_more()) {
      CutterSettings& cutter = cutters.emplace_back();
      cutter.origin.section = entry.place();
      if (entry.is_scalar()) cutter.name = entry.string();
      if (!entry.is_scalar()) mistakes.attempt([&] { input::Keys::read_into(cutter, entry); });
    }
    mistakes.throw_if_any();
  };
  input::Keys::describe_inner<CutterSettings>(keys.custom(key, "list of names or shapes", help, read));
}

void declare_grains_and_bodies(input::Keys& keys, ShapeSettings& shape, ShapeKind kind) {
  keys.add("RIGIDCOLOR", shape.body, "The body that a shape of `rigidphase` belongs to. Default: one of its own.")
      .at_least(0);
  keys.add("PDBODYID", shape.pd_body, "The same for a [peridynamic](peridynamics.md) shape.").at_least(0);
  if (kind != ShapeKind::Tank)
    keys.add("CLUMP", shape.clump, "The `NAME` of an entry of `CLUMPS`, which makes its grains [clumps](clumps.md).");
  if (kind == ShapeKind::Points) {
    keys.add("COPIES", shape.copies, "Repeats the points so often in x, y and z.");
    keys.add("COPY_SHIFT", shape.copy_shift, "The distance between the copies in x, y and z.");
  } else if (kind != ShapeKind::Tank) {
    keys.add("SOLID_FRACTION", shape.solid_fraction,
             "Scatters grains at random until they fill this share of the shape.")
        .above(0)
        .at_most(1);
    keys.add("COUNT", shape.count, "Scatters so many grains.").at_least(1);
    keys.section("SOURCE", shape.source,
                 "Makes it a [source](sources-and-sinks.md), which inserts grains during the run.");
  }
  keys.then([&shape] {
    const input::Origin& origin = shape.origin;
    const Vec3d copies = convert<double>(shape.copies);
    if (std::min({copies.x, copies.y, copies.z}) < 1 ||
        copies.x * copies.y * copies.z * static_cast<double>(shape.points.size()) > 1e9)
      origin.fail("COPIES", "expected 3 integers from 1, and at most 1e9 points in all");
    for (int axis = 0; axis < 3; ++axis) {
      if (copies[axis] > 1 && shape.copy_shift[axis] == 0)
        origin.fail("COPY_SHIFT", text("the copies in ", "xyz"[axis], " would coincide"));
    }
    if (origin.has("COPY_SHIFT") && !origin.has("COPIES")) origin.fail("COPY_SHIFT", "needs COPIES");
    if (shape.solid_fraction && shape.count) origin.fail("COUNT", "give either this or SOLID_FRACTION");
  });
}

void declare_shape(input::Keys& keys, ShapeSettings& shape, ShapeKind kind) {
  keys.add("NAME", shape.name, "A name, for probes and for `CUT` and `WITHIN`.");
  if (kind == ShapeKind::Inlet || kind == ShapeKind::Outlet) return declare_opening(keys, shape, kind);
  keys.add("MAT", shape.material,
           "Its [material](materials.md). Default: that of its phase, or else the only one that suits it.");
  keys.custom(
      "PHASE", "phase",
      "Default: one that suits its `MAT`; else `boundaryphase` for a `TANK`, a `LINING` or a `MOTION`, else `phase1`.",
      [&shape](const input::Value& value) { shape.phase = read_phase(value); });
  keys.add("SPACING", shape.spacing,
           "Lattice spacing. Default: `INITIALPARTICLESPACING`, which fixes the mass in any case, or the largest "
           "diameter.")
      .above(0);
  add_cutters(keys, "CUT", shape.cut, "Leaves out the particles inside these shapes.");
  add_cutters(keys, "WITHIN", shape.within, "Keeps only the particles inside all of these shapes.");
  keys.section("MOTION", shape.motion, "Moves a wall, or a part of a peridynamic body, during the run.");
  keys.add("VELOCITY", shape.velocity,
           "That with which a fluid, grains or a peridynamic body start. An `INITIAL_VELOCITY_FIELD` adds to it.");
  keys.add("HYDROSTATIC", shape.is_hydrostatic,
           "Starts the fluid under the weight of the shape's own particles. Default: if it rests on something.")
      .chosen();
  keys.add("SURFACE_PRESSURE", shape.surface_pressure, "The pressure on its top. Default: that of the fluid above.")
      .chosen();
  declare_body(keys, shape, kind);
  if (kind != ShapeKind::Tank && kind != ShapeKind::Points) {
    keys.add("SKEWED", shape.is_skewed,
             "Cuts the fluid from an oblique lattice, whose layers do not hit a wall all at once.");
    keys.choice(
        "LINING", shape.lining, {{"None", Lining::None}, {"Outside", Lining::Outside}, {"Inside", Lining::Inside}},
        "In place of filling the shape, puts wall layers around it, for a vessel, or within its surface, for an "
        "obstacle.");
  }
  if (kind != ShapeKind::Points) {
    keys.add("LAYERS", shape.layers, "Thickness of the walls in particles. Default: enough to fill the support radius.")
        .at_least(1);
  }
  if (kind == ShapeKind::Tank) declare_open_faces(keys, shape.is_open);
  declare_grains_and_bodies(keys, shape, kind);
  keys.then([&shape] {
    const bool has_layers = shape.kind == ShapeKind::Tank || shape.lining != Lining::None;
    if ((has_layers || shape.motion) && !shape.origin.has("PHASE")) shape.phase = Phase::boundary;
    if (shape.layers && !has_layers) shape.origin.fail("LAYERS", "needs LINING: Outside or Inside");
    if (shape.origin.has("SURFACE_PRESSURE") && !shape.origin.has("HYDROSTATIC")) shape.is_hydrostatic = true;
    if (shape.pd_body && !shape.origin.has("PHASE")) shape.phase = Phase::pd;
    if (!shape.material) check_role(shape);
  });
}

}  // namespace

void declare(input::Keys& keys, SourceSettings& source) {
  keys.remember(source.origin);
  keys.add("MASS_RATE", source.mass_rate, "The mass that it inserts per time.").above(0).required();
  keys.add("VELOCITY", source.velocity, "That of the new grains.");
  keys.add("START", source.start, "The time at which it begins.").at_least(0);
  keys.add("END", source.end, "That at which it ends. Default: never.");
  keys.add("MASS", source.mass, "It also ends when it has inserted so much.").above(0);
  keys.then([&source] {
    if (source.end && *source.end <= source.start) source.origin.fail("END", "must lie after START");
  });
}

void declare(input::Keys& keys, CutterSettings& cutter) {
  auto solids = kinds();
  std::erase_if(solids,
                [](const auto& kind) { return kind.value == ShapeKind::Tank || kind.value >= ShapeKind::Points; });
  keys.one_of<ShapeKind>("shape", solids,
                         [&cutter](input::Keys& inner, ShapeKind kind) { declare_body(inner, cutter, kind); });
}

void declare(input::Keys& keys, ShapeSettings& shape) {
  keys.one_of<ShapeKind>("shape", kinds(),
                         [&shape](input::Keys& inner, ShapeKind kind) { declare_shape(inner, shape, kind); });
}

void check_role(const ShapeSettings& shape) {
  const input::Origin& origin = shape.origin;
  if (shape.motion && shape.phase != Phase::boundary && shape.phase != Phase::pd)
    origin.fail("MOTION", "only a wall can be moved; set PHASE: boundaryphase");
  if (shape.is_hydrostatic && !is_mobile(shape.phase))
    origin.fail("HYDROSTATIC", shape.motion ? "a shape with a MOTION is a wall, and takes its pressure from the fluid"
                                            : "a wall takes its pressure from the fluid");
  if (origin.has("VELOCITY") && (shape.motion || !is_integrated(shape.phase)))
    origin.fail("VELOCITY", "a wall goes by its MOTION, and a rigid body by INITIAL_VELOCITY_FIELD");
  if (origin.has("VELOCITY") && shape.source && !shape.count && !shape.solid_fraction)
    origin.fail("VELOCITY", "is for the grains of the start; give SOURCE a VELOCITY of its own");
  if (shape.is_skewed && !is_mobile(shape.phase)) origin.fail("SKEWED", "is for fluid; it would make a wall rough");
  if (origin.has("SURFACE_PRESSURE") && !shape.is_hydrostatic)
    origin.fail("SURFACE_PRESSURE", "needs HYDROSTATIC: true");
  if (shape.body && shape.phase != Phase::rigid) origin.fail("RIGIDCOLOR", "needs PHASE: rigidphase");
  if (shape.pd_body && shape.phase != Phase::pd) origin.fail("PDBODYID", "needs a MAT that is a MAT_ParticlePD");
  if (shape.is_scattered() &&
      (!is_mobile(shape.phase) || shape.spacing || shape.is_skewed || shape.lining != Lining::None))
    origin.fail(shape.key_of_scattering(), "is for free grains, and excludes SPACING, SKEWED and LINING");
}

std::string ShapeSettings::label() const {
  if (!name.empty()) return quote(name);
  const std::string& kind_name = kinds()[static_cast<std::size_t>(kind)].name;
  return origin.section.line > 0 ? text("the ", kind_name, " of line ", origin.section.line) : origin.section.key;
}

std::size_t find_shape(const std::vector<ShapeSettings>& shapes, const std::string& name, const Place& place) {
  std::vector<std::string> names;
  for (std::size_t k = 0; k < shapes.size(); ++k) {
    if (shapes[k].name.empty()) continue;
    if (same_word(shapes[k].name, name)) return k;
    names.push_back(shapes[k].name);
  }
  throw InputError(place,
                   text("no shape of PARTICLE GEOMETRY has the NAME ", quote(name), input::suggestion(name, names)));
}

}  // namespace sluice
