#pragma once

#include "particle/models/fluid/setup/parameters.hpp"

namespace sluice::sph {

/// The part of PCISPH (Solenthaler & Pajarola 2009) that is no sweep: it raises each pressure in proportion to the
/// density error that the particle would have after the next step, and says when that is small enough.
class PressureCorrection {
 public:
  explicit PressureCorrection(const Parameters& parameters);

  /// Before step 1: compresses the fluid by just so much that the iteration finds the pressure that it starts with.
  void keep_first_pressure(ParticleContainer& particles, const ForceStage& stage) const;

  /// Collective. How the iteration relates density to pressure in water at rest, with the present error.
  double compressibility(const ParticleContainer& particles, const ForceStage& stage) const;

  /// Begins a step with zero pressure. A start from the last one would make long waves grow.
  void begin(ParticleContainer& particles, const ForceStage& stage);

  /// Collective. It follows a prediction of the compression rate, and returns whether another is needed.
  /// It throws StepTooLong if the iterations run out.
  bool correct(ParticleContainer& particles, const ForceStage& stage);

  /// What the next prediction should feel. It rises with the pressure, so that every iterate of still water is at rest.
  /// The whole weight would press on the floor, and density diffusion would wear away the layer that this leaves.
  double share_of_gravity() const { return share_of_gravity_; }

  struct Effort {
    long iterations = 0, steps = 0, unconverged_steps = 0;
    double largest_error = 0;  ///< of the densities themselves, and not of their prediction
  };
  const Effort& effort() const { return effort_; }

  /// Of one particle, within the iteration of a step.
  struct Progress {
    double last_excess = 0, share = 1;
  };

 private:
  void hold_mean_density(ParticleContainer& particles, const ForceStage& stage) const;
  double present_error(const ParticleContainer& particles, bool has_sign = false) const;
  double stiffness(const ForceStage& stage) const;
  double iterations_for(double error) const;

  const Parameters& parameters_;
  double sharpest_gradient_;
  int iteration_ = 0;
  double share_of_gravity_ = 0;
  Effort effort_;
  DualArray<Progress> progress_{"sph::pressure::progress"};
};

}  // namespace sluice::sph
