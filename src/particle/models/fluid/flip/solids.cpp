#include "particle/models/fluid/flip/solids.hpp"

#include "core/memory/array_operations.hpp"
#include "core/timers.hpp"
#include "grid/loops.hpp"
#include "grid/scatter.hpp"
#include "particle/views.hpp"

namespace sluice::flip {
namespace detail {

struct SpreadSolid {
  Frame frame, fine_frame;
  ConstVectorView position, velocity, acceleration;  ///< the last two are empty unless it is a wall that moves
  double kick;
  grid::Scatter filled, fine;  ///< of the walls or of the bodies
  Vec3<grid::Scatter> raw, flux, fine_momenta;
  bool has_fine_momenta;

  SLUICE_INLINE void operator()(int i) const {
    const Vec3d x = load(position, i);
    const Spot spot = frame.locate(x);
    if (!frame.holds(spot.cell, solid_margin)) return;
    const double share = frame.particle_share();
    const Vec3d v = velocity.data() != nullptr ? load(velocity, i) + kick * load(acceleration, i) : Vec3d{};
    frame.centres_around(spot).for_each([&](int cell, double weight) { filled.add(cell, share * weight); });
    fine_frame.centres_around(fine_frame.locate(x)).for_each([&](int cell, double weight) {
      fine.add(cell, weight);
      for (int axis = 0; axis < 3 && has_fine_momenta; ++axis) fine_momenta[axis].add(cell, weight * v[axis]);
    });
    SLUICE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (frame.is_flat[axis]) continue;
      frame.faces_under(spot, axis).for_each([&](int face, double weight) {
        raw[axis].add(face, share * weight);
        flux[axis].add(face, share * weight * v[axis]);
      });
    }
  }
};

/// Whether a cell and all its neighbours are mostly wall, as in the seam between two walls of unlike lattices.
SLUICE_INLINE bool is_sealed(const double* filled, int i, const Cell& stride) {
  constexpr double mostly = 0.6;
  bool sealed = filled[i] > mostly;
  SLUICE_UNROLL
  for (int axis = 0; axis < 3; ++axis)
    sealed &= (filled[i - stride[axis]] > mostly) && (filled[i + stride[axis]] > mostly);
  return sealed;
}

/// Whether a face is the fullest on a short way through a wall. A stepped lining is thinner in places than its layers.
SLUICE_INLINE bool is_ridge(const double* share, int i, int stride) {
  return (share[i] > 0.6) & (share[i] >= share[i - stride]) & (share[i] >= share[i + stride]) &
         (share[i - 2 * stride] < 0.4) & (share[i + 2 * stride] < 0.4);
}

/// The cubes of a turned lattice add up to 1 only within a few per cent, so a share of 0.9 closes a face wholly.
void close_faces(const Layout& layout, const DualArray<double>& cells, const FaceArrays& sums, FaceArrays& faces) {
  const Cell stride = layout.frame.index.stride;
  const double* filled = cells.read(MemorySpace::Device);
  const Vec3<const double*> raw = sums.read();
  const Vec3<double*> closed = faces.write();
  grid::for_each_cell(
      "flip::solids::close", layout.grid, KOKKOS_LAMBDA(int i, Cell) {
        for (int axis = 0; axis < 3; ++axis) {
          const double share = raw[axis][i];
          const bool is_shut = stride[axis] == 0 || is_ridge(raw[axis], i, stride[axis]) ||
                               is_sealed(filled, i, stride) || is_sealed(filled, i - stride[axis], stride);
          closed[axis][i] = is_shut ? 1 : share < 0.8 ? share : clamped(2 * share - 0.8, 0, 1);
        }
      });
}

void scale_flux(const Layout& layout, const FaceArrays& sums, const FaceArrays& faces, FaceArrays& fluxes) {
  const Vec3<const double*> raw = sums.read(), closed = faces.read();
  const Vec3<double*> flux = fluxes.write();
  grid::for_each_cell(
      "flip::solids::flux", layout.grid, layout.grid.with_halo(layout.grid.own()), KOKKOS_LAMBDA(int i, Cell) {
        for (int axis = 0; axis < 3; ++axis) flux[axis][i] *= raw[axis][i] > 0 ? closed[axis][i] / raw[axis][i] : 0;
      });
}

}  // namespace detail

Solids::Solids(Layout& layout, const Parameters& parameters)
    : filled(layout.make_array("solids::filled")),
      closed(layout.make_faces("solids::closed")),
      wall_flux(layout.make_faces("solids::wall_flux")),
      layout_(layout),
      parameters_(parameters),
      fine_(layout.refined(Obstacles::halo_layers)),
      raw_(layout.make_faces("solids::raw")),
      fine_walls_(fine_.make_array("solids::fine_walls")) {
  if (!parameters.has_bodies) return;
  of_bodies_.resize(filled.size());
  fine_bodies_.resize(fine_walls_.size());
  if (parameters.input.prescribes_motion(Phase::boundary)) fine_momenta_ = fine_.make_faces("solids::fine_momenta");
}

void Solids::update(const ParticleContainer& particles, const Timing& timing) {
  const TimedRegion timer("flip::solids");
  for (DualArray<double>* sums : {&filled, &of_bodies_, &fine_walls_, &fine_bodies_}) clear_on_device(*sums);
  raw_.clear();
  wall_flux.clear();
  if (fine_momenta_) fine_momenta_->clear();
  const double speed = layout_.frame.size / timing.span;
  for (const Phase phase : parameters_.solids) {
    const bool is_body = phase == Phase::rigid && parameters_.has_bodies;
    const bool moves = !is_body && parameters_.input.prescribes_motion(phase);
    for_each("flip::solids::spread", particles.range_of(phase),
             detail::SpreadSolid{
                 .frame = layout_.frame,
                 .fine_frame = fine_.frame,
                 .position = read<State::position>(particles),
                 .velocity = read_if<State::velocity>(moves, particles),
                 .acceleration = read_if<State::acceleration>(moves, particles),
                 .kick = timing.step / 2,
                 .filled = {is_body ? of_bodies_ : filled, 1},
                 .fine = {is_body ? fine_bodies_ : fine_walls_, 1},
                 .raw = grid::scatter_to(raw_.across, 1),
                 .flux = grid::scatter_to(wall_flux.across, speed),
                 .fine_momenta = fine_momenta_ ? grid::scatter_to(fine_momenta_->across, speed) : Vec3<grid::Scatter>{},
                 .has_fine_momenta = moves && fine_momenta_});
  }
  layout_.halo.collect(filled);
  layout_.collect(raw_);
  fine_.halo.collect(fine_walls_);
  if (fine_momenta_) fine_.collect(*fine_momenta_);
  detail::close_faces(layout_, filled, raw_, closed);
  layout_.fill(closed);
  finish_flux(wall_flux);
  if (!parameters_.has_bodies) return;
  fine_.halo.collect(fine_bodies_);
  layout_.halo.collect(of_bodies_);
  add(filled, 1, of_bodies_);
}

void Solids::finish_flux(FaceArrays& sums) {
  layout_.collect(sums);
  detail::scale_flux(layout_, raw_, closed, sums);
}

Obstacles Solids::for_liquid() const {
  return {fine_.frame,
          fine_walls_.read(MemorySpace::Device),
          parameters_.has_bodies ? fine_bodies_.read(MemorySpace::Device) : nullptr,
          {}};
}

Obstacles Solids::for_bodies() const {
  return {fine_.frame, fine_walls_.read(MemorySpace::Device), nullptr,
          fine_momenta_ ? fine_momenta_->read() : Vec3<const double*>{}};
}

SolidLoads Solids::loads(const DualArray<double>* pressure, const FaceArrays* drag) const {
  return {.frame = layout_.frame,
          .raw = raw_.read(),
          .closed = closed.read(),
          .pressure = pressure != nullptr ? pressure->read(MemorySpace::Device) : nullptr,
          .bodies = parameters_.has_bodies ? of_bodies_.read(MemorySpace::Device) : nullptr,
          .drag = drag != nullptr ? drag->read() : Vec3<const double*>{}};
}

}  // namespace sluice::flip
