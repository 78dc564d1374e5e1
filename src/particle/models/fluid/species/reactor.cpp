#include "particle/models/fluid/species/reactor.hpp"

#include "core/ode/batch.hpp"
#include "particle/models/fluid/laws/faults.hpp"
#include "particle/stepping/alarm.hpp"
#include "particle/views.hpp"

namespace sluice::species {
namespace detail {

/// The unknowns among the states.
struct Unknowns {
  double* columns[most_unknowns];  ///< null for a species that the phase lacks
  int count;
  const Identifier* identifiers;
  Alarm alarm;
  std::uint32_t changing;

  /// The rounding of diffusion can leave a trace below zero. It takes no part in reactions, and stays in the sum.
  SLUICE_INLINE double deficit(int k, int i) const {
    return (changing >> k & 1) != 0 ? at_most(columns[k][i], 0.0) : 0;
  }

  template <class Vector>
  SLUICE_INLINE ode::NoData load(const Lanes<double>& lanes, Vector& y) const {
    for (int k = 0; k < count; ++k)
      y[k] = lanes.load([&](int i) { return columns[k] != nullptr ? columns[k][i] - deficit(k, i) : 0; });
    return {};
  }

  template <class Vector>
  SLUICE_INLINE void store(const Lanes<double>& lanes, const Vector& y, const ode::Outcome& outcome) const {
    for (int k = 0; k < count; ++k) {
      if (columns[k] == nullptr) continue;
      const Pack<double> values = y[k] + lanes.load([&](int i) { return deficit(k, i); });
      lanes.store([&](int i) -> double& { return columns[k][i]; }, values);
    }
    for (int i = lanes.begin; i < lanes.end; ++i) {
      const ode::Status status = outcome.status(i - lanes.first);
      if (status != ode::Status::Done)
        alarm.raise(
            Fault{status == ode::Status::TooManySteps ? sph::fault::SlowReactions : sph::fault::SingularReactions,
                  identifiers[i]});
    }
  }
};

}  // namespace detail

namespace {

ode::Rosenbrock method_of(Method method) {
  switch (method) {
    case Method::Ros3: return ode::ros3();
    case Method::Ros4: return ode::ros4();
    case Method::Rodas3: return ode::rodas3();
    default: return ode::rodas4();
  }
}

/// Where reactions run, the integrator finds what is not finite.
void watch(const detail::Unknowns& unknowns, IndexRange range, int species_count) {
  if (std::count(unknowns.columns, unknowns.columns + species_count, nullptr) == species_count) return;
  for_each(
      "species::watch", range, KOKKOS_LAMBDA(int i) {
        for (int k = 0; k < species_count; ++k) {
          // Records in single precision overflow soon after.
          const bool is_sound = unknowns.columns[k] == nullptr || std::abs(unknowns.columns[k][i]) < 1e35;
          if (!is_sound) unknowns.alarm.raise(Fault{sph::fault::SingularReactions, unknowns.identifiers[i]});
        }
      });
}

}  // namespace

Reactor::Reactor(const Mixture& mixture) : mixture_(mixture) {
  std::vector<Reaction> all;
  for (const Phase phase : all_phases) std::ranges::copy(mixture.reactions(phase), std::back_inserter(all));
  reactions_.assign(all);
  code_.assign(mixture.code());
  reactions_.read(MemorySpace::Device);
  code_.read(MemorySpace::Device);
}

void Reactor::set_fixed_values(ParticleContainer& particles, double time) const {
  for (int k = 0; k < mixture_.count(); ++k) {
    for (const Phase phase : all_phases) {
      const std::optional<int> first = mixture_.fixed_value(phase, k);
      if (!first) continue;
      const Instruction* code = code_.read(MemorySpace::Device) + *first;
      const auto position = read<State::position>(particles);
      double* amount = particles.get_ptr_to_state_writable(mixture_.state(k).state, MemorySpace::Device);
      for_each(
          "species::fixed_values", particles.range_of(phase), KOKKOS_LAMBDA(int i) {
            const Instruction* next = code;
            amount[i] = run_program(next, load(position, i), {time}, nullptr).value;
          });
    }
  }
}

void Reactor::react(ParticleContainer& particles, Housekeeping& housekeeping, double start, double end) {
  const SolverSettings& settings = mixture_.solver();
  const ode::Control control{.relative_tolerance = settings.relative_tolerance,
                             .absolute_tolerance = settings.absolute_tolerance,
                             .first_step = end - start,
                             .most_steps = settings.most_steps};
  const double scarce = 10 * settings.absolute_tolerance;  // enough for the step control to see
  const Reaction* reactions = reactions_.read(MemorySpace::Device);
  for (const Phase phase : all_phases) {
    const auto count = static_cast<int>(mixture_.reactions(phase).size());
    detail::Unknowns unknowns{{},
                              mixture_.unknown_count(),
                              particles.identifiers().read(MemorySpace::Device),
                              Alarm(housekeeping),
                              mixture_.changing(phase)};
    for (int k = 0; k < unknowns.count; ++k) {
      const State state = k < mixture_.count() ? mixture_.state(k).state : State::temperature;
      if (particles.carries(phase, state))
        unknowns.columns[k] = particles.get_ptr_to_state_writable(state, MemorySpace::Device);
    }
    if (count == 0) {
      watch(unknowns, particles.range_of(phase), mixture_.count());
      continue;
    }
    const Kinetics kinetics{unknowns.count,
                            std::exchange(reactions, reactions + count),
                            count,
                            code_.read(MemorySpace::Device),
                            unknowns.changing,
                            scarce};
    ode::for_each_system("species::react", particles.range_of(phase), kinetics, method_of(settings.method), control,
                         {start, end}, unknowns, work_);
  }
}

}  // namespace sluice::species
