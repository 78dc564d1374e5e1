#include "particle/setup/population.hpp"

#include "core/text.hpp"
#include "particle/geometry/periodic_sides.hpp"
#include "particle/rigid/assembly.hpp"
#include "particle/setup/creation.hpp"
#include "particle/setup/first_input.hpp"
#include "particle/setup/memory_estimate.hpp"

namespace sluice {
namespace {

void check_same_case(const Restart& restart, const PerPhase<double>& then, const PerPhase<double>& now) {
  if (total(now) == 0) return;
  for (const Phase phase : all_phases) {
    if (now[phase] == then[phase]) continue;
    restart.refuse_as_unfit(text(std::fixed, std::setprecision(0), "its run began with ", then[phase], " particles of ",
                                 name_of(phase), ", and this input defines ", now[phase],
                                 "; to take the restart's all the same, leave out PARTICLES and PARTICLE GEOMETRY"));
  }
}

void check_not_far_more(const Restart& restart, const PerPhase<double>& then, const Geometry& geometry) {
  const double fewest = geometry.fewest_particles();
  if (fewest <= 100 * total(then)) return;
  restart.refuse_as_unfit(text(std::fixed, std::setprecision(0), "its run began with ", total(then),
                               " particles, and this input defines at least ", fewest));
}

}  // namespace

ParticleContainer declare_states(const ParticleInput& input, const Physics& physics, bool is_continued) {
  ParticleContainer particles;
  for (const Phase phase : input.dynamic.phases()) {
    particles.add_states(phase,
                         {State::position, State::velocity, State::acceleration, State::position_at_housekeeping});
    const bool is_flagged = input.conditions.has_flagged_particles[phase] || input.has_moving_shape(phase);
    if (is_flagged) particles.add_states(phase, {State::dirichlet_function});
    if (is_flagged || input.conditions.prescribes(phase) ||
        (input.conditions.prescribes_temperature(phase) && input.has_temperature()))
      particles.add_states(phase, {State::reference_position});
    if (input.tracks_parts()) particles.add_states(phase, {State::part});
    if (physics.interacts() && is_continued) particles.add_states(phase, {State::position_at_list_build});
  }
  physics.add_states(particles);
  if (input.dynamic.moves_bodies)
    particles.add_states(Phase::rigid, {State::force, State::inertia, State::body_colour, State::body_index,
                                        State::relative_position, State::body_frame_position});
  return particles;
}

Geometry make_geometry(const ParticleInput& input, const Physics& physics, const wall::Walls* walls) {
  std::optional<LatticeDefaults> lattice;
  if (const auto& sph = physics.sph)
    lattice = {sph->settings().spacing, sph->reach(), sph->settings().dimension, sph->settings().wall_clearance()};
  const bool feels_walls = physics.dem || (physics.sph && physics.sph->settings().has_virtual_walls);
  const bool has_solid = walls != nullptr && input.is_coupled && !input.numerics.follows_4c(Switch::particles_in_solid);
  return {
      input.shapes,
      lattice,
      input.domain,
      input.lines.particles,
      input.dynamic.gravity,
      {physics.dem ? &*physics.dem : nullptr, feels_walls ? walls : nullptr, has_solid ? &input.walls.mesh : nullptr}};
}

ParticleContainer populate(const ParticleInput& input, const Physics& physics, const wall::Walls* walls,
                           const Domain& domain, const Functions& functions, const Restart* restart, RunState& state) {
  ParticleContainer particles = declare_states(input, physics, restart != nullptr);
  const Geometry geometry = make_geometry(input, physics, walls);
  // Counting takes as long as making them, so a spacing that is far too small is caught by an estimate.
  if (restart == nullptr)
    mpi::together([&] { check_particles_fit(geometry.fewest_particles(), particles, input, physics); });
  if (restart != nullptr) mpi::together([&] { check_not_far_more(*restart, state.defined_particles, geometry); });
  PerPhase<double> defined = geometry.most_particles();
  for (const ParticleSeed& seed : input.lines.particles) ++defined[seed.phase];

  mpi::together([&] {
    check_particles_fit(restart != nullptr ? count_particles_in(*restart) : total(defined), particles, input, physics);
    if (restart != nullptr) {
      check_same_case(*restart, state.defined_particles, defined);
      check_fingerprints(*restart, state.first_input, input, physics);
      const bool needs_parts = std::ranges::count(input.probes, ProbeKind::Force, &ProbeSettings::kind) > 0;
      read_particles(*restart, domain, needs_parts, particles);
    } else {
      state.defined_particles = defined;
      state.first_input = take_fingerprints(input, physics);
      if (physics.sph) check_periodic_sides(geometry, input.shapes, domain, physics.sph->settings().spacing);
      create_particles(particles, input, geometry, physics, domain, functions, state.seed);
      if (physics.sph) physics.sph->mixture().set_initial_values(particles);
    }
  });

  state.numerics = input.numerics;
  memory_ledger().keeps_on_host = choose_streaming(particles, input, physics);

  if (restart == nullptr && input.dynamic.moves_bodies)
    state.bodies = rigid::assemble_bodies(particles, input, physics, functions);
  // The particles that are left at a restart may no longer span the plane.
  const Vec3<int> was_free = convert<int>(state.free_axes);
  const Constraint constraint = input.conditions.constraint;
  if (dot(was_free, was_free) != (constraint == Constraint::Line ? 1 : constraint == Constraint::Plane ? 2 : 3))
    state.free_axes = find_free_axes(particles, input.conditions, domain);
  return particles;
}

}  // namespace sluice
