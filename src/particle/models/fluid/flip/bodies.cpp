#include "particle/models/fluid/flip/bodies.hpp"

#include "core/memory/array_operations.hpp"
#include "grid/scatter.hpp"
#include "particle/models/bodies/body_sums.hpp"
#include "particle/models/fluid/flip/projection.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/stepping/alarm.hpp"

namespace sluice::flip {
namespace detail {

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

/// Gauss's elimination, which needs no pivots since the masses are positive definite.
SLUICE_INLINE Twist motion_of(const Body& body, const WallContact::Load& contact, Twist momentum) {
  double masses[6][6];
  for (int row = 0; row < 6; ++row) {
    Twist unit{};
    unit[row] = 1;
    const Twist own{body.mass * unit.linear, body.inertia_times(body.orientation, unit.angular)};
    for (int k = 0; k < 6; ++k) masses[row][k] = own[k] + contact.masses[row][k];
  }
  for (int pivot = 0; pivot < 6; ++pivot) {
    for (int row = 0; row < 6; ++row) {
      const double factor = row != pivot ? masses[row][pivot] / masses[pivot][pivot] : 0;
      for (int k = 0; k < 6; ++k) masses[row][k] -= factor * masses[pivot][k];
      momentum[row] -= factor * momentum[pivot];
    }
  }
  for (int row = 0; row < 6; ++row) momentum[row] /= masses[row][row];
  return momentum;
}

/// With `own` motions, the result is how the bodies move. If those are null, it is only what the impulses change.
void take_impulses(const Body* bodies, const WallContact::Load* contacts, rigid::BodySums* sums, const Units& units,
                   const Twist* own, DualArray<Twist>& results) {
  Twist* result = results.overwrite(MemorySpace::Device);
  for_each(
      "flip::bodies::answer", results.indices(), KOKKOS_LAMBDA(int k) {
        const Body& body = bodies[k];
        const rigid::Terms sum = sums[k].take();
        Twist momentum{units.impulse * sum.first, units.impulse * units.arm * sum.second};
        if (own != nullptr) {
          momentum.linear += body.mass * own[k].linear + contacts[k].momentum.linear;
          momentum.angular += body.inertia_times(body.orientation, own[k].angular) + contacts[k].momentum.angular;
        }
        result[k] = motion_of(body, contacts[k], momentum);
      });
}

/// A body still has the force and torque of the step before. Near a wall, it is the next drift that must fit.
void predict(const Body* bodies, const Timing& timing, double cell_size, const Vec3d& gravity, bool are_near_walls,
             DualArray<Twist>& motions) {
  Twist* motion = motions.overwrite(MemorySpace::Device);
  for_each(
      "flip::bodies::predict", motions.indices(), KOKKOS_LAMBDA(int k) {
        const Body& body = bodies[k];
        const Vec3d acceleration = gravity + (1 / body.mass) * body.force;
        const double lag = are_near_walls ? 0 : timing.lag(acceleration, cell_size);
        motion[k] = {body.velocity - lag * acceleration + timing.span * gravity,
                     body.spin - lag * body.over_inertia(body.orientation, body.torque)};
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

void spread(const ParticleContainer& particles, const Frame& frame, const Twist* motions,
            const Vec3<grid::Scatter>& flux) {
  const auto position = read<State::position>(particles);
  const auto offset = read<State::relative_position>(particles);
  const auto body = read<State::body_index>(particles);
  for_each(
      "flip::bodies::spread", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        const Spot spot = frame.locate(load(position, i));
        if (!frame.holds(spot.cell, solid_margin)) return;
        const Twist& motion = motions[static_cast<int>(body(i))];
        const Vec3d v = frame.particle_share() * (motion.linear + cross(motion.angular, load(offset, i)));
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
    : layout_(layout),
      solids_(solids),
      parameters_(parameters),
      flux_(layout.make_faces("bodies::flux")),
      contact_(parameters) {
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
  are_near_walls_ = contact_.find(particles, layout_.frame, solids_, bodies.count(), timing.span);
  detail::predict(bodies_, timing, parameters_.cell_size, gravity, are_near_walls_, motions_);
  settle_contacts(nullptr, nullptr);
  if (bodies.count() > 1) detail::watch_for_meetings(particles, layout_.frame, occupants_, Alarm(housekeeping));
}

/// Newton's method on the set of pressing contacts. Each round about halves those that would pull.
void BodyCoupling::settle_contacts(const DualArray<double>* pressure, const FaceArrays* drag, bool may_release) {
  constexpr int rounds = 4;
  for (int round = 0; round < rounds && are_near_walls_; ++round) {
    find_answers(pressure, drag, true);
    contact_.press(*particles_, bodies_, answers_.read(MemorySpace::Device), may_release);
  }
}

void BodyCoupling::find_answers(const DualArray<double>* pressure, const FaceArrays* drag, bool with_own_motion) {
  const detail::Units units(parameters_, timing_);
  rigid::BodySums* sums =
      detail::sum_loads(*particles_, solids_.loads(pressure, drag), parameters_.cell_mass(), units, sums_);
  detail::take_impulses(bodies_, contact_.loads(), sums, units,
                        with_own_motion ? motions_.read(MemorySpace::Device) : nullptr, answers_);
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

void BodyCoupling::set_forces(const DualArray<double>& pressure, const FaceArrays* drag) {
  // This pressure has counted on the contacts that press. Without one of them it would hurl the body away.
  settle_contacts(&pressure, drag, false);
  find_answers(&pressure, drag, true);
  contact_.set_forces(*particles_, bodies_, answers_.read(MemorySpace::Device));
  detail::add_loads(*particles_, solids_.loads(&pressure, drag), parameters_.cell_mass() / timing_.span);
}

}  // namespace sluice::flip
