#include "particle/io/setup/creation.hpp"

#include <limits>
#include <random>

#include "core/mersenne_twister.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"
#include "particle/input/initial_values.hpp"
#include "particle/io/setup/outsiders.hpp"

namespace sluice {
namespace {

/// Calls `visit(identifier, seed)` for the particles inside the domain, and `drop(seed)` for the others.
template <class Visit, class Drop>
void for_each_admitted(const ParticleInput& input, const GrainSizes* grains, const Geometry& geometry,
                       const Domain& domain, const Visit& visit, const Drop& drop) {
  Identifier next = 0;
  const auto number = [&](const ParticleSeed& seed) {
    const Identifier identifier = next++;
    if (domain.admits(seed.position)) {
      visit(identifier, seed);
    } else {
      drop(seed);
    }
  };
  for (ParticleSeed seed : input.lines.particles) {
    if (grains != nullptr) seed.radius = grains->line_radii()[next];
    number(seed);
  }
  geometry.for_each_particle(number);
}

/// Particles are dealt out like cards. The first list build brings them to their regions.
bool is_dealt_here(Identifier identifier) { return identifier % mpi::size() == mpi::rank(); }

/// Random shifts in input order. The stream starts afresh for each phase, so it depends on nothing but the input.
class Perturbation {
 public:
  Perturbation(const ParticleInput& input, const Domain& domain, std::uint32_t seed)
      : amplitude_(input.dynamic.perturbation) {
    if (std::max({amplitude_.x, amplitude_.y, amplitude_.z}) > domain.bin_size) {
      input.dynamic.origin.fail("INITIAL_POSITION_AMPLITUDE", text("expected at most the bin size, ", domain.bin_size));
    }
    for (const Phase phase : all_phases) {
      if (amplitude_ != Vec3d{} && input.conditions.integrates(phase)) streams_[phase].emplace(seed);
    }
  }

  Vec3d next_position(const ParticleSeed& seed) {
    Vec3d position = seed.position;
    std::optional<std::mt19937>& stream = streams_[seed.phase];
    if (!stream) return position;
    for (int axis = 0; axis < 3; ++axis) position[axis] += amplitude_[axis] * draw_symmetric(*stream);
    return position;
  }

 private:
  Vec3d amplitude_;
  PerPhase<std::optional<std::mt19937>> streams_;
};

void apply_fields(ParticleContainer& particles, const ConditionSettings& conditions, const Functions& functions,
                  const std::vector<Vec3d>& positions) {
  for (const InitialField& field : initial_fields) {
    for (const Phase phase : all_phases) {
      const int number = (conditions.*field.numbers)[phase].value_or(0);
      if (number <= 0 || !particles.carries(phase, field.state)) continue;
      const InitialValues values(functions, number, conditions.origin.of(field.key), field.components());
      double* state = particles.get_ptr_to_state_writable(field.state);
      const IndexRange range = particles.range_of(phase);
      for (int i = range.begin; i < range.end; ++i) {
        if (field.components() == 1) {
          state[i] = values.scalar(positions[i]);
        } else {
          store(state, i, load(state, i) + values.vector(positions[i]));
        }
      }
    }
  }
}

}  // namespace

void create_particles(ParticleContainer& particles, const ParticleInput& input, const Geometry& geometry,
                      const Models& models, const Domain& domain, const Functions& functions, std::uint32_t seed) {
  const Matter& matter = models.matter();
  const GrainSizes* grains = matter.properties().grains;
  PerPhase<int> counts, next;
  const std::optional<LatticeDefaults>& lattice = matter.properties().lattice;
  Outsiders outsiders(input, std::max(models.needs().reach, lattice ? lattice->reach : 0));
  for_each_admitted(
      input, grains, geometry, domain,
      [&](Identifier identifier, const ParticleSeed& particle) {
        counts[particle.phase] += is_dealt_here(identifier) ? 1 : 0;
        outsiders.admit(particle);
      },
      [&](const ParticleSeed& particle) { outsiders.drop(particle); });
  outsiders.judge();
  int count = 0;
  for (const Phase phase : all_phases) next[phase] = std::exchange(count, count + counts[phase]);
  particles.resize(count);

  Perturbation perturbation(input, domain, seed);
  const ConditionSettings& conditions = input.conditions;
  const bool has_fields = std::ranges::any_of(all_phases, [&](Phase phase) {
    return std::ranges::any_of(
        initial_fields, [&](const InitialField& field) { return (conditions.*field.numbers)[phase].has_value(); });
  });
  std::vector<Vec3d> unperturbed(has_fields ? count : 0);
  Identifier* identifiers = particles.identifiers().overwrite();
  Phase* phases = particles.phases_writable().overwrite();
  double* positions = particles.get_ptr_to_state_overwrite(State::position);
  const auto if_stored = [&](State state) {
    return particles.stores(state) ? particles.get_ptr_to_state_overwrite(state) : nullptr;
  };
  double* references = if_stored(State::reference_position);
  double* dirichlet_functions = if_stored(State::dirichlet_function);
  double* parts = if_stored(State::part);
  const bool has_velocities =
      std::ranges::any_of(input.shapes, [](const auto& shape) { return shape.velocity != Vec3d{}; });
  double* velocities = has_velocities ? particles.get_ptr_to_state_writable(State::velocity) : nullptr;
  double* colours = if_stored(State::body_colour);
  std::vector<Model::Initialiser> initialisers;
  for (const std::unique_ptr<Model>& model : models) initialisers.push_back(model->initialiser(particles));
  for_each_admitted(
      input, grains, geometry, domain,
      [&](Identifier identifier, const ParticleSeed& particle) {
        const Vec3d position = perturbation.next_position(particle);
        if (!is_dealt_here(identifier)) return;
        const int i = next[particle.phase]++;
        identifiers[i] = identifier;
        phases[i] = particle.phase;
        if (has_fields) unperturbed[i] = particle.clump ? particle.clump->centre : particle.position;
        store(positions, i, position);
        if (references != nullptr) store(references, i, load(positions, i));
        if (dirichlet_functions != nullptr) dirichlet_functions[i] = particle.dirichlet_function;
        if (parts != nullptr) parts[i] = particle.part > 0 ? input.shape_of(particle)->part : 0;
        if (has_velocities && particle.part > 0) store(velocities, i, input.shape_of(particle)->velocity);
        if (colours != nullptr) colours[i] = particle.body;
        for (const Model::Initialiser& initialise : initialisers) initialise(i, particle);
      },
      [](const ParticleSeed&) {});

  apply_fields(particles, conditions, functions, unperturbed);
  for (const std::unique_ptr<Model>& model : models) model->set_initial_values(particles);
}

Vec3<bool> find_free_axes(const ParticleContainer& particles, const ConditionSettings& conditions,
                          const Domain& domain) {
  if (conditions.constraint == Constraint::None) return {true, true, true};
  const double* positions = particles.get_ptr_to_state(State::position);
  const Phase* phases = particles.phases().read();
  Vec3<bool> is_free;
  int free_count = 0;
  for (int axis = 0; axis < 3; ++axis) {
    double lowest = std::numeric_limits<double>::infinity(), highest = -lowest;
    for (int i = 0; i < particles.size(); ++i) {
      if (!conditions.integrates(phases[i])) continue;
      lowest = std::min(lowest, load(positions, i)[axis]);
      highest = std::max(highest, load(positions, i)[axis]);
    }
    const double extent = mpi::combined(highest, mpi::Combine::Max) - mpi::combined(lowest, mpi::Combine::Min);
    is_free[axis] = extent > 1e-12 * domain.length[axis];
    free_count += is_free[axis] ? 1 : 0;
  }
  const bool is_line = conditions.constraint == Constraint::Line;
  if (free_count != (is_line ? 1 : 2)) {
    conditions.origin.fail(
        "CONSTRAINT", text("the integrated particles must ", is_line ? "lie on a line along" : "span a plane normal to",
                           " a coordinate axis, but they extend in ", free_count, " directions"));
  }
  return is_free;
}

}  // namespace sluice
