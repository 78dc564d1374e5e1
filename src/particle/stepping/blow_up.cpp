#include "particle/stepping/blow_up.hpp"

#include <cmath>

#include "core/text.hpp"
#include "particle/dem/contact_law.hpp"
#include "particle/wall/contact_search.hpp"

namespace sluice {
namespace {

/// The earlier in the chain of a blow-up, the more it tells, and the higher its number.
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
  if (is_mobile(phase) && std::isfinite(speed) && speed > housekeeping.limits().speed) return {runaway, speed, i};

  if (!std::isfinite(speed + density) || !is_finite(vector(State::position)) || !is_finite(vector(State::acceleration)))
    return {not_finite, -static_cast<double>(particles.identifiers().read()[i]), i};

  const Vec3d moved =
      housekeeping.domain().difference(vector(State::position), vector(State::position_at_housekeeping));
  return {jump, std::sqrt(dot(moved, moved)), i};
}

/// Nothing unless the particle is a grain.
std::string stiffness_to_stop(const ParticleContainer& particles, int i, double speed) {
  if (!particles.carries(particles.phases().read()[i], State::force)) return "";
  const double mass = particles.get_ptr_to_state(State::mass)[i], radius = particles.get_ptr_to_state(State::radius)[i];
  return text(", which a linear contact stops only with a NORMAL_STIFF of about ", std::setprecision(2),
              dem::ContactLaw().stiffness_to_store(mass * speed * speed / 2, radius));
}

std::string describe(const Finding& finding, const ParticleContainer& particles) {
  const int i = finding.particle;
  const std::string who =
      text("particle ", particles.identifiers().read()[i], " of ", name_of(particles.phases().read()[i]),
           " at the position ", load(particles.get_ptr_to_state(State::position), i));
  switch (finding.symptom) {
    case runaway_heat:
      return text(who, " has the runaway temperature ", particles.get_ptr_to_state(State::temperature)[i]);
    case no_density: return text(who, " has the density ", -finding.severity, ", which is not positive");
    case runaway:
      return text(who, " has the runaway speed ", finding.severity, stiffness_to_stop(particles, i, finding.severity));
    case not_finite: return who + " has a state that is NaN or infinite";
    default: return text(who, " has jumped by ", finding.severity, ", further than a bin");
  }
}

}  // namespace

std::string diagnose_blow_up(ParticleContainer& particles, const Housekeeping& housekeeping) {
  Finding worst;
  for (int i = 0; i < particles.size(); ++i) worst = std::max(worst, examine(particles, housekeeping, i));

  double* positions = particles.get_ptr_to_state_writable(State::position);
  const double* last_known = particles.get_ptr_to_state(State::position_at_housekeeping);
  for (int i = 0; i < particles.size(); ++i) {
    if (!is_finite(load(positions, i))) store(positions, i, load(last_known, i));
  }

  const bool has_symptom =
      mpi::combined(int{worst.symptom}, mpi::Combine::Max) == worst.symptom && worst.symptom != none;
  const double severity = mpi::combined(has_symptom ? worst.severity : -HUGE_VAL, mpi::Combine::Max);
  return mpi::first_text(has_symptom && worst.severity == severity ? describe(worst, particles) : "");
}

std::string likely_cause(const DynamicSettings& dynamic, int step, double time_step,
                         std::optional<double> stable_step) {
  if (!stable_step || step == 0)
    return "likely cause: a function, a field or a force of the input that is not finite or too large";
  const std::string steps = text("TIMESTEP is ", time_step, time_step > *stable_step ? ", above" : ", within", " the ",
                                 dynamic.name_of_step_limit(), " of about ", std::setprecision(3), *stable_step);
  if (time_step > *stable_step) return "likely cause: " + steps;
  if (dynamic.interaction == InteractionType::Dem)
    return "likely cause: grains that start overlapping each other or a wall, or a motion that is not smooth; " + steps;
  return "likely cause: particles that start too close to each other or inside a wall, a prescribed motion that is not "
         "smooth, or a BULK_MODULUS too low for this flow; " +
         steps;
}

std::string describe(const Fault& fault) {
  const std::string who = text("particle ", fault.particle);
  switch (fault.kind) {
    case Fault::SameCentre:
      return text(who, " and particle ", fault.partner, " have the same centre, so their contact has no direction");
    case Fault::CentreOnWall:
      return text("the centre of ", who, " lies exactly on wall facet ", fault.partner,
                  ", so their contact has no direction");
    case Fault::TooManyWallContacts:
      return text(
          who, " has more than ", wall::most_contacts,
          " contacts with mesh walls: the mesh is rough or folded within its reach, or lies there several times");
    case Fault::SlowReactions:
      return text("the reactions of ", who,
                  " take more than MAX_STEPS in one time step; raise that or the tolerances in "
                  "PARTICLE DYNAMIC/REACTIONS, or smooth a RATE that jumps");
    case Fault::SingularReactions:
      return text("the species of ", who, " run away or are not finite; look at RATE, FIXED and the stable step");
    case Fault::UnscreenedWall:
      return text(who, " would feel particles behind a mesh wall, and only neighbour lists can prevent that; ",
                  "leave NEIGHBOUR_SEARCH out, and give the run enough memory for them");
    case Fault::OtherFluidAtOpening:
      return text(who,
                  " of phase2 has reached an open boundary, which only phase1 can pass; make the fluid that flows "
                  "in and out phase1, and keep the other away from the openings");
    case Fault::OutrunsStep:
    case Fault::PassesGrain:
    case Fault::PassesWall:
      return text(who,
                  fault.kind == Fault::PassesWall ? " would pass through a wall"
                  : fault.kind == Fault::PassesGrain
                      ? " would pass through another"
                      : " moves further than its radius in one step, and would pass through what it meets",
                  ", since the contacts are too soft for its speed or its load; it needs a NORMAL_STIFF of about ",
                  std::setprecision(2), fault.needed_stiffness(), " or more, and the step that goes with that");
    case Fault::NoWallMaterial:
      return text(who, " meets wall facet ", fault.partner,
                  ", which has no material; friction, rolling and adhesion need a MAT_ParticleWallDEM");
    default:
      return text("for a contact of ", who,
                  " the ramp of the adhesion does not meet its tail; raise ADHESION_SURFACE_ENERGY_FACTOR, or the size "
                  "of the largest contact force or pressure");
  }
}

}  // namespace sluice
