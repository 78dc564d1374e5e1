#pragma once

#include "core/function/function.hpp"
#include "particle/models/fluid/flip/layout.hpp"
#include "particle/models/fluid/flip/parameters.hpp"

namespace sluice::flip {

/// Heat and species. Their values stay on the particles, so carrying them smears nothing. To diffuse, each particle
/// relaxes towards the mean that the grid finds around it. The quadratic B-spline has the same variance everywhere, so
/// that is diffusion at a known rate. It keeps the total, and makes no new extremes.
class Diffusion {
 public:
  /// The layout must outlive it.
  explicit Diffusion(Layout& layout);

  /// Collective, with the particles on the ranks of their cells.
  void apply(ParticleContainer& particles, const Diffusing& what, double duration);

 private:
  Layout& layout_;
  DualArray<double> weights_, sums_;
};

/// The function is a power per volume.
void add_heat(ParticleContainer& particles, const Parameters& parameters, const FunctionAtTime& source,
              double duration);

}  // namespace sluice::flip
