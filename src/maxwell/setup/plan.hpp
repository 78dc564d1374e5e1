#pragma once

#include "core/input/choices.hpp"
#include "maxwell/setup/signal.hpp"
#include "maxwell/setup/smoothing.hpp"
#include "maxwell/setup/waves.hpp"

namespace sluice::maxwell {

/// The input with all defaults chosen, and placed on a grid. It has nothing of the size of that grid.
struct Plan {
  /// The input and the functions must outlive it. Whatever cannot be run is an InputError.
  Plan(const Input& given, const Functions& functions, input::Choices& choices);

  const Input& input;
  Layout layout;
  Scene scene;
  std::vector<Wave> waves;
  Signal signal;
  bool is_double;
  double tolerance;

  bool has_loads() const { return !input.loads.empty(); }
  bool has_source(SourceKind kind) const { return std::ranges::count(input.sources, kind, &SourceSettings::kind) > 0; }
  std::size_t real_bytes() const { return is_double ? sizeof(double) : sizeof(float); }
  Smoothing smoothing() const { return {signal.frequency(), !has_loads()}; }

  /// The relative error of a power, over that of the fields.
  double amplification_of_rounding() const;
  /// What the trapezoidal rule makes of the signal's angular frequency, times the step. A loss factor times this is a
  /// conductivity in the grid's units.
  double step_angle() const;
  /// Whether the run is only to find resonances, and so need not wait until they have died away.
  bool seeks_only_resonances() const;
  /// Those of a probe.
  std::vector<double> frequencies_of(const ProbeSettings& probe) const;
  /// For light to cross the domain and come back.
  double transit_time() const;
};

}  // namespace sluice::maxwell
