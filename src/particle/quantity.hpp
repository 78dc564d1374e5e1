#pragma once

#include "particle/container.hpp"

namespace sluice {

/// A state, or one component of it, as the input names it for output: "pressure", "velocity", "velocity_x", "speed".
struct Quantity {
  static constexpr int whole = -1, magnitude = -2;

  State state = State::velocity;
  int component = whole;

  std::string name(const StateTable& states) const;

  /// A whole vector falls into its three components.
  std::vector<Quantity> scalars(const StateTable& states) const;

  bool is_in(const ParticleContainer& particles, Phase phase) const {
    return particles.carries(phase, state) || particles.constant(phase, state);
  }

  /// Fails at the place unless one of the phases has it.
  void require_in(const ParticleContainer& particles, const std::vector<Phase>& phases, const Place& place) const;
};

Quantity read_quantity(const input::Value& value, const StateTable& states);
std::vector<Quantity> read_quantities(const input::Value& value, const StateTable& states);

/// Reads a scalar field of one phase in a kernel, whether it is stored or constant.
struct QuantityReader {
  const double* values = nullptr;
  int component = 0, width = 1;
  double constant = 0;

  QuantityReader() = default;

  /// A whole vector gives its magnitude.
  QuantityReader(const ParticleContainer& particles, Phase phase, const Quantity& field);

  SLUICE_INLINE double operator()(long i) const {
    if (values == nullptr) return constant;
    const double* own = values + i * width;
    return width == 1 ? *own : component >= 0 ? own[component] : norm({own[0], own[1], own[2]});
  }
};

}  // namespace sluice
