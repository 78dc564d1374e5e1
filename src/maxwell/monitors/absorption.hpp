#pragma once

#include "maxwell/monitors/transform.hpp"

namespace sluice::maxwell {

/// The heat at the signal's frequency. It is formed on each edge with that edge's own loss, since E jumps at a surface.
class Absorption {
 public:
  explicit Absorption(Recorder& recorder);

  /// After the solver has got another load.
  void follow_media();

  /// These are collective. The power is in W, and that on the edges in W/m^3, with the three axes adding up.
  double power() const;
  void put_on_edges(Fields& heat) const;
  /// The power that the load takes on each of its edges, on every rank.
  DualArray<double> power_in_load() const;

 private:
  double density_factor() const;

  const Solver& solver_;
  Transform& transform_;
  EdgeBlock edges_{};  ///< those of the share that may have a loss
  DualArray<Permittivity> permittivities_{"maxwell::permittivities"};
};

/// The real part at the signal's frequency, or zero for metal.
void put_permittivity_on_edges(const Solver& solver, Fields& values);

}  // namespace sluice::maxwell
