#pragma once

#include "solid/data/vectors.hpp"

namespace sluice::solid {

struct Structure;

/// The work done on each own node since the run began, by the trapezoidal rule. It stays on the device, and each node
/// sums its own, so the bits do not depend on the ranks.
class Work {
 public:
  struct OfNode {
    double own;      ///< by loads and supports
    double coupled;  ///< by another field
    double peak;     ///< the most that their sum has been
  };

  /// How much the forces of another field at the end and at the start of a step count in it.
  struct CoupledShares {
    double now;
    double before = 0;
    const Vectors* forces_before = nullptr;
  };

  explicit Work(const Structure& structure);

  /// Notes the state that the first step starts from. The loads must have been evaluated in it.
  void begin(const Structure& structure);

  /// Adds the work since the last call. No transfer and no message is needed for it.
  void add_step(const Structure& structure, const CoupledShares& shares);

  DualArray<OfNode> of_nodes;
  Vectors loads;      ///< as of the last call
  Vectors last_move;  ///< of the last step, in an implicit scheme

 private:
  void update(const Structure& structure, const CoupledShares& shares, bool adds);

  bool moves_supports_;
  Vectors forces_before_, displacements_before_, velocities_before_, momenta_before_, momenta_;
};

}  // namespace sluice::solid
