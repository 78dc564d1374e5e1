#pragma once

#include "particle/models/fluid/transitions/open_boundaries.hpp"
#include "particle/models/fluid/transitions/phase_change.hpp"
#include "particle/transitions/regrouping.hpp"

namespace sluice {

/// All that creates, removes and converts SPH particles at the end of a step.
class Transitions {
 public:
  Transitions(const sph::Parameters& parameters, const Functions& functions) {
    if (!parameters.open_boundaries().empty()) open_boundaries_.emplace(parameters, functions);
    if (parameters.settings().phase_change.is_on()) phase_change_.emplace(parameters);
  }

  /// Null without any.
  const OpenBoundaries* open_boundaries() const { return open_boundaries_ ? &*open_boundaries_ : nullptr; }

  /// What happened on this rank.
  struct Changes {
    bool at_open_boundaries = false, of_phase = false;

    bool any() const { return at_open_boundaries || of_phase; }
  };

  /// Collective. `has_crossed` is that flag of the step.
  Changes apply(ParticleContainer& particles, const Housekeeping& housekeeping, bool has_crossed, bool tests_phases) {
    Changes changes;
    changes.at_open_boundaries = open_boundaries_ && has_crossed && open_boundaries_->exchange(particles, housekeeping);
    changes.of_phase = phase_change_ && tests_phases && phase_change_->apply(particles);
    if (changes.any()) regrouping_.run(particles);
    return changes;
  }

 private:
  std::optional<OpenBoundaries> open_boundaries_;
  std::optional<PhaseChange> phase_change_;
  Regrouping regrouping_;
};

}  // namespace sluice
