#include "particle/io/setup/population.hpp"

#include "core/text.hpp"
#include "particle/engine/memory_estimate.hpp"
#include "particle/geometry/periodic_sides.hpp"
#include "particle/io/setup/creation.hpp"
#include "particle/io/setup/first_input.hpp"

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

ParticleContainer declare_states(const ParticleInput& input, const Models& models, bool is_continued) {
  ParticleContainer particles(input.states);
  for (const Phase phase : input.dynamic.phases()) {
    particles.add_states(phase,
                         {State::position, State::velocity, State::acceleration, State::position_at_housekeeping});
    if (input.conditions.has_flagged_particles[phase] || input.has_moving_shape(phase))
      particles.add_states(phase, {State::dirichlet_function});
    if (input.prescribes_motion(phase)) particles.add_states(phase, {State::reference_position});
    if (input.tracks_parts()) particles.add_states(phase, {State::part});
    if (models.interact() && is_continued) particles.add_states(phase, {State::position_at_list_build});
  }
  for (const std::unique_ptr<Model>& model : models) model->add_states(particles);
  return particles;
}

Geometry make_geometry(const ParticleInput& input, const MatterProperties& matter, const wall::Walls* walls) {
  const bool has_solid = walls != nullptr && (input.is_coupled || input.heats_mesh) &&
                         !input.numerics.follows_4c(Switch::particles_in_solid);
  const GeometryContext context{.grains = matter.grains,
                                .walls = matter.feels_mesh_walls ? walls : nullptr,
                                .solid = has_solid ? input.mesh : nullptr};
  return {input.shapes, matter.lattice, input.domain, input.lines.particles, input.dynamic.gravity, context};
}

SetParts populate(const ParticleInput& input, Models models, const Source& source, FirstInput& first) {
  const Restart* restart = source.restart;
  SetState state = restart != nullptr ? source.tables.read_state(*restart) : SetState();
  const Domain domain(input.domain, models.needs().reach);
  auto walls = input.has_mesh_walls() ? std::make_unique<wall::Walls>(input, source.functions) : nullptr;
  ParticleContainer particles = declare_states(input, models, restart != nullptr);
  const MatterProperties& matter = models.properties();
  const Geometry geometry = make_geometry(input, matter, walls.get());

  // Counting takes as long as making them, so a spacing that is far too small is caught by an estimate.
  mpi::together([&] {
    if (restart == nullptr) return check_particles_fit(geometry.fewest_particles(), particles, input, models);
    first = source.tables.read_first_input(*restart);
    check_not_far_more(*restart, first.defined_particles, geometry);
  });
  PerPhase<double> defined = geometry.most_particles();
  for (const ParticleSeed& seed : input.lines.particles) ++defined[seed.phase];

  mpi::together([&] {
    check_particles_fit(restart != nullptr ? source.tables.count_particles(*restart) : total(defined), particles, input,
                        models);
    if (restart != nullptr) {
      check_same_case(*restart, first.defined_particles, defined);
      check_fingerprints(*restart, first.fingerprints, input, models.matter());
      source.tables.read_particles(*restart, domain, particles);
    } else {
      first = {defined, take_fingerprints(input, models.matter())};
      if (matter.lattice) check_periodic_sides(geometry, input.shapes, domain, matter.lattice->spacing);
      create_particles(particles, input, geometry, models, domain, source.functions, source.common.seed);
    }
  });
  const bool is_streamed = memory_ledger().keeps_on_host = choose_streaming(particles, input, models);

  // The particles that are left at a restart may no longer span the plane.
  const Vec3<int> was_free = convert<int>(state.free_axes);
  const Constraint constraint = input.conditions.constraint;
  if (dot(was_free, was_free) != (constraint == Constraint::Line ? 1 : constraint == Constraint::Plane ? 2 : 3))
    state.free_axes = find_free_axes(particles, input.conditions, domain);

  return {.models = std::move(models),
          .domain = domain,
          .walls = std::move(walls),
          .particles = std::move(particles),
          .defined_count = total(first.defined_particles),
          .state = state,
          .now = {restart != nullptr ? restart->step() : 0, source.common.time, source.common.time},
          .is_continued = restart != nullptr,
          .is_streamed = is_streamed};
}

}  // namespace sluice
