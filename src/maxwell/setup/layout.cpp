#include "maxwell/setup/layout.hpp"

#include "core/text.hpp"
#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {

Layout::Layout(const Settings& settings, double spacing, const std::array<int, 6>& layers, int margin)
    : given(settings.box), sides(settings.sides) {
  constexpr double most_cells_in_row = 1e8;
  shape.spacing = spacing;
  for (int axis = 0; axis < 3; ++axis) {
    if (settings.is_flat(axis)) {
      shape.corner[axis] = settings.box.lower[axis] - spacing / 2;
      domain.upper[axis] = open.upper[axis] = 1;
      continue;
    }
    ++dimension;
    const Side below = sides[2 * axis], above = sides[2 * axis + 1];
    const double length = settings.box.size()[axis] / spacing;
    const double cells =
        below == Side::Absorbing || above == Side::Absorbing ? std::ceil(length - 1e-6) : std::round(length);
    if (std::isnan(cells) || cells < 2 || cells > most_cells_in_row) {
      settings.origin.fail("SPACING",
                           text("the domain is ", length, " cells long in ", "xyz"[axis], ", and needs from 2 to ",
                                most_cells_in_row, ". Lengths are in m and frequencies in Hz"));
    }
    const auto count = static_cast<int>(cells);
    open.lower[axis] = layers[2 * axis];
    domain.lower[axis] = open.lower[axis] + (layers[2 * axis] > 0 ? margin : 0);
    domain.upper[axis] = domain.lower[axis] + count;
    open.upper[axis] = domain.upper[axis] + (layers[2 * axis + 1] > 0 ? margin : 0);
    shape.cells[axis] = open.upper[axis] + layers[2 * axis + 1];
    shape.is_periodic[axis] = below == Side::Periodic;
    // A side of metal stays where it is, and an absorbing one gives way to whole cells.
    shape.corner[axis] = below == Side::Absorbing && above == Side::Metal
                             ? settings.box.upper[axis] - spacing * domain.upper[axis]
                             : settings.box.lower[axis] - spacing * domain.lower[axis];
  }
  const double limit = 1 / std::sqrt(dimension);
  courant = settings.courant.value_or(0.95 * limit);
  if (courant > 0.99 * limit)
    settings.origin.fail("COURANT", text("would be unstable in ", dimension, "D; expected at most ", 0.99 * limit));
  time_step = courant * spacing / light_speed;
}

Vec3d Layout::position_of(Vec3d in_cells) const {
  for (int axis = 0; axis < 3; ++axis) in_cells[axis] = is_flat(axis) ? 0.5 : in_cells[axis];
  return shape.corner + spacing() * in_cells;
}

Vec3d Layout::in_cells(const Vec3d& position) const {
  Vec3d place;
  for (int axis = 0; axis < 3; ++axis) {
    const double exact = is_flat(axis) ? 0.5 : (position[axis] - shape.corner[axis]) / spacing();
    const double nearest = std::round(2 * exact) / 2;
    place[axis] = std::abs(exact - nearest) < 1e-6 ? nearest : exact;
  }
  return place;
}

Block Layout::nearest_block(const Box& box) const {
  const Vec3d lower = in_cells(box.lower), upper = in_cells(box.upper);
  Block block = domain;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_flat(axis)) continue;
    const auto nearest = [&](double place) {
      return static_cast<int>(std::clamp<double>(std::round(place), domain.lower[axis], domain.upper[axis]));
    };
    block.lower[axis] = nearest(lower[axis]);
    block.upper[axis] = nearest(upper[axis]);
  }
  return block;
}

bool Layout::holds(const Vec3d& position) const {
  return Box{convert<double>(domain.lower), convert<double>(domain.upper)}.widened(0.5).contains(in_cells(position));
}

Cell Layout::wrapped(Cell cell) const {
  for (int axis = 0; axis < 3; ++axis) {
    const int count = shape.cells[axis];
    if (shape.is_periodic[axis] || count == 1) cell[axis] = (cell[axis] % count + count) % count;
  }
  return cell;
}

}  // namespace sluice::maxwell
