#pragma once

#include "solid/schemes/scheme.hpp"

namespace sluice::solid {

/// The explicit scheme, as kick, drift and kick. With a lumped mass nothing in it makes the host wait, so it does not
/// look for faults.
class CentralDifferences : public Scheme {
 public:
  explicit CentralDifferences(Structure& structure)
      : structure_(structure), before_(structure.new_vectors("solid::displacement_before")) {}

  Failure step(int number, double start, double size) override;
  void find_residual(Vectors& residual) override;

 private:
  Structure& structure_;
  Vectors before_;
};

}  // namespace sluice::solid
