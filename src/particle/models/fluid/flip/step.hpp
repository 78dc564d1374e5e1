#pragma once

#include <memory>

#include "particle/models/fluid/flip/bodies.hpp"
#include "particle/models/fluid/flip/diffusion.hpp"
#include "particle/models/fluid/flip/projection.hpp"
#include "particle/models/fluid/flip/transfers.hpp"
#include "particle/models/fluid/flip/viscosity.hpp"

namespace sluice::flip {

/// The part of a step between the drift and the closing kick. It puts the kernels in order, and all of it is
/// collective.
class Stepper {
 public:
  /// What a step is to do beside the stage.
  struct Task {
    Timing timing;
    Return how;
    bool is_viscous;
    bool is_impulse = false;  ///< it only makes the first velocities fit each other, and takes bodies as they move
  };

  /// What it has cost.
  struct Effort {
    long steps = 0, iterations = 0, grids = 0;
    Cell largest_grid{};
  };

  /// The parameters and the housekeeping must outlive it.
  Stepper(const Parameters& parameters, Housekeeping& housekeeping, const Frame& frame);

  /// `bodies` is null unless there are free ones.
  void run(ParticleContainer& particles, const rigid::Bodies* bodies, const ForceStage& stage, const Task& task);

  /// These two go by the last `run`.
  void add_forces_on_walls(const ParticleContainer& particles, DualArray<double>& forces) const;
  std::vector<double> pressures_at(const std::vector<Vec3d>& points) const;

  const Frame& frame() const { return frame_; }
  const Effort& effort() const { return effort_; }

 private:
  /// All that lasts as long as the grid keeps its block.
  struct OnGrid {
    OnGrid(const Frame& frame, const Parameters& parameters);

    Layout layout;
    Solids solids;
    Fields fields;
    Projection projection;
    std::optional<Viscosity> viscosity;
    std::optional<Diffusion> diffusion;
    std::optional<BodyCoupling> bodies;
  };

  /// Returns whether the grid is a new one.
  bool follow_liquid(const ParticleContainer& particles);
  void find_pressure(const ForceStage& stage, const Task& task);
  void restore_volume(const ForceStage& stage);
  void require(const grid::Convergence& convergence, const ForceStage& stage);
  const FaceArrays* drag() const { return is_viscous_ ? &on_grid_->viscosity->drag() : nullptr; }

  const Parameters& parameters_;
  Housekeeping& housekeeping_;
  Frame frame_;
  std::optional<Box> box_of_solids_;
  Cells cells_;
  std::unique_ptr<OnGrid> on_grid_;
  Timing timing_{};
  bool is_viscous_ = false;
  Effort effort_;
};

}  // namespace sluice::flip
