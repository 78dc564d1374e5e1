#include "particle/io/setup/first_input.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

/// Numbers rather than a hash, since another machine may round them otherwise.
struct Fingerprint {
  std::string name;     ///< in the restart
  std::string subject;  ///< in messages
  std::vector<double> numbers{};

  template <class... Parts>
  Fingerprint& add(const Parts&... parts) {
    (append(parts), ...);
    return *this;
  }

 private:
  void append(const Vec3d& v) { numbers.insert(numbers.end(), {v.x, v.y, v.z}); }
  void append(const auto& number) { numbers.push_back(static_cast<double>(number)); }
};

/// A sum with random weights tells if any one term has changed, or two have changed places.
double weight_of(std::size_t term) { return RandomKey(0)[static_cast<long>(term)].uniform(); }

void add_body(Fingerprint& print, const BodySettings& body) {
  const Placement& placement = body.placement;
  print.add(body.kind, body.radius, placement.to_world(Vec3d{}));
  for (const Vec3d& direction : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}})
    print.add(direction + placement.rotation.change_of(direction));
  print.add(body.box.lower, body.box.upper, body.centre, body.from, body.to);
  Vec3d points;
  double sizes = 0;
  for (std::size_t k = 0; k < body.points.size(); ++k) points = points + weight_of(k) * body.points[k];
  for (std::size_t k = 0; k < body.radii.size(); ++k) sizes += weight_of(k) * body.radii[k];
  if (body.kind == ShapeKind::Stl) {
    constexpr std::size_t sample_count = 200;
    const Box bounds = body.solid->bounds();
    points = bounds.centre();
    for (std::size_t k = 0; k < sample_count; ++k) {
      Vec3d point = bounds.lower;
      for (int axis = 0; axis < 3; ++axis) point[axis] += weight_of(3 * k + axis) * bounds.size()[axis];
      sizes += std::abs(body.solid->signed_distance(point, norm(bounds.size())));
    }
  }
  print.add(points, sizes);
}

Fingerprint of_shape(const std::vector<ShapeSettings>& shapes, std::size_t number) {
  const ShapeSettings& shape = shapes[number];
  Fingerprint print{text("shape ", number), shape.label()};
  add_body(print, shape);
  print.add(shape.phase, shape.spacing.value_or(0), shape.lining, shape.layers.value_or(0), shape.is_skewed,
            shape.solid_fraction.value_or(0), shape.count.value_or(0), shape.body.value_or(-1),
            convert<double>(shape.copies), shape.copy_shift, shape.outward.value_or(Vec3d{}), shape.motion.has_value());
  for (const bool is_open : shape.is_open) print.add(is_open);
  for (const std::vector<CutterSettings>* cutters : {&shape.cut, &shape.within}) {
    print.add(cutters->size());
    for (const CutterSettings& cutter : *cutters) {
      if (cutter.solid) add_body(print, cutter);
      if (!cutter.solid) print.add(find_shape(shapes, cutter.name, cutter.origin.section));
    }
  }
  return print;
}

Fingerprint of_lines(const std::vector<ParticleSeed>& lines) {
  Vec3d positions, marks;
  double radii = 0, phases = 0;
  for (std::size_t k = 0; k < lines.size(); ++k) {
    const ParticleSeed& line = lines[k];
    positions = positions + weight_of(k) * line.position;
    marks = marks + weight_of(k) * convert<double>(Vec3<int>{line.dirichlet_function, line.body, line.open_boundary});
    radii += weight_of(k) * line.radius;
    phases += weight_of(k) * static_cast<double>(line.phase);
  }
  return Fingerprint{"lines", "PARTICLES"}.add(lines.size(), positions, marks, radii, phases);
}

std::vector<Fingerprint> list_fingerprints(const ParticleInput& input, const Matter& matter) {
  std::vector<Fingerprint> prints;
  for (const InputNumbers& part : matter.defining_numbers())
    prints.push_back({part.name, "the " + part.name, part.numbers});
  if (input.shapes.empty() && input.lines.particles.empty()) return prints;
  prints.push_back(of_lines(input.lines.particles));
  prints.push_back(Fingerprint{"shapes", "the number of shapes"}.add(input.shapes.size()));
  for (std::size_t k = 0; k < input.shapes.size(); ++k) prints.push_back(of_shape(input.shapes, k));
  return prints;
}

}  // namespace

Fingerprints take_fingerprints(const ParticleInput& input, const Matter& matter) {
  Fingerprints prints;
  for (Fingerprint& print : list_fingerprints(input, matter)) prints[print.name] = std::move(print.numbers);
  return prints;
}

void check_fingerprints(const Restart& restart, const Fingerprints& then, const ParticleInput& input,
                        const Matter& matter) {
  const auto is_same = [](double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(a) + 1e-15; };
  for (const Fingerprint& now : list_fingerprints(input, matter)) {
    const auto stored = then.find(now.name);
    if (stored == then.end() || std::ranges::equal(stored->second, now.numbers, is_same)) continue;
    restart.refuse_as_unfit(text(now.subject,
                                 " is not as in its run, and a continuation takes the particles as they are; undo the "
                                 "change, or start a new run"));
  }
}

}  // namespace sluice
