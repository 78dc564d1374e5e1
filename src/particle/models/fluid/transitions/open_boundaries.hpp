#pragma once

#include "core/function/function.hpp"
#include "core/memory/selection.hpp"
#include "core/parallel/gathered_array.hpp"
#include "particle/models/fluid/setup/parameters.hpp"
#include "particle/stepping/housekeeping.hpp"
#include "particle/transitions/identifier_pool.hpp"

namespace sluice {

/// Inlets and outlets, as layers of particles behind a plane (Fuchs, Meier, Wall & Cyron 2021).
class OpenBoundaries {
 public:
  /// Both must outlive it.
  OpenBoundaries(const sph::Parameters& parameters, const Functions& functions);

  /// The velocity or pressure of the layers. It comes before the drift.
  void prescribe(ParticleContainer& particles, double time) const;

  /// Raises `has_crossed` if `exchange` has work. It comes after the drift.
  void watch(const ParticleContainer& particles, Housekeeping& housekeeping) const;

  /// Collective. Creates, removes and takes over the particles that have crossed a plane. Returns whether any of this
  /// rank did. If so, the particles need regrouping.
  bool exchange(ParticleContainer& particles, const Housekeeping& housekeeping);

 private:
  bool exchange_at(const OpenBoundary& boundary, ParticleContainer& particles, const Domain& domain);

  const sph::Parameters& parameters_;
  std::vector<const Function*> functions_;  ///< by boundary; null for a constant
  IdentifierPool pool_;
  std::optional<std::int64_t> departures_at_survey_;
  Selection selection_;
  DualArray<int> crossing_{"transitions::open::crossing"};
  GatheredArray<Identifier> identifiers_{"transitions::open::identifiers"};
};

}  // namespace sluice
