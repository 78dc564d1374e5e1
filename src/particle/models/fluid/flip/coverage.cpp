#include "particle/models/fluid/flip/coverage.hpp"

#include "core/loops.hpp"
#include "core/parallel/mpi.hpp"
#include "core/simd/pack.hpp"
#include "particle/extent.hpp"
#include "particle/geometry/lattice.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

template <class Counts>
Box box_of(const ParticleContainer& particles, Phase phase, const Counts& counts) {
  const auto position = read<State::position>(particles);
  std::array<double, 6> bounds = find_largest<6, double>(
      "flip::grid::extent", particles.range_of(phase), KOKKOS_LAMBDA(int i, double* largest) {
        const Vec3d x = load(position, i);
        if (!counts(i, x)) return;
        for (int axis = 0; axis < 3; ++axis) {
          largest[axis] = at_least(largest[axis], x[axis]);
          largest[3 + axis] = at_least(largest[3 + axis], -x[axis]);
        }
      });
  mpi::combine(std::span<double>(bounds), mpi::Combine::Max);
  const Box box{-1 * load(bounds.data(), 1), load(bounds.data(), 0)};
  return box.is_empty() ? Box() : box;
}

struct Always {
  SLUICE_INLINE bool operator()(int /*i*/, const Vec3d& /*x*/) const { return true; }
};

struct IsInBox {
  Box box;
  SLUICE_INLINE bool operator()(int /*i*/, const Vec3d& x) const { return box.contains(x); }
};

struct IsInBulk {
  ConstScalarView fraction;
  SLUICE_INLINE bool operator()(int i, const Vec3d& /*x*/) const { return fraction(i) > 0.9; }
};

}  // namespace detail

namespace {

Block cells_of(const Box& box, Frame frame, int margin) {
  frame.first = {};
  frame.is_periodic = {};
  return Block{frame.locate(box.lower).cell, frame.locate(box.upper).cell + Cell{1, 1, 1}}.grown(
      {margin, margin, margin});
}

}  // namespace

Frame first_frame(const Parameters& parameters, const ParticleContainer& particles, const Domain& domain) {
  const sph::Input& input = parameters.input;
  const Box occupied = find_occupied_box(particles);
  const Vec3d thin = thinnest_directions(occupied, 3 - parameters.settings.dimension);
  if (dot(thin, occupied.size()) > 1e-6 * parameters.settings.spacing)
    parameters.settings.origin.fail("KERNEL_SPACE_DIM",
                                    "FLIP needs the particles of a flat flow in a plane of two axes");
  if (dot(thin, input.dynamic.gravity) != 0)
    input.dynamic.origin.fail("GRAVITY_ACCELERATION", "would pull the particles out of their plane");

  Frame frame{.origin = Ground(input.shapes, std::nullopt, input.domain).corner,
              .size = parameters.cell_size,
              .is_flat = convert<bool>(thin)};
  const auto tank = std::ranges::find(input.shapes, ShapeKind::Tank, &ShapeSettings::kind);
  if (tank != input.shapes.end()) frame.origin = tank->placement.to_world(tank->box.lower);
  for (int axis = 0; axis < 3; ++axis) {
    frame.is_periodic[axis] = domain.periodic[axis] && !frame.is_flat[axis];
    if (!frame.is_periodic[axis]) continue;
    frame.origin[axis] = domain.lower[axis];
    frame.cells[axis] = static_cast<int>(std::lround(domain.length[axis] / frame.size));
  }
  return frame;
}

Box find_box(const ParticleContainer& particles, const std::vector<Phase>& phases) {
  Box box;
  for (const Phase phase : phases) box.include(detail::box_of(particles, phase, detail::Always()));
  return box;
}

Frame covering(const Frame& present, const Parameters& parameters, const ParticleContainer& particles,
               const Box& solids) {
  constexpr int longest_path = 4;  // in cells: a particle may have jumped right through a wall
  // Spray and small drops that are clear of all walls fly as well without a grid.
  constexpr int skin = 2;
  const detail::IsInBulk is_in_bulk{read_scalars(particles, parameters.states.fraction)};
  Box box = detail::box_of(particles, parameters.liquid, is_in_bulk).widened(skin * present.size);
  box.include(
      detail::box_of(particles, parameters.liquid, detail::IsInBox{solids.widened(longest_path * present.size)}));
  const auto conducts = [](const Diffusing& own) { return own.capacity[Phase::rigid] > 0; };
  if (parameters.has_bodies || std::ranges::any_of(parameters.diffusing, conducts))
    box.include(find_box(particles, {Phase::rigid}));
  if (box.is_empty()) box = {present.origin, present.origin};
  const Block needed = cells_of(box, present, liquid_margin);
  const Block walls = solids.is_empty() ? Block{} : cells_of(solids, present, solid_margin);

  Frame wanted = present;
  bool still_fits = true;
  for (int axis = 0; axis < 3; ++axis) {
    if (present.is_flat[axis] || present.is_periodic[axis]) continue;
    // Room to spare, so that many steps share a grid, but no more behind the walls than spray there can need.
    const int slack = longest_path + needed.size()[axis] / 8;
    int lower = needed.lower[axis] - slack, upper = needed.upper[axis] + slack;
    for (const int beyond : {0, 1, 2, longest_path + liquid_margin}) {
      if (walls.empty()) break;
      if (needed.lower[axis] >= walls.lower[axis] - beyond) lower = std::max(lower, walls.lower[axis] - beyond);
      if (needed.upper[axis] <= walls.upper[axis] + beyond) upper = std::min(upper, walls.upper[axis] + beyond);
    }
    wanted.first[axis] = lower;
    wanted.cells[axis] = upper - lower;
    still_fits &= present.first[axis] <= needed.lower[axis] &&
                  present.first[axis] + present.cells[axis] >= needed.upper[axis] &&
                  2 * present.cells[axis] <= 3 * wanted.cells[axis];
  }
  return still_fits ? present : wanted;
}

}  // namespace sluice::flip
