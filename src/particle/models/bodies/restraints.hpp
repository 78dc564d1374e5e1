#pragma once

#include "core/memory/array_operations.hpp"
#include "core/restart/folder.hpp"
#include "particle/engine/matter.hpp"
#include "particle/input/input.hpp"
#include "particle/models/bodies/joint.hpp"
#include "particle/models/bodies/line.hpp"

namespace sluice::rigid {

/// The joints and the mooring lines of the bodies, on the device. Every rank has them all.
class Restraints {
 public:
  /// It checks the settings, which must outlive it. The restart is null in a new run.
  Restraints(const RestraintSettings& settings, const ParticleInput& input, const MatterProperties& matter,
             const Restart* restart);

  /// Ties the bodies as they stand at the start of the run, or stood then.
  void attach(const std::vector<Body>& bodies);
  bool has_joints() const { return !settings_.joints.empty(); }
  double stable_step() const { return stable_step_; }

  /// Between the opening kick and the drift.
  void close_joints(DualArray<Body>& bodies, double time_step) const;
  /// Adds to the accelerations, before a closing kick of this duration. The start of a run has no time step.
  void accelerate(DualArray<Body>& bodies, const Vec3d& gravity, double time_step, double duration);

  void save() { copy_on_device(saved_, nodes_); }
  void restore() { copy_on_device(nodes_, saved_); }
  std::vector<Tally> tallies() const;
  void write_restart(Hdf5File& part) const;

 private:
  Joint joint_of(const JointSettings& settings, const std::vector<Body>& bodies) const;
  Line line_of(const LineSettings& settings, const std::vector<Body>& bodies) const;
  int identifier_of(const std::string& name, const Place& place) const;

  const RestraintSettings& settings_;
  const ParticleInput& input_;
  double liquid_density_ = 0, stable_step_ = HUGE_VAL;
  int sweeps_ = 1;
  std::vector<double> first_centres_, of_restart_;
  DualArray<Joint> joints_{"rigid::joints"};
  DualArray<Line> lines_{"rigid::lines"};
  DualArray<LineNode> nodes_{"rigid::lines::nodes"}, saved_{"rigid::lines::saved"};
  DualArray<Vec3d> forces_{"rigid::lines::forces"};
  DualArray<Body> trials_{"rigid::joints::trials"};
};

}  // namespace sluice::rigid
