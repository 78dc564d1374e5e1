#include "app/defaults.hpp"

#include "coupling/defaults.hpp"
#include "particle/dem/defaults.hpp"
#include "particle/setup/fluid_defaults.hpp"
#include "particle/setup/run_defaults.hpp"
#include "solid/setup/defaults.hpp"

namespace sluice {
namespace {

void choose_for_particles(InputFile& file, bool is_coupled, Mistakes& mistakes) {
  ParticleInput& particles = file.particles;
  input::Choices& choices = file.choices;
  choices.add(particles.choices);
  if (!file.numerics.follows_4c(Switch::run_defaults))
    choices.choose(file.problem.origin, "RANDSEED", file.problem.seed, 0);
  choose_kind_of_flow(particles, choices);
  mistakes.attempt([&] { choose_features(particles, choices); });
  if (!is_coupled) {
    mistakes.attempt([&] { choose_schedule(particles.dynamic, particles.dynamic.origin, file.numerics, choices); });
  } else if (mistakes.empty()) {
    mistakes.attempt([&] { coupling::choose_defaults(file.coupling, particles, file.solid, choices); });
    if (mistakes.empty()) coupling::check_fields(file.coupling, particles, file.solid, mistakes);
  }
  choose_fluid_defaults(particles, file.functions, choices, mistakes);
  dem::choose_defaults(particles, file.functions, choices);
}

}  // namespace

void choose_defaults(InputFile& file, const input::Origin&, Mistakes& mistakes) {
  const bool is_coupled = file.problem.type == ProblemSettings::Type::Coupled;
  if (file.problem.has_particles()) choose_for_particles(file, is_coupled, mistakes);
  const Cadence* shared_results = is_coupled ? &file.particles.dynamic.results : nullptr;
  if (file.problem.has_solid() && mistakes.empty())
    mistakes.attempt([&] {
      solid::choose_defaults(file.solid, file.mesh(), file.functions, file.vtk, shared_results, file.choices);
    });
}

}  // namespace sluice
