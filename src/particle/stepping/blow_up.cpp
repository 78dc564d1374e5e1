#include "particle/stepping/blow_up.hpp"

#include <cmath>

#include "core/text.hpp"
#include "core/vec3.hpp"

namespace sluice {
namespace {

/// A symptom that appears earlier in a blow-up says more about its cause, and so has a higher number.
enum Symptom : std::uint8_t { none, jump, not_finite, runaway, no_density, runaway_heat };

struct Finding {
  Symptom symptom = none;
  double severity = 0;
  int particle = 0;

  auto operator<=>(const Finding&) const = default;
};

bool is_finite(const Vec3d& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

Finding examine(const ParticleContainer& particles, const Housekeeping& housekeeping, int i) {
  const Phase phase = particles.phases().read()[i];
  const auto vector = [&](State state) { return load(particles.get_ptr_to_state(state), i); };
  if (particles.carries(phase, State::temperature) &&
      !is_sound_temperature(particles.get_ptr_to_state(State::temperature)[i]))
    return {runaway_heat, -static_cast<double>(particles.identifiers().read()[i]), i};
  const double density = particles.carries(phase, State::density) ? particles.get_ptr_to_state(State::density)[i] : 1;
  if (density <= 0) return {no_density, -density, i};

  double speed = std::sqrt(dot(vector(State::velocity), vector(State::velocity)));
  if (particles.carries(phase, State::transport_velocity))
    speed = std::max(speed, std::sqrt(dot(vector(State::transport_velocity), vector(State::transport_velocity))));
  if (is_integrated(phase) && std::isfinite(speed) && speed > housekeeping.limits().speed) return {runaway, speed, i};

  if (!std::isfinite(speed + density) || !is_finite(vector(State::position)) || !is_finite(vector(State::acceleration)))
    return {not_finite, -static_cast<double>(particles.identifiers().read()[i]), i};

  const Vec3d moved =
      housekeeping.domain().difference(vector(State::position), vector(State::position_at_housekeeping));
  return {jump, std::sqrt(dot(moved, moved)), i};
}

std::string describe(const Finding& finding, const ParticleContainer& particles, const RunawayAdvice& advise) {
  const int i = finding.particle;
  const std::string who =
      text("particle ", particles.identifiers().read()[i], " of ", name_of(particles.phases().read()[i]),
           " at the position ", load(particles.get_ptr_to_state(State::position), i));
  switch (finding.symptom) {
    case runaway_heat:
      return text(who, " has the runaway temperature ", particles.get_ptr_to_state(State::temperature)[i]);
    case no_density: return text(who, " has the density ", -finding.severity, ", which is not positive");
    case runaway: return text(who, " has the runaway speed ", finding.severity, advise(i, finding.severity));
    case not_finite: return who + " has a state that is NaN or infinite";
    default: return text(who, " has jumped by ", finding.severity, ", further than a bin");
  }
}

}  // namespace

Diagnosis diagnose_blow_up(ParticleContainer& particles, const Housekeeping& housekeeping,
                           const RunawayAdvice& advise) {
  Finding worst;
  for (int i = 0; i < particles.size(); ++i) worst = std::max(worst, examine(particles, housekeeping, i));

  double* positions = particles.get_ptr_to_state_writable(State::position);
  const double* last_known = particles.get_ptr_to_state(State::position_at_housekeeping);
  for (int i = 0; i < particles.size(); ++i) {
    if (!is_finite(load(positions, i))) store(positions, i, load(last_known, i));
  }

  const int symptom = mpi::combined(int{worst.symptom}, mpi::Combine::Max);
  const bool has_symptom = symptom == worst.symptom && worst.symptom != none;
  const double severity = mpi::combined(has_symptom ? worst.severity : -HUGE_VAL, mpi::Combine::Max);
  const bool has_worst = has_symptom && worst.severity == severity;
  return {mpi::first_text(has_worst ? describe(worst, particles, advise) : ""), symptom == runaway_heat,
          has_worst ? std::optional(worst.particle) : std::nullopt};
}

}  // namespace sluice
