#pragma once

#include <vector>

#include "core/memory/array_operations.hpp"
#include "core/numerics.hpp"
#include "particle/container.hpp"
#include "particle/models/bodies/body.hpp"
#include "particle/models/bodies/reshaping.hpp"
#include "particle/stepping/force_stage.hpp"
#include "particle/stepping/housekeeping.hpp"

namespace sluice::rigid {

class Restraints;

/// The rigid bodies of a run, on the device. Every rank moves them all.
class Bodies {
 public:
  /// `usual_step` sets the range of the forces. Unless 4C is corrected, the particles' velocities lag as they do there.
  /// The restraints may be null.
  Bodies(const std::vector<Body>& bodies, double usual_step, const Numerics& numerics,
         Restraints* restraints = nullptr);

  /// Opens a step, for the bodies and their particles.
  void kick_and_drift(ParticleContainer& particles, Housekeeping& housekeeping, double kick, double time_step);

  /// Collective. Sums the forces on the particles, and closes the step.
  void close_step(ParticleContainer& particles, const ForceStage& stage);

  /// For a step that is repeated.
  void save() { copy_on_device(saved_, bodies_); }
  void restore() { copy_on_device(bodies_, saved_); }

  /// Collective. For when particles have melted or frozen.
  void reshape(ParticleContainer& particles, Reshaping& reshaping);

  std::size_t count() const { return bodies_.size(); }
  const Body* on_device() const { return bodies_.read(MemorySpace::Device); }

  /// By ascending identifier.
  std::vector<Body> on_host() const;
  std::vector<Body> with_particles() const;

  /// It may be empty.
  std::optional<Body> find(int identifier) const;

 private:
  DualArray<Body> bodies_{"rigid::bodies"}, saved_{"rigid::saved"};
  DualArray<Vec3d> spin_rates_{"rigid::spin_rates"};
  DualArray<double> units_{"rigid::units", 0, 2};  ///< of force and torque
  DualArray<std::int64_t> sums_{"rigid::sums"};
  std::vector<double> identifiers_;
  double usual_step_;
  Numerics numerics_;
  Restraints* restraints_;
};

}  // namespace sluice::rigid
