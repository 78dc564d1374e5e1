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

/// Coulomb's friction of a particle on all the walls that it touches, by one tangential spring (Cundall & Strack 1979).
struct WallFriction {
  VectorView spring;  ///< empty without friction
  double coefficient, stiffness, damping, time_step;

  /// `push` is the sum of the normal forces, and `slip` the particle's velocity against the walls.
  SLUICE_INLINE Vec3d operator()(int i, const Vec3d& push, const Vec3d& slip) const {
    if (spring.data() == nullptr) return {};
    const double limit = coefficient * norm(push);
    const Vec3d normal = limit > 0 ? unit_vector(push) : Vec3d{};
    const auto tangential = [&](const Vec3d& v) { return v - dot(v, normal) * normal; };
    const auto capped = [&](const Vec3d& force) { return norm(force) > limit ? limit / norm(force) * force : force; };
    const Vec3d elastic = capped(tangential(load(spring, i) - stiffness * time_step * slip));
    store(spring, i, elastic);
    return capped(elastic - damping * tangential(slip));
  }
};

WallFriction wall_friction(const Parameters& parameters, ParticleContainer& particles, State spring, double time_step) {
  const Settings& settings = parameters.settings();
  return {settings.contact_friction > 0 ? write_vectors(particles, spring) : VectorView(), settings.contact_friction,
          settings.contact_stiffness, settings.contact_damping, time_step};
}

/// It reads the records of `record_advection`, where a wall has its own velocity and in place of a pressure the tag
/// of its body.
template <class R>
struct BodyContactSweep {
  using Real = R;
  template <class T>
  struct Sum {
    Vec3<T> force, of_walls, slip;
    T weight;
  };
  struct Partner {
    Real cutoff;
    bool is_body;
  };

  const Quad<Real>* motion;
  Real spacing, damping_time;  ///< the second is the damping over the stiffness; both are in the length unit
  double force_unit;
  VectorView force;
  WallFriction friction;
  Real sliding_time;  ///< as `damping_time`, for the dashpot that stands in for the spring between two bodies
  PerPhase<Partner> partners{};

  SLUICE_INLINE Quad<Real> receiver(int i, Real /*w*/) const { return load_constant(motion + i); }

  template <class T>
  SLUICE_INLINE void add(Sum<T>& sum, const Quad<Real>& own, const Partner& partner, const Pair<T>& pair) const {
    const Quad<T> other = pair.load(motion);
    const T separation_speed = dot(own.xyz() - other.xyz(), pair.offset) * pair.inverse_distance;
    const T push =
        only_where(other.w != own.w, elastic_push(Real{1}, damping_time, spacing - pair.distance, separation_speed));
    const Vec3<T> normal = pair.masked(push * pair.inverse_distance) * pair.offset;
    sum.force += normal;
    if (friction.coefficient == 0) return;
    const Vec3<T> relative = own.xyz() - other.xyz();
    if (!partner.is_body) {
      sum.of_walls += normal;
      sum.slip += pair.masked(push) * relative;
      sum.weight += pair.masked(push);
      return;
    }
    const Vec3<T> slip = relative - separation_speed * pair.inverse_distance * pair.offset;
    const T per_speed = inverse_root(at_least(dot(slip, slip), Real{1e-30}));
    sum.force += pair.masked(-at_most(static_cast<Real>(friction.coefficient) * push * per_speed, sliding_time)) * slip;
  }

  template <class T>
  SLUICE_INLINE void finish(int i, const Sum<T>& sum) const {
    const Vec3d slip = total(sum.weight) > 0 ? 1 / total(sum.weight) * total(sum.slip) : Vec3d{};
    store(force, i, force_unit * total(sum.force) + friction(i, force_unit * total(sum.of_walls), slip));
  }
};

}  // namespace detail

template <class Real>
void Sweeps<Real>::start_forces_on_bodies(double time_step) const {
  const Settings& settings = parameters.settings();
  const auto force = write<State::force>(particles);
  if (!settings.has_body_contact || !parameters.moves_bodies()) {
    return for_each(
        "sph::bodies::clear", particles.range_of(parameters.yielding_phase().value()),
        KOKKOS_LAMBDA(int i) { store(force, i, {}); });
  }
  const double unit = parameters.length_unit(), spacing = settings.spacing / unit;
  detail::BodyContactSweep<Real> sweep{
      records.motion.read(MemorySpace::Device),
      static_cast<Real>(spacing),
      static_cast<Real>(settings.contact_damping / (settings.contact_stiffness * unit)),
      settings.contact_stiffness * unit,
      force,
      detail::wall_friction(parameters, particles, parameters.states().spring_at_particles, time_step),
      static_cast<Real>(std::sqrt(parameters.mass(Phase::rigid) / settings.contact_stiffness) / unit)};
  for (const Phase wall : parameters.walls())
    sweep.partners[wall] = {static_cast<Real>(std::min(spacing, parameters.scaled_cutoff(Phase::rigid, wall))),
                            wall == Phase::rigid};
  sum_over_neighbours("sph::bodies::contact", records.neighbourhood, Phase::rigid, sweep);
}

void add_forces_of_mesh_on_bodies(const Parameters& parameters, ParticleContainer& particles,
                                  wall::ContactSet& contacts, double time_step) {
  const Settings& settings = parameters.settings();
  const detail::WallFriction friction =
      detail::wall_friction(parameters, particles, parameters.states().spring_at_mesh, time_step);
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
        Vec3d push, slip;
        double weight = 0;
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
          push += -1 * contact.force;
          slip += norm(contact.force) * (load(velocity, i) - wall_velocity);
          weight += norm(contact.force);
        }
        const Vec3d tangential = friction(i, push, weight > 0 ? 1 / weight * slip : Vec3d{});
        if (dot(tangential, tangential) == 0) return;
        store(force, i, load(force, i) + tangential);
        for (int slot = rows.slots(row).begin; slot < rows.slots(row).end; ++slot)
          rows.contacts[slot].force += -norm(rows.contacts[slot].force) / weight * tangential;
      });
}

template void Sweeps<float>::start_forces_on_bodies(double) const;
template void Sweeps<double>::start_forces_on_bodies(double) const;

}  // namespace sluice::sph
