#include "particle/input/extents.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

Box bounds_of_body(const BodySettings& body) {
  Box local = body.solid ? body.solid->bounds() : Box{};
  for (const Vec3d& point : body.points) local.include(point);
  if (body.is_opening()) local = body.radius > 0 ? Box{body.centre, body.centre}.widened(body.radius) : body.box;
  return local;
}

Box placed(const Box& local, const Placement& placement) {
  return local.is_empty() ? local : placement.to_world(local);
}

/// At some moments of the run. A function that is missing or wrong is reported elsewhere.
Box sweep(const Thing& thing, double duration, const Functions& functions) {
  constexpr int moments = 47;
  Box swept;
  Mistakes().attempt([&] {
    for (int moment = 0; moment <= moments; ++moment) {
      for (int corner = 0; corner < 8; ++corner) {
        const Vec3d moved = thing.corner_at(corner, duration * moment / moments, functions);
        if (std::isfinite(norm(moved))) swept.include(moved);
      }
    }
  });
  return swept;
}

}  // namespace

Box bounds_of(const ShapeSettings& shape, const std::vector<ShapeSettings>& all) {
  Box local = bounds_of_body(shape);
  Vec3d last_copy;
  for (int axis = 0; axis < 3; ++axis) last_copy[axis] = (shape.copies[axis] - 1) * shape.copy_shift[axis];
  local.include({local.lower + last_copy, local.upper + last_copy});
  Box bounds = placed(local, shape.placement);
  for (const CutterSettings& cutter : shape.within) {
    const auto named =
        std::ranges::find_if(all, [&](const ShapeSettings& other) { return same_word(other.name, cutter.name); });
    if (!cutter.solid && named == all.end()) continue;
    const Box limit = cutter.solid ? placed(placed(bounds_of_body(cutter), cutter.placement), shape.placement)
                                   : placed(bounds_of_body(*named), named->placement);
    if (bounds.overlaps(limit)) bounds = bounds.within(limit);
  }
  return bounds;
}

Vec3d Thing::corner_at(int corner, double time, const Functions& functions) const {
  const Vec3d start = bounds.corner(corner);
  const int number = motion != nullptr ? motion->function_number() : function;
  const Vec3<Jet> u =
      number > 0 ? functions.get(number, 3, {}).at(time).vector(start) : motion->at(time).displacement(start);
  return start + Vec3d{u.x.value, u.y.value, u.z.value};
}

std::vector<Thing> things_of(const ParticleInput& input) {
  const auto function_of = [&](Phase phase) { return input.conditions.displacement[phase].value_or(0); };
  std::vector<Thing> things;
  for (const ShapeSettings& shape : input.shapes) {
    things.push_back({shape.label(), shape.phase, bounds_of(shape, input.shapes),
                      shape.motion ? &*shape.motion : nullptr, function_of(shape.phase), !shape.file.empty()});
  }
  std::map<std::pair<Phase, int>, Box> of_lines;
  for (const ParticleSeed& seed : input.lines.particles) {
    const int function = seed.dirichlet_function > 0 ? seed.dirichlet_function : function_of(seed.phase);
    of_lines[{seed.phase, function}].include(seed.position);
  }
  for (const auto& [group, bounds] : of_lines)
    things.push_back({name_of(group.first) + " in PARTICLES", group.first, bounds, nullptr, group.second, false});
  for (const wall::ShapeSettings& shape : input.walls.shapes) {
    things.push_back({shape.name.empty() ? shape.origin.section.key : quote(shape.name), Phase::boundary,
                      shape.surface.bounds(), shape.motion ? &*shape.motion : nullptr, 0, !shape.file.empty(), true});
  }
  return things;
}

void Extents::include(const ParticleInput& input, const Functions& functions) {
  const double duration = std::isfinite(input.dynamic.duration()) ? input.dynamic.duration() : 0;
  for (const Thing& thing : things_of(input)) {
    (thing.phase == Phase::boundary ? walls : matter).include(thing.bounds);
    if (thing.is_moved()) swept.include(sweep(thing, duration, functions));
    if (!thing.is_from_file) without_files.include(thing.bounds);
  }
  if (input.dynamic.wall_source != WallSource::Conditions) return;
  for (const Vec3d& position : input.mesh->nodes.positions) walls.include(position);
}

}  // namespace sluice
