#include "particle/models/fluid/rheology/stages.hpp"
#include "particle/models/fluid/sweeps/individual_sizes.hpp"
#include "particle/models/fluid/sweeps/virtual_lattices.hpp"
#include "particle/models/fluid/sweeps/viscous_step.hpp"
#include "particle/quantity.hpp"
#include "particle/stepping/step_closure.hpp"

namespace sluice::sph {
namespace detail {

/// Takes the sum over the pairs of a particle, which is a force per volume, and does with it what its members say.
template <class Real>
struct ViscousOutcome {
  const Quad<Real>* positions;
  QuantityReader solid_fraction;
  double per_length_unit;
  /// It accelerates the particle, or advances a stage, or else is a force on a wall.
  bool accelerates = false;
  Phase phase;
  LateAcceleration accelerate;
  Quad<Real>*next = nullptr, *mean = nullptr;
  double of_rate = 0, weight = 0;
  VectorView forces{};
  double force_unit = 0;

  SLUICE_INLINE void operator()(int i, const Vec3d& sum) const {
    if (forces.data() != nullptr) return store(forces, i, load(forces, i) + force_unit * sum);
    const Vec3d acceleration = per_length_unit * positions[i].w / (1 - solid_fraction(i)) * sum;
    if (accelerates) accelerate(i, phase, acceleration);
    if (next == nullptr) return;
    next[i] = make_record<Real>(next[i].xyz() + of_rate * acceleration, next[i].w);
    mean[i] = make_record<Real>(mean[i].xyz() + weight * of_rate * acceleration, mean[i].w);
  }
};

/// sqrt(2 D:D) for the gradient that fits the neighbours best, from the sums of v x and of x x. That is exact for a
/// linear flow also where neighbours are missing.
template <class Real>
SLUICE_INLINE Real shear_rate_of(const Vec3<Real> (&slopes)[3], const Vec3<Real>& diagonal, const Vec3<Real>& mixed) {
  constexpr Real flat = 1e-3;  // for directions without any neighbour
  const Vec3<Real> p{diagonal.x + flat, mixed.x, mixed.z}, q{mixed.x, diagonal.y + flat, mixed.y},
      r{mixed.z, mixed.y, diagonal.z + flat};
  const Real per_determinant = 1 / dot(p, cross(q, r));
  const auto solved = [&](const Vec3<Real>& b) {
    return per_determinant * Vec3<Real>{dot(cross(q, r), b), dot(cross(r, p), b), dot(cross(p, q), b)};
  };
  const Vec3<Real> u = solved(slopes[0]), v = solved(slopes[1]), w = solved(slopes[2]);
  return std::sqrt(2 * (u.x * u.x + v.y * v.y + w.z * w.z) + square(u.y + v.x) + square(u.z + w.x) + square(v.z + w.y));
}

template <class Real>
struct ViscousPartner {
  Real cutoff;
  Real mass, volume;  ///< a fluid has the first and a wall the second
};

/// A pair has the harmonic mean of its viscosities. With a wall that is twice the fluid's, which gives a linear flow
/// the right stress.
template <class R, class Kernel, bool measures>
struct ViscousSweep {
  using Real = R;
  static constexpr Occupancy occupancy = measures ? Occupancy::Fair : Occupancy::Medium;

  template <class T>
  struct Force {
    Vec3<T> force;
  };
  template <class T>
  struct ForceAndShear {
    Vec3<T> force, of_u, of_v, of_w, diagonal, mixed;
  };
  template <class T>
  using Sum = std::conditional_t<measures, ForceAndShear<T>, Force<T>>;

  PerPhase<ViscousPartner<Real>> partners;
  Kernel kernel;
  const Quad<Real>* motion;
  double factor;
  ViscousOutcome<Real> outcome;
  ScalarView shear_rate;
  /// A wall's particles lack the mirrored flow, and this much of the motion along the line of centres makes up for it.
  /// With 3, the first two rows of a plane lattice have the rate of a Couette flow within 2 %.
  Real wall_gain;

  SLUICE_INLINE Quad<Real> receiver(int i, Real /*w*/) const { return load_constant(motion + i); }

  template <class T, template <class> class AnyPair>
  SLUICE_INLINE void add(Sum<T>& sum, const Quad<Real>& own, const ViscousPartner<Real>& partner,
                         const AnyPair<T>& pair) const {
    const Quad<T> other = pair.load(motion);
    const Vec3<T> relative = own.xyz() - other.xyz();
    const T gradient = gradient_of(pair, kernel), of_fluid = with_partner_mass(pair, partner.mass * pair.w * gradient);
    const T weight = of_fluid + partner.volume * gradient, v_dot_r = dot(relative, pair.offset);
    sum.force += pair.masked(weight * v_dot_r * inverse(own.w + other.w)) * pair.offset;
    if constexpr (measures) {
      // The nearest neighbours count most, which keeps the fit close to a particle at a wall.
      const T nearness = inverse(pair.distance_squared + Real{1e-4});
      const Vec3<T> arm = -weight * nearness * pair.offset;
      const Vec3<T> seen = partner.volume > 0 ? relative + wall_gain * v_dot_r * nearness * pair.offset : relative;
      sum.of_u += seen.x * arm;
      sum.of_v += seen.y * arm;
      sum.of_w += seen.z * arm;
      sum.diagonal += Vec3<T>{arm.x * pair.offset.x, arm.y * pair.offset.y, arm.z * pair.offset.z};
      sum.mixed += Vec3<T>{arm.x * pair.offset.y, arm.y * pair.offset.z, arm.z * pair.offset.x};
    }
  }

  template <class Total>
  SLUICE_INLINE void finish(int i, const Total& sum) const {
    if constexpr (measures) {
      const auto of = [](const auto& lanes) { return convert<Real>(total(lanes)); };
      const Vec3<Real> slopes[3] = {of(sum.of_u), of(sum.of_v), of(sum.of_w)};
      shear_rate(i) = outcome.per_length_unit * shear_rate_of(slopes, of(sum.diagonal), of(sum.mixed));
    }
    outcome(i, 2 * factor * total(sum.force));
  }
};

/// The same with the virtual particles of mesh walls.
template <class Real>
struct VirtualViscosity : Lattices<Real> {
  const Quad<Real>* motion;
  double factor, force_unit;  ///< the latter is zero in a stage, which does not load the wall
  bool is_change;             ///< of the velocity, in which a wall has no part
  ViscousOutcome<Real> outcome;
  const Quad<Real>* sizes;  ///< null unless they are individual

  /// Along a line of centres a rigid wall has the same velocity at both ends, so it is taken at the particle.
  SLUICE_INLINE Vec3d velocity_of_wall(int slot) const {
    const wall::Contact& contact = this->rows.contacts[slot];
    const wall::PartView& part = this->walls.part_of(contact.facet);
    const Vec3d velocity = this->wall_motions[slot].velocity;
    if (part.movement != wall::Movement::Rigid) return velocity;
    return velocity - part.pose.spin * cross(part.pose.rotation.axis, contact.offset);
  }

  SLUICE_INLINE void operator()(int row, const Team& team) const {
    const IndexRange slots = this->slots(row);
    if (slots.empty()) return;
    const int i = this->rows.particles[row];
    const Quad<Real> own = motion[i];
    Vec3d sum;
    for (int slot = slots.begin; slot < slots.end; ++slot) {
      wall::Contact& contact = this->rows.contacts[slot];
      const Vec3d of_wall = is_change || this->wall_motions == nullptr ? Vec3d{} : velocity_of_wall(slot);
      const Vec3<Real> relative = own.xyz() - convert<Real>(of_wall);
      Vec3<Pack<Real>> share;
      this->for_each_virtual(slots, contact, team, [&](const Pair<Pack<Real>>& pair) {
        share += pair.w * gradient_of(pair, this->kernel) * dot(relative, pair.offset) * pair.offset;
      });
      const Vec3d force = 2 * factor * this->volume / own.w * total(team.sum_of<Real>(share));
      if (team.leads())
        contact.force += -force_unit * this->positions[i].w * (sizes != nullptr ? sizes[i].x : 1) * force;
      sum += force;
    }
    if (team.leads()) outcome(i, sum);
  }
};

template <class Real>
ViscousOutcome<Real> outcome_for(const Sweeps<Real>& sweeps, Phase phase, const ForceStage& stage) {
  return {.positions = sweeps.records.neighbourhood.positions.read(MemorySpace::Device),
          .solid_fraction = QuantityReader(sweeps.particles, phase, {sweeps.parameters.states().solid_fraction}),
          .per_length_unit = 1 / sweeps.parameters.length_unit(),
          .phase = phase,
          .accelerate = LateAcceleration(sweeps.particles, stage)};
}

/// The kernel is that of `fluid`, and a wall receives only from that.
template <bool measures, class Real>
void sum_viscous_pairs(const Sweeps<Real>& sweeps, Phase fluid, const DualArray<Quad<Real>>& motion,
                       const ViscousOutcome<Real>& outcome) {
  const Parameters& parameters = sweeps.parameters;
  const Phase receiver = outcome.phase;
  PerPhase<ViscousPartner<Real>> partners;
  for (const Phase other : parameters.phases()) {
    const bool is_wall = !is_mobile(other);
    if (is_mobile(receiver) ? is_wall && parameters.settings().has_free_slip : other != fluid) continue;
    const auto mass = static_cast<Real>(parameters.scaled_mass(is_wall ? fluid : other));
    partners[other] = {
        static_cast<Real>(parameters.scaled_cutoff(receiver, other)), is_wall ? 0 : mass,
        static_cast<Real>(is_wall ? mass * parameters.density_unit() / parameters.material(fluid).density : 0)};
  }
  with_kernel_of<Real>(parameters, fluid, [&](auto kernel) {
    run_sweep("sph::viscous::sum", sweeps.records, receiver,
              ViscousSweep<Real, decltype(kernel), measures>{
                  partners, kernel, motion.read(MemorySpace::Device), parameters.scaled_viscous_factor(fluid), outcome,
                  measures ? write_scalars(sweeps.particles, parameters.states().shear_rate) : ScalarView(),
                  static_cast<Real>(0.75 * (parameters.settings().dimension + 2))},
              is_mobile(receiver) ? Receiving::All : Receiving::AtLeastInContact);
  });
}

template <class Real>
void sum_virtual_viscosity(const Sweeps<Real>& sweeps, VirtualWalls<Real>* walls, const DualArray<Quad<Real>>& motion,
                           bool is_change, const ViscousOutcome<Real>& outcome) {
  const Parameters& parameters = sweeps.parameters;
  if (walls == nullptr || parameters.settings().has_free_slip) return;
  const double force_unit =
      parameters.mass(outcome.phase) * parameters.settings().wall_force_factor / parameters.length_unit();
  for_each_row(
      "sph::viscous::mesh_walls", sweeps,
      VirtualViscosity<Real>{
          walls->lattices(sweeps, outcome.phase), motion.read(MemorySpace::Device),
          parameters.scaled_viscous_factor(outcome.phase), outcome.accelerates ? force_unit : 0, is_change, outcome,
          parameters.has_individual_sizes() ? sweeps.records.sizes.read(MemorySpace::Device) : nullptr});
}

/// The part of a stage that needs no neighbours. It takes the place of the stage before the last.
template <class Real>
void open_stage(const ParticleContainer& particles, const PerPhase<bool>& moves, const rheology::Stage& stage,
                double step, bool is_first, const Quad<Real>* motion, Quad<Real>* last, Quad<Real>* next,
                Quad<Real>* mean) {
  const auto phase = read(particles.phases());
  const auto acceleration = read<State::acceleration>(particles);
  for_each(
      "sph::viscous::open_stage", {0, particles.size()}, KOKKOS_LAMBDA(int i) {
        if (is_first) last[i] = next[i] = mean[i] = {0, 0, 0, motion[i].w};
        if (!moves[phase(i)]) return;
        const Vec3d change = stage.of_last * last[i].xyz() + stage.of_earlier * next[i].xyz() +
                             stage.of_rate * step * load(acceleration, i);
        next[i] = make_record<Real>(change, next[i].w);
        mean[i] = make_record<Real>(mean[i].xyz() + stage.weight * change, mean[i].w);
      });
}

template <class Real>
void add_changes(int count, const Quad<Real>* changes, Quad<Real>* motion) {
  for_each(
      "sph::viscous::mean", {0, count},
      KOKKOS_LAMBDA(int i) { motion[i] = make_record<Real>(motion[i].xyz() + changes[i].xyz(), motion[i].w); });
}

}  // namespace detail

template <class Real>
void ViscousStep<Real>::measure(const Sweeps<Real>& sweeps, const ForceStage& stage, Housekeeping& housekeeping) {
  record(sweeps, stage, false, housekeeping);
  for (const Phase phase : sweeps.parameters.wet()) {
    if (sweeps.parameters.material(phase).rheology.varies())
      detail::sum_viscous_pairs<true>(sweeps, phase, motion_, detail::outcome_for(sweeps, phase, stage));
  }
  sweeps.records.neighbourhood.list.halo().finish();
  record(sweeps, stage, false, housekeeping);
  sweeps.records.neighbourhood.list.halo().finish();
}

template <class Real>
void ViscousStep<Real>::add_forces(const Sweeps<Real>& sweeps, VirtualWalls<Real>* walls, const ForceStage& stage,
                                   double step, Housekeeping& housekeeping) {
  const Parameters& parameters = sweeps.parameters;
  const int count = rheology::stages_for(step / parameters.viscous_stage_limit());
  record(sweeps, stage, count > 1, housekeeping);
  // Shear that neither viscosity nor the flow can change much in some steps need not be measured in each.
  constexpr int steps_between_measures = 4;
  const bool measures = stage.step % steps_between_measures == 0 || stage.is_divided ||
                        parameters.is_incompressible() ||
                        steps_between_measures * step > parameters.viscous_stage_limit();
  for (const Phase phase : parameters.wet()) {
    detail::ViscousOutcome<Real> outcome = detail::outcome_for(sweeps, phase, stage);
    outcome.accelerates = phase != Phase::dirichlet;
    if (measures && parameters.material(phase).rheology.varies()) {
      detail::sum_viscous_pairs<true>(sweeps, phase, motion_, outcome);
    } else if (outcome.accelerates) {
      detail::sum_viscous_pairs<false>(sweeps, phase, motion_, outcome);
    }
    if (outcome.accelerates) detail::sum_virtual_viscosity(sweeps, walls, motion_, false, outcome);
  }
  sweeps.records.neighbourhood.list.halo().finish();
  if (count > 1) take_stages(sweeps, walls, stage, step, count);
}

/// The stages hold only the change of the velocity, which keeps the rounding of a float away from it.
template <class Real>
void ViscousStep<Real>::take_stages(const Sweeps<Real>& sweeps, VirtualWalls<Real>* walls, const ForceStage& stage,
                                    double step, int count) {
  constexpr MemorySpace device = MemorySpace::Device;
  const Parameters& parameters = sweeps.parameters;
  Halo& halo = sweeps.records.neighbourhood.list.halo();
  for (DualArray<Quad<Real>>* array : {&last_, &earlier_, &mean_}) {
    array->resize_for_overwrite(motion_.size());
    array->overwrite(device);
  }
  PerPhase<bool> moves;
  for (const Phase phase : parameters.driven()) moves[phase] = parameters.is_integrated(phase);
  DualArray<Quad<Real>>*last = &last_, *next = &earlier_;
  bool is_first = true;
  for (const rheology::Stage& own : rheology::plan_stages(count)) {
    detail::open_stage(sweeps.particles, moves, own, step, is_first, motion_.read(device), last->write(device),
                       next->write(device), mean_.write(device));
    for (const Phase phase : parameters.driven()) {
      if (is_first || !moves[phase]) continue;
      detail::ViscousOutcome<Real> outcome = detail::outcome_for(sweeps, phase, stage);
      outcome.next = next->write(device);
      outcome.mean = mean_.write(device);
      outcome.of_rate = own.of_rate * step;
      outcome.weight = own.weight;
      detail::sum_viscous_pairs<false>(sweeps, phase, *last, outcome);
      detail::sum_virtual_viscosity(sweeps, walls, *last, true, outcome);
    }
    halo.finish();
    std::swap(last, next);
    is_first = false;
    halo.start(parameters.phases(), std::vector<DualBuffer*>{last});
  }
  halo.finish();
  halo.start(parameters.phases(), std::vector<DualBuffer*>{&mean_});
  for (const Phase phase : parameters.driven()) {
    detail::ViscousOutcome<Real> outcome = detail::outcome_for(sweeps, phase, stage);
    outcome.accelerates = true;
    detail::sum_viscous_pairs<false>(sweeps, phase, mean_, outcome);
    detail::sum_virtual_viscosity(sweeps, walls, mean_, true, outcome);
  }
  halo.finish();
  if (!parameters.walls().empty())
    detail::add_changes(motion_.indices().end, mean_.read(device), motion_.write(device));
}

template <class Real>
void ViscousStep<Real>::add_forces_on_wall(const Sweeps<Real>& sweeps, Phase wall, DualArray<double>& forces) const {
  const Parameters& parameters = sweeps.parameters;
  if (parameters.settings().has_free_slip || motion_.size() == 0) return;
  for (const Phase fluid : parameters.driven()) {
    detail::ViscousOutcome<Real> outcome = detail::outcome_for(sweeps, wall, {});
    outcome.forces = VectorView(forces.write(MemorySpace::Device), forces.size());
    outcome.force_unit = parameters.mass(fluid) * parameters.density_unit() /
                         (parameters.material(fluid).density * parameters.length_unit());
    detail::sum_viscous_pairs<false>(sweeps, fluid, motion_, outcome);
  }
}

template class ViscousStep<float>;
template class ViscousStep<double>;

}  // namespace sluice::sph
