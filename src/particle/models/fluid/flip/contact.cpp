#include "particle/models/fluid/flip/contact.hpp"

#include "core/memory/array_operations.hpp"
#include "particle/models/bodies/body_sums.hpp"

namespace sluice::flip {
namespace detail {

using Contact = WallContact::Contact;

/// The contacts of all particles of bodies, in a kernel.
struct Contacts {
  Contact* all;
  int first;
  ConstVectorView offset;
  double cell_mass;

  SLUICE_INLINE Contact& of(int i) const { return all[i - first]; }
  SLUICE_INLINE Twist direction(int i) const { return {of(i).normal, cross(load(offset, i), of(i).normal)}; }
  SLUICE_INLINE double mass(const rigid::Body& body) const { return 1e2 * body.mass + 1e4 * cell_mass; }

  /// By how much the particle is too slow along the normal.
  SLUICE_INLINE double shortfall(int i, const Twist& motion) const {
    return of(i).least_speed - dot(of(i).normal, motion.linear + cross(motion.angular, load(offset, i)));
  }
};

void find_contacts(const ParticleContainer& particles, const Frame& frame, const Obstacles& walls, double span,
                   Contact* contacts, int* has_any) {
  const IndexRange range = particles.range_of(Phase::rigid);
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const double spacing = frame.size / spacings_per_cell, nearest = 1.5 * spacing;  // for the centre of a particle
  for_each(
      "flip::contact::find", range, KOKKOS_LAMBDA(int i) {
        Contact& contact = contacts[i - range.begin] = {};
        const Vec3d x = load(position, i);
        if (!frame.holds(frame.locate(x).cell, solid_margin)) return;
        const Obstacles::Hit hit = walls.nearest_wall(x, nearest + frame.size + span * norm(load(velocity, i)));
        if (dot(hit.normal, hit.normal) == 0) return;
        const double lack = nearest - hit.distance;
        contact = {hit.normal, dot(hit.normal, hit.velocity) + (lack > 0 ? 0.1 * lack : lack) / span, false};
        raise_to(has_any, 1);
      });
}

void choose(const ParticleContainer& particles, const Contacts& contacts, const Twist* motions, bool may_release) {
  const auto body = read<State::body_index>(particles);
  for_each(
      "flip::contact::choose", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        bool& presses = contacts.of(i).presses;
        presses = (presses && !may_release) || contacts.shortfall(i, motions[static_cast<int>(body(i))]) > 0;
      });
}

/// One row of the masses, or with a row of 6 the momentum. The units keep the sums in range.
void sum_row(const ParticleContainer& particles, const Contacts& contacts, const rigid::Body* bodies, int row,
             double length, double speed, DualArray<std::int64_t>& words, DualArray<WallContact::Load>& loads) {
  const double unit = row < 3 ? 1 : row < 6 ? length : speed;
  rigid::BodySums* sums = rigid::sum_by_body(
      "flip::contact::sum", particles, words, KOKKOS_LAMBDA(int i, int /*body*/) {
        if (!contacts.of(i).presses) return rigid::Terms{};
        const Twist direction = contacts.direction(i);
        const double factor = (row < 6 ? direction[row] : contacts.of(i).least_speed) / unit;
        return rigid::Terms{factor * direction.linear, (factor / length) * direction.angular};
      });
  WallContact::Load* load = loads.write(MemorySpace::Device);
  for_each(
      "flip::contact::take", loads.indices(), KOKKOS_LAMBDA(int k) {
        const rigid::Terms sum = sums[k].take();
        const double factor = unit * contacts.mass(bodies[k]);
        const Twist total{factor * sum.first, (factor * length) * sum.second};
        if (row < 6) {
          load[k].masses[row] = total;
        } else {
          load[k].momentum = total;
        }
      });
}

void set_forces(ParticleContainer& particles, const Contacts& contacts, const rigid::Body* bodies, const Twist* motions,
                double span) {
  const auto body = read<State::body_index>(particles);
  const auto force = write<State::force>(particles);
  for_each(
      "flip::contact::forces", particles.range_of(Phase::rigid), KOKKOS_LAMBDA(int i) {
        const int k = static_cast<int>(body(i));
        const double impulse =
            contacts.of(i).presses ? contacts.mass(bodies[k]) * contacts.shortfall(i, motions[k]) : 0;
        store(force, i, (impulse / span) * contacts.of(i).normal);
      });
}

}  // namespace detail

bool WallContact::find(const ParticleContainer& particles, const Frame& frame, const Solids& solids,
                       std::size_t body_count, double span) {
  span_ = span;
  contacts_.resize_for_overwrite(particles.range_of(Phase::rigid).size());
  loads_.resize_for_overwrite(body_count);
  clear_on_device(loads_);
  sums_.resize(body_count * sizeof(rigid::BodySums) / sizeof(std::int64_t));
  has_any_.set(0);
  detail::find_contacts(particles, frame, solids.for_bodies(), span, contacts_.overwrite(MemorySpace::Device),
                        has_any_.pointer());
  return mpi::on_any_rank(has_any_.get() != 0);
}

detail::Contacts WallContact::view(const ParticleContainer& particles) {
  return {contacts_.write(MemorySpace::Device), particles.range_of(Phase::rigid).begin,
          read<State::relative_position>(particles), parameters_.cell_mass()};
}

void WallContact::press(const ParticleContainer& particles, const rigid::Body* bodies, const Twist* motions,
                        bool may_release) {
  const double length = 0x1p10 * parameters_.cell_size;
  detail::choose(particles, view(particles), motions, may_release);
  for (int row = 0; row <= 6; ++row)
    detail::sum_row(particles, view(particles), bodies, row, length, length / span_, sums_, loads_);
}

void WallContact::set_forces(ParticleContainer& particles, const rigid::Body* bodies, const Twist* motions) {
  detail::set_forces(particles, view(particles), bodies, motions, span_);
}

}  // namespace sluice::flip
