#include "maxwell/output/slice.hpp"

#include "core/parallel/mpi.hpp"
#include "core/pictures/surfaces.hpp"
#include "maxwell/input/vacuum.hpp"
#include "maxwell/output/derived.hpp"

namespace sluice::maxwell {
namespace {

/// The six components come first.
enum Drawn : std::uint8_t { Electric = 6, Magnetic, Amplitude, Heat, RealPermittivity };

/// Those of the phases of particles come before.
constexpr int key_of_dielectric = 12, key_of_lossy = 13;

int normal_of(const PictureSettings& picture, const Layout& layout) {
  for (const int axis : {2, 1, 0}) {
    if (layout.is_flat(axis)) return axis;
  }
  for (const int axis : {2, 1, 0}) {
    if (picture.region.size()[axis] == 0) return axis;
  }
  const Vec3d view = picture.view.value_or(Vec3d{0, 0, 1});
  return largest_axis({std::abs(view.x), std::abs(view.y), std::abs(view.z)});
}

Box plane_of(const PictureSettings& picture, const Layout& layout, int normal) {
  Box plane = picture.region.within(layout.given);
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.is_flat(axis)) plane.lower[axis] = plane.upper[axis] = layout.given.lower[axis];
  }
  if (plane.is_empty()) {
    if (drawn_quantity(picture)) picture.origin.fail("LOWER", "the region has nothing of the electromagnetic field");
    plane = layout.given;
  }
  plane.lower[normal] = plane.upper[normal] = plane.centre()[normal];
  return plane;
}

/// Two triangles around each point.
void add_square(SurfaceMesh& mesh, const Box& square, int normal, double value) {
  const auto first = static_cast<int>(mesh.vertices.size());
  for (const int corner : {0, 1, 2, 3})
    mesh.vertices.push_back(square.corner((corner & 1) << (normal + 1) % 3 | (corner >> 1) << (normal + 2) % 3));
  mesh.values.resize(mesh.vertices.size(), value);
  mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 3}, {first, first + 3, first + 2}});
}

}  // namespace

const std::vector<std::string>& drawn_quantities() {
  static const std::vector<std::string> names{"electric_x", "electric_y", "electric_z",  "magnetic_x",
                                              "magnetic_y", "magnetic_z", "electric",    "magnetic",
                                              "amplitude",  "heat",       "permittivity"};
  return names;
}

std::optional<int> drawn_quantity(const PictureSettings& picture) {
  for (int k = 0; picture.field && k < std::ssize(drawn_quantities()); ++k) {
    if (picture.field->is(drawn_quantities()[k])) return k;
  }
  return std::nullopt;
}

Box drawn_box(const Layout& layout) {
  Box box = layout.given;
  if (layout.dimension > 1) return box;
  const int across = layout.is_flat(0) && layout.is_flat(2) ? 0 : layout.is_flat(2) ? 1 : 0;
  const Vec3d half_width = 0.03 * norm(box.size()) * unit(across);
  return {box.lower - half_width, box.upper + half_width};
}

Slice::Slice(const PictureSettings& picture, Solver& solver, Monitors& monitors, const std::string& name)
    : solver_(solver),
      monitors_(monitors),
      quantity_(drawn_quantity(picture)),
      normal_(normal_of(picture, solver.plan().layout)),
      points_(solver, plane_of(picture, solver.plan().layout, normal_)) {
  if (quantity_ == Amplitude)
    transform_ = &points_.add_transform(monitors.recorder(), name, {solver.plan().signal.frequency()});
}

std::vector<double> Slice::read_values() const {
  std::vector<double> values(points_.count());
  if (!quantity_) return values;
  const int quantity = *quantity_;
  std::vector<double> six;
  if (quantity == Amplitude) {
    for (const std::complex<double>& phasor : points_.read(*transform_, 0))
      six.push_back(std::isfinite(phasor.real()) ? std::abs(phasor) : 0);
  } else {
    six = quantity == Heat               ? points_.read(heat_on_edges(solver_, monitors_))
          : quantity == RealPermittivity ? points_.read(permittivity_on_edges(solver_))
                                         : points_.read(solver_.fields());
  }
  for (long point = 0; point < points_.count(); ++point) {
    const Vec3d first = load(six.data(), 2 * point), second = 1 / vacuum_impedance * load(six.data(), 2 * point + 1);
    values[point] = quantity < 3           ? first[quantity]
                    : quantity < Electric  ? second[quantity - 3]
                    : quantity == Magnetic ? norm(second)
                    : quantity == Electric || quantity == Amplitude
                        ? norm(first)
                        : (first.x + first.y + first.z) / (quantity == Heat ? 1 : 3);
  }
  return values;
}

void Slice::draw(Canvas& canvas) const {
  const Plan& plan = solver_.plan();
  const Layout& layout = plan.layout;
  const std::vector<double> values = read_values();
  if (quantity_) canvas.legend.quantity = drawn_quantities()[*quantity_];
  if (!mpi::is_root()) return;

  const Box frame = drawn_box(layout);
  // In a flat case, the field lies in front of any particles.
  const Vec3d shift =
      quantity_ && !canvas.camera.sees_depth ? -2 * canvas.scenery.detail * canvas.camera.away : Vec3d{};
  SurfaceMesh coloured, metal, vacuum;
  for (int point = 0; point < points_.count(); ++point) {
    const Vec3d position = points_.position_of(point);
    Box square = Box{position, position}.widened(layout.spacing() / 2);
    for (int axis = 0; axis < 3; ++axis) {
      if (layout.is_flat(axis)) square.lower[axis] = -Box::far, square.upper[axis] = Box::far;
    }
    square = square.within(frame);
    square.lower[normal_] = square.upper[normal_] = position[normal_];
    square = {square.lower + shift, square.upper + shift};
    const Body* body = plan.scene.body_at(position);
    if (body != nullptr && body->medium().is_metal) {
      add_square(metal, square, normal_, 0);
    } else if (quantity_) {
      add_square(coloured, square, normal_, values[point]);
    } else if (body == nullptr) {
      add_square(vacuum, square, normal_, 0);
    } else if (!canvas.picture.field) {
      const bool has_loss = body->medium().has_loss();
      add_square(coloured, square, normal_, (has_loss ? key_of_lossy : key_of_dielectric) + 0.5);
      canvas.legend.key[has_loss ? key_of_lossy : key_of_dielectric] =
          has_loss ? Legend::Entry{"lossy", {0.85, 0.45, 0.20}} : Legend::Entry{"dielectric", {0.35, 0.65, 0.70}};
    }
  }
  draw_surface(coloured, {}, canvas);
  draw_surface(metal, {.plain_bits = Fragment::of_wall}, canvas);
  draw_surface(vacuum, {.is_backdrop = true, .plain_bits = Fragment::of_wall}, canvas);
}

}  // namespace sluice::maxwell
