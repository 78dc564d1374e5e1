#include "particle/engine/likely_cause.hpp"

#include <iomanip>

#include "core/text.hpp"
#include "particle/input/extents.hpp"

namespace sluice {
namespace {

// Each of these gives an empty text if it finds nothing.

std::string find_violent_motion(const ParticleSet& set, const Functions& functions) {
  constexpr int steps_back = 500;
  const double step = set.steps().usual_step(), signal = set.models().matter().signal_speed();
  double fastest = signal > 0 ? signal / 3 : 0.05 * set.models().properties().size / step;
  std::string words;
  for (const Thing& thing : things_of(set.input())) {
    for (int k = 0; k < 8 * steps_back && thing.is_moved(); ++k) {
      const int steps = k / 8;
      const double time = set.now().time - steps * step;
      if (time <= 0) break;
      const double way =
          norm(thing.corner_at(k % 8, time, functions) - thing.corner_at(k % 8, std::max(time - step, 0.0), functions));
      if (way <= fastest * step) continue;
      words = text(std::setprecision(3), "the motion of ", thing.label, ", which moves by ", way,
                   " in the step to t = ", time, ", and so at a speed of ", way / step);
      if (!std::isfinite(way)) return words;
      fastest = way / step;
    }
  }
  return words;
}

/// By the positions of the last housekeeping. Late in a run, an overlap would be an effect and not a cause.
std::string find_overlap(const ParticleSet& set, int culprit) {
  constexpr int early = 20;
  if (set.now().step > early) return "";
  const ParticleContainer& particles = set.particles();
  const MatterProperties& matter = set.models().properties();
  const double* positions = particles.get_ptr_to_state(State::position_at_housekeeping);
  const double* radii = matter.grains != nullptr ? particles.get_ptr_to_state(State::radius) : nullptr;
  const auto distance = [&](int i, int j) {
    return norm(set.domain().difference(load(positions, i), load(positions, j)));
  };
  // The first to fly may be a mere neighbour of the crowd.
  std::vector<int> near;
  for (int i = 0; i < particles.size(); ++i) {
    if (distance(culprit, i) < 2 * set.models().needs().reach) near.push_back(i);
  }
  double closest = radii != nullptr ? 0.8 : 0.5;  // as a share of the distance at rest
  std::string words;
  for (const int i : near) {
    for (const int j : near) {
      const double at_rest = radii != nullptr ? radii[i] + radii[j] : matter.size;
      if (j == i || !is_bulk(particles.phases().read()[i]) || distance(i, j) >= closest * at_rest) continue;
      closest = distance(i, j) / at_rest;
      words = text(std::setprecision(3), "particles that start too close: particle ", particles.identifiers().read()[i],
                   " was only ", distance(i, j), " from particle ", particles.identifiers().read()[j], " of ",
                   name_of(particles.phases().read()[j]), ", in place of ", at_rest, "; --check finds all such pairs");
    }
  }
  return words;
}

}  // namespace

std::string find_likely_cause(const ParticleSet& set, const Diagnosis& diagnosis, const Functions& functions) {
  const std::optional<double> stable = set.stable_step();
  if (!stable || set.now().step == 0)
    return "a function, a field or a force of the input that is not finite or too large";
  const double size = set.steps().usual_step();
  const bool is_too_long = size > 1.02 * *stable;  // a divided step may exceed it by a little
  std::string steps = text("TIMESTEP is ", size, is_too_long ? ", above" : ", within", " the ",
                           set.models().properties().step_limit_name, " of about ", std::setprecision(3), *stable);
  if (is_too_long) return steps;
  if (diagnosis.is_of_heat) return "a heat source or a prescribed temperature that is not finite or too large";
  std::vector<std::string> causes{find_violent_motion(set, functions),
                                  mpi::first_text(diagnosis.particle ? find_overlap(set, *diagnosis.particle) : ""),
                                  set.models().matter().find_weakness(set.particles())};
  std::erase(causes, "");
  if (!causes.empty()) return joined(causes, "\nor else: ");
  return text("none shows, since no wall is violent, no overlap is near, and most particles are calm; ", steps,
              ". Look at the state around that particle, and try TIMESTEP_FACTOR: 0.5");
}

}  // namespace sluice
