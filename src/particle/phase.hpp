#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>

#include "core/input/keys.hpp"
#include "core/portability.hpp"

namespace sluice {

/// The particles of a run are grouped by phase. The first six and the last, of peridynamic bodies, are those of 4C.
/// The others hold further materials.
enum class Phase : std::uint8_t {
  phase1,
  phase2,
  boundary,
  rigid,
  dirichlet,
  neumann,
  phase3,
  phase4,
  phase5,
  phase6,
  phase7,
  phase8,
  pd
};

inline constexpr int usual_phase_count = 6, phase_count = 13;
inline constexpr auto all_phases = [] {
  std::array<Phase, phase_count> phases{};
  for (int k = 0; k < phase_count; ++k) phases[k] = static_cast<Phase>(k);
  return phases;
}();

/// The fluids and grains that a run is about.
SLUICE_INLINE constexpr bool is_bulk(Phase phase) {
  return phase < Phase::boundary || (phase > Phase::neumann && phase < Phase::pd);
}

/// The layers of fluid behind open boundaries.
SLUICE_INLINE constexpr bool is_open(Phase phase) { return phase == Phase::dirichlet || phase == Phase::neumann; }

/// Whether the phase flows. The others are walls, or parts of bodies.
SLUICE_INLINE constexpr bool is_mobile(Phase phase) { return is_bulk(phase) || is_open(phase); }

/// Whether particles of the phase are kicked and drifted one by one.
SLUICE_INLINE constexpr bool is_integrated(Phase phase) { return is_mobile(phase) || phase == Phase::pd; }

/// One T for each phase, usable in kernels.
template <class T>
struct PerPhase {
  T values[phase_count]{};

  SLUICE_INLINE T& operator[](Phase phase) { return values[static_cast<int>(phase)]; }
  SLUICE_INLINE const T& operator[](Phase phase) const { return values[static_cast<int>(phase)]; }
};

inline double total(const PerPhase<double>& counts) { return std::reduce(counts.values, counts.values + phase_count); }

/// The name in input files and output.
std::string name_of(Phase phase);

Phase read_phase(const input::Value& value);

/// Declares a key of the form "phase value phase value ...". T is int or double.
template <class T>
input::Key& add_phase_pairs(input::Keys& keys, const std::string& name, PerPhase<std::optional<T>>& target,
                            const std::string& help);

}  // namespace sluice
