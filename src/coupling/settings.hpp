#pragma once

#include "particle/input/input.hpp"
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
  bool has_given_tolerance() const {
    return scaled_displacement > 0 || scaled_force > 0 || relative_force > 0 || origin.has("CONVTOLRELATIVEDISP");
  }
  bool has_tolerance() const {
    return scaled_displacement > 0 || relative_displacement > 0 || scaled_force > 0 || relative_force > 0;
  }
};

void declare(input::Keys& keys, Settings& settings);

/// Holds both fields against the coupling.
void check_fields(const Settings& settings, const ParticleInput& particles, const solid::Input& solid,
                  Mistakes& mistakes);

}  // namespace sluice::coupling
