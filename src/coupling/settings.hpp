#pragma once

#include "particle/setup/input.hpp"
#include "solid/setup/input.hpp"

namespace sluice::coupling {

enum class Method : std::uint8_t { OneWay, Iterated, Relaxed, Aitken, Explicit };

/// The section PASI DYNAMIC.
struct Settings {
  Method method = Method::OneWay;
  double time_step = 0.01, end_time = 1;
  int last_step = 100, results_every = 1, restart_every = 1;
  int most_iterations = 10;
  bool accepts_last_iterate = false;
  double scaled_displacement = -1, relative_displacement = -1, scaled_force = -1, relative_force = -1;
  double first_omega = 1, least_omega = 0.1, most_omega = 10;
  std::optional<int> substeps;
  input::Origin origin;

  bool iterates() const { return method != Method::OneWay && method != Method::Explicit; }
};

void declare(input::Keys& keys, Settings& settings);

/// Gives both fields the steps of the coupling, and holds them against it.
void impose_on_fields(const Settings& settings, ParticleInput& particles, solid::Input& solid, Mistakes& mistakes);

}  // namespace sluice::coupling
