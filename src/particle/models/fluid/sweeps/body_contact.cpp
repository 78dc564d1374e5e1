// The elastic contact of the particles of rigid bodies with other bodies, with wall particles and with mesh walls.
#include "particle/models/fluid/sweeps/sweeps.hpp"
#include "particle/search/neighbour_loop.hpp"
#include "particle/views.hpp"
#include "particle/walls/contact_set.hpp"

namespace sluice::sph {
namespace detail {

/// A spring and a dashpot that never pull. The result is along the direction away from the partner.
template <class Real, class T>
SLUICE_INLINE T elastic_push(Real stiffness, Real damping, T overlap, T separation_speed) {
  return at_least(stiffness * overlap - damping * separation_speed, 0);
}

/// It reads the records of `record_advection`, where a wall has its own velocity and in place of a pressure the tag
/// of its body.
template <class R>
struct BodyContactSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> force;
  };
  struct Partner {
    Real cutoff;
  };

  const Quad<Real>* motion;
  Real spacing, damping_time;  ///< the second is the damping over the stiffness; both are in the length unit
  double force_unit;
  VectorView force;
  PerPhase<Partner> partners{};

  SLUICE_INLINE Quad<Real> receiver(int i, Real /*w*/) const { return load_constant(motion + i); }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Quad<Real>& own, const Partner& /*partner*/, const Pair<T>& pair) const {
    const Quad<T> other = pair.load(motion);
    const T separation_speed = dot(own.xyz() - other.xyz(), pair.offset) * pair.inverse_distance;
    const T push =
        only_where(other.w != own.w, elastic_push(Real{1}, damping_time, spacing - pair.distance, separation_speed));
    sum.force += pair.masked(push * pair.inverse_distance) * pair.offset;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    store(force, i, force_unit * total(sum.force));
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::start_forces_on_bodies() const {
  const Settings& settings = parameters.settings();
  const auto force = write<State::force>(particles);
  if (!settings.has_body_contact || !parameters.moves_bodies()) {
    return for_each(
        "sph::bodies::clear", particles.range_of(parameters.yielding_phase().value()),
        KOKKOS_LAMBDA(int i) { store(force, i, {}); });
  }
  const double unit = parameters.length_unit(), spacing = settings.spacing / unit;
  detail::BodyContactSweep<Real> sweep{
      records.motion.read(MemorySpace::Device), static_cast<Real>(spacing),
      static_cast<Real>(settings.contact_damping / (settings.contact_stiffness * unit)),
      settings.contact_stiffness * unit, force};
  for (const Phase wall : parameters.walls())
    sweep.partners[wall].cutoff = static_cast<Real>(std::min(spacing, parameters.scaled_cutoff(Phase::rigid, wall)));
  sum_over_neighbours("sph::bodies::contact", records.neighbourhood, Phase::rigid, sweep);
}

void add_forces_of_mesh_on_bodies(const Settings& settings, ParticleContainer& particles, wall::ContactSet& contacts) {
  const wall::WallView walls = contacts.walls().view();
  const wall::ContactRows rows = contacts.rows();
  const double stiffness = settings.contact_stiffness, damping = settings.contact_damping,
               radius = settings.spacing / 2;
  const auto position = read<State::position>(particles);
  const auto velocity = read<State::velocity>(particles);
  const auto force = write<State::force>(particles);
  for_each(
      "sph::bodies::mesh_contact", rows.rows, KOKKOS_LAMBDA(int row) {
        const int i = rows.particles[row];
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot) {
          wall::Contact& contact = rows.contacts[slot];
          const double overlap = radius - norm(contact.offset);
          if (overlap <= 0) continue;
          const Vec3d to_wall = unit_vector(contact.offset);
          const Vec3d wall_velocity = walls.motion_at(contact.facet, load(position, i) + contact.offset).velocity;
          contact.force =
              detail::elastic_push(stiffness, damping, overlap, dot(wall_velocity - load(velocity, i), to_wall)) *
              to_wall;
          store(force, i, load(force, i) - contact.force);
        }
      });
}

template void Sweeps<float>::start_forces_on_bodies() const;
template void Sweeps<double>::start_forces_on_bodies() const;

}  // namespace sluice::sph
