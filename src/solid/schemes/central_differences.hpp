#pragma once

#include "solid/schemes/scheme.hpp"

namespace sluice::solid {

/// The explicit scheme, as kick, drift and kick. A step that would not be stable is taken in several. With a lumped
/// mass the host waits only when it surveys the deformed elements for their stable step.
class CentralDifferences : public Scheme {
 public:
  explicit CentralDifferences(Structure& structure)
      : structure_(structure), before_(structure.new_vectors("solid::displacement_before")) {}

  Failure step(int number, double start, double size) override;
  void find_residual(Vectors& residual) override;

  /// Returns the share of the stable step that is left.
  double damp_fast_modes();

 private:
  double share_of_stable_step() const { return 1 / std::sqrt(1 + 2 * damping_); }
  void take_step(double end, double size);
  Failure survey();

  Structure& structure_;
  double damping_ = 0;
  Vectors before_;
};

}  // namespace sluice::solid
