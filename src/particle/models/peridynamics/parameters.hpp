#pragma once

#include "particle/engine/model.hpp"
#include "particle/models/peridynamics/calibration.hpp"
#include "particle/models/peridynamics/input.hpp"
#include "particle/models/peridynamics/laws.hpp"

namespace sluice::pd {

/// The constants that follow from the input.
struct Parameters {
  explicit Parameters(const Input& input);

  std::vector<StepLimit> step_limits() const;

  bool is_calibrated;
  BondLaw law;
  double longest_bond;
  /// A bond that is longer than this could drop out of the lists, so none may be.
  double reach;

  /// The sum of weight times length over a particle's bonds, and how it is spread over the directions, in the solid.
  double moment;
  Quartic isotropic;
  /// What calibration makes of a particle inside a lattice along the axes.
  Weighting of_lattice;
  int bonds_in_lattice = 0;

  /// The first is that of the phase. Those of single shapes follow.
  std::vector<Substance> substances;
  std::vector<int> substance_of_shape;

  bool has_contact;
  double contact_damping;
  /// A particle could slip between others if the squares of its overlaps add up to the square of this. It is infinite
  /// if that is not watched.
  double deepest_overlap;

  /// In spacings, with their places in the file.
  std::vector<PreCrack> cracks;
  std::vector<Place> places_of_cracks;

 private:
  double stiffness_in_lattice_ = 0;  ///< of all bonds of a particle, over Young's modulus
};

}  // namespace sluice::pd
