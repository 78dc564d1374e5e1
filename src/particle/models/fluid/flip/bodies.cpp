#include "particle/models/fluid/flip/bodies.hpp"

#include "core/memory/array_operations.hpp"
#include "grid/scatter.hpp"
#include "particle/models/bodies/body_sums.hpp"
#include "particle/models/fluid/flip/projection.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::flip {
namespace detail {

using Motion = BodyCoupling::Motion;
using rigid::Body;

/// The units of an impulse and of its arm, in which their sums stay in range.
struct Units {
  double impulse, arm;

  Units(const Parameters& parameters, const Timing& timing)
      : impulse(0x1p30 * parameters.density() * parameters.particle_volume() * parameters.cell_size / timing.span),
        arm(0x1p10 * parameters.cell_size) {}

  SLUICE_INLINE rigid::Terms terms(const Vec3d& offset, const Vec3d& push) const {
    return {(1 / impulse) * push, (1 / (impulse * arm)) * cross(offset, push)};
  }
};

/// Adds what the summed impulses change to the `start`, which may be null.
void take_impulses(const Body* bodies, rigid::BodySums* sums, const Units& units, const Motion* start,
                   DualArray<Motion>& results) {
  Motion* result = results.write(MemorySpace::Device);
  for_each(
      "flip::bodies::answer", results.indices(), KOKKOS_LAMBDA(int k) {
        const Body& body = bodies[k];
        const rigid::Terms sum = sums[k].take();
        Motion motion = start != nullptr ? start[k] : Motion{};
        motion.velocity += (units.impulse / body.mass) * sum.first;
        motion.spin += body.over_inertia(body.orientation, units.impulse * units.arm * sum.second);
        result[k] = motion;
      });
}

/// A body still has the force and torque of the step before.
void predict(const Body* bodies, const Timing& timing, double cell_size, const Vec3d& gravity,
             DualArray<Motion>& motions) {
  Motion* motion = motions.overwrite(MemorySpace::Device);
  for_each(
      "flip::bodies::predict", motions.indices(), KOKKOS_LAMBDA(int k) {
        const Body& body = bodies[k];
        const Vec3d acceleration = gravity + (1 / body.mass) * body.force;
        const double lag = timing.lag(acceleration, cell_size);
        motion[k] = {body.velocity - lag * acceleration + timing.span * gravity,
                     body.spin - lag * body.over_inertia(body.orientation, body.torque)};
      });
}

/// Leaves in the state 'force' by how much each particle would end the next step within a wall, and counts those.
rigid::BodySums* find_overlaps(ParticleContainer& particles, const Frame& frame, const Obstacles& walls, double span,
                               const Vec3d& gravity, DualArray<std::int64_t>& sums) {
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto force = write<State::force>(particles);
  return rigid::sum_by_body(
      "flip::bodies::overlaps", particles, sums, KOKKOS_LAMBDA(int i, int /*body*/) {
        const Vec3d x = load(position, i), ahead = span * (load(velocity, i) + span * gravity);
        const bool is_on_grid = frame.holds(frame.locate(x).cell, solid_margin);
        const Vec3d moved = is_on_grid ? walls.deflection(x, ahead, ahead) : Vec3d{};
        store(force, i, moved);
        return rigid::Terms{{dot(moved, moved) > 0 ? 1.0 : 0.0, 0, 0}, {}};
      });
}

void take_counts(rigid::BodySums* sums, DualArray<Motion>& counts) {
  Motion* count = counts.overwrite(MemorySpace::Device);
  for_each("flip::bodies::count", counts.indices(), KOKKOS_LAMBDA(int k) { count[k] = {sums[k].take().first, {}}; });
}

/// The contacts of a body share the task of taking most of the overlap away within a step. That is stable for any mass.
rigid::BodySums* push_back(ParticleContainer& particles, const Body* bodies, const Motion* counts, const Units& units,
                           double span, DualArray<std::int64_t>& sums) {
  constexpr double share = 0.7;
  const auto offset = read<State::relative_position>(particles);
  const auto force = write<State::force>(particles);
  return rigid::sum_by_body(
      "flip::bodies::contact", particles, sums, KOKKOS_LAMBDA(int i, int k) {
        const Vec3d overlap = load(force, i);
        if (dot(overlap, overlap) == 0) return rigid::Terms{};
        const Vec3d lever = cross(load(offset, i), unit_vector(overlap));
        const double mobility = 1 / bodies[k].mass + dot(lever, bodies[k].over_inertia(bodies[k].orientation, lever));
        const Vec3d impulse = (share / (counts[k].velocity.x * mobility * span)) * overlap;
        store(force, i, (1 / span) * impulse);
        return units.terms(load(offset, i), impulse);
      });
}

void watch_for_meetings(const ParticleContainer& particles, const Frame& frame, DualArray<int>& occupants,
                        const Alarm& alarm) {
  clear_on_device(occupants);
  int* occupant = occupants.write(MemorySpace::Device);
  const auto position = read<State::position>(particles);
  const auto body = read<State::body_colour>(particles);
  for (const bool checks : {false, true}) {
    for_each(
        "flip::bodies::meetings", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
          const Cell cell = frame.locate(load(position, i)).cell;
          if (!frame.holds(cell, solid_margin)) return;
          const int own = static_cast<int>(body(i));
          if (!checks) raise_to(occupant + frame.index(cell), own);
          if (checks && occupant[frame.index(cell)] != own)
            alarm.raise(Fault{sph::fault::BodiesMeet, own, occupant[frame.index(cell)]});
        });
  }
}

rigid::BodySums* sum_loads(const ParticleContainer& particles, const SolidLoads& loads, double cell_mass,
                           const Units& units, DualArray<std::int64_t>& sums) {
  const auto position = read<State::position>(particles);
  const auto offset = read<State::relative_position>(particles);
  return rigid::sum_by_body(
      "flip::bodies::loads", particles, sums, KOKKOS_LAMBDA(int i, int /*body*/) {
        return units.terms(load(offset, i), cell_mass * loads.on<false>(load(position, i)));
      });
}

void spread(const ParticleContainer& particles, const Frame& frame, const Motion* motions,
            const Vec3<grid::Scatter>& flux) {
  const auto position = read<State::position>(particles);
  const auto offset = read<State::relative_position>(particles);
  const auto body = read<State::body_index>(particles);
  for_each(
      "flip::bodies::spread", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        const Spot spot = frame.locate(load(position, i));
        if (!frame.holds(spot.cell, solid_margin)) return;
        const Motion& motion = motions[static_cast<int>(body(i))];
        const Vec3d v = frame.particle_share() * (motion.velocity + cross(motion.spin, load(offset, i)));
        for (int axis = 0; axis < 3; ++axis) {
          if (frame.is_flat[axis]) continue;
          frame.faces_under(spot, axis).for_each([&](int face, double weight) {
            flux[axis].add(face, weight * v[axis]);
          });
        }
      });
}

void add_loads(ParticleContainer& particles, const SolidLoads& loads, double factor) {
  const auto position = read<State::position>(particles);
  const auto force = write<State::force>(particles);
  for_each(
      "flip::bodies::forces", particles.range_of(Phase::rigid),
      KOKKOS_LAMBDA(int i) { store(force, i, load(force, i) + factor * loads.on<false>(load(position, i))); });
}

}  // namespace detail

BodyCoupling::BodyCoupling(Layout& layout, Solids& solids, const Parameters& parameters)
    : layout_(layout), solids_(solids), parameters_(parameters), flux_(layout.make_faces("bodies::flux")) {
  occupants_.resize(solids.filled.size());
}

void BodyCoupling::begin(ParticleContainer& particles, const rigid::Bodies& bodies, const Timing& timing,
                         const Vec3d& gravity, Housekeeping& housekeeping) {
  particles_ = &particles;
  bodies_ = bodies.on_device();
  timing_ = timing;
  motions_.resize_for_overwrite(bodies.count());
  answers_.resize_for_overwrite(bodies.count());
  sums_.resize(bodies.count() * sizeof(rigid::BodySums) / sizeof(std::int64_t));
  detail::predict(bodies_, timing, parameters_.cell_size, gravity, motions_);
  find_contact_forces(gravity);
  if (bodies.count() > 1) detail::watch_for_meetings(particles, layout_.frame, occupants_, Alarm(housekeeping));
}

void BodyCoupling::find_contact_forces(const Vec3d& gravity) {
  const detail::Units units(parameters_, timing_);
  detail::take_counts(
      detail::find_overlaps(*particles_, layout_.frame, solids_.for_bodies(), timing_.span, gravity, sums_), answers_);
  rigid::BodySums* sums =
      detail::push_back(*particles_, bodies_, answers_.read(MemorySpace::Device), units, timing_.span, sums_);
  detail::take_impulses(bodies_, sums, units, motions_.read(MemorySpace::Device), motions_);
}

void BodyCoupling::find_answers(const DualArray<double>* pressure, const FaceArrays* drag, bool with_own_motion) {
  const detail::Units units(parameters_, timing_);
  rigid::BodySums* sums =
      detail::sum_loads(*particles_, solids_.loads(pressure, drag), parameters_.cell_mass(), units, sums_);
  detail::take_impulses(bodies_, sums, units, with_own_motion ? motions_.read(MemorySpace::Device) : nullptr, answers_);
}

void BodyCoupling::spread_answers() {
  flux_.clear();
  detail::spread(*particles_, layout_.frame, answers_.read(MemorySpace::Device),
                 grid::scatter_to(flux_.across, parameters_.cell_size / timing_.span));
  solids_.finish_flux(flux_);
}

const FaceArrays& BodyCoupling::flux(const DualArray<double>* pressure, const FaceArrays* drag) {
  find_answers(pressure, drag, true);
  spread_answers();
  for (int axis = 0; axis < 3; ++axis) add(flux_.across[axis], 1, solids_.wall_flux.across[axis]);
  return flux_;
}

grid::ExtraTerm BodyCoupling::term(const DualArray<double>& level) {
  return {.add_product =
              [this, &level](const DualArray<double>& pressure, DualArray<double>& product) {
                find_answers(&pressure, nullptr, false);
                spread_answers();
                add_divergence(layout_, level, flux_, product);
              },
          .resolution = 1e-9 * parameters_.cell_size / timing_.span};
}

void BodyCoupling::add_forces(const DualArray<double>& pressure, const FaceArrays* drag) {
  detail::add_loads(*particles_, solids_.loads(&pressure, drag), parameters_.cell_mass() / timing_.span);
}

}  // namespace sluice::flip
