// The media of a rank's edges, as the kernels take them. Fields are scaled so that H stands for the vacuum's impedance
// times H, and a step of E is  E += gain * (the differences of H that make its curl) - loss * E.
#pragma once

#include "maxwell/setup/plan.hpp"

namespace sluice::maxwell {

/// One trapezoidal step of a Pole, which is stable for any time constants. With K = P' times the step, P changes by
/// conductance * (the mean of E) - restoring * P + coasting * K.
struct PoleStep {
  double conductance = 0, restoring = 0, coasting = 0;
};

struct PoleSteps {
  int count = 0;
  PoleStep poles[Medium::most_poles];
  /// What the poles add to the permittivity at the signal's frequency, beyond what their conductance does.
  double real = 0, imaginary = 0;
};

struct DispersiveEdge {
  Cell cell;
  int axis, medium;
  float share;
};

/// A node at which a slanted surface couples the components of E.
struct CoupledNode {
  int index;
  Vec3d off_diagonal;     ///< yz, zx and xy
  double conductance[6];  ///< of the edge below and above it along each axis, over the Courant number
};

struct CoupledEdge {
  int index, axis;
  int nodes[2];  ///< at its ends; -1 if that is not coupled
  double gain;
};

struct Edges {
  /// Rows along x that are alike are stored once. Each has the gains of three components, and then their losses.
  std::string rows;
  std::vector<int> row_numbers;  ///< with y running fastest

  std::vector<PoleSteps> pole_steps;
  std::vector<DispersiveEdge> dispersive;
  std::vector<CoupledNode> coupled_nodes;
  std::vector<CoupledEdge> coupled_edges;
};

/// Finds the medium of single edges, wherever they lie.
class EdgeFinder {
 public:
  explicit EdgeFinder(const Plan& plan) : plan_(plan), smoothing_(plan.smoothing()) {}

  EdgeMedium at(const Cell& cell, int axis, const Scene::Surroundings& near);
  EdgeMedium at(const Cell& cell, int axis);
  Scene::Surroundings around(const Cell& cell, const Scene::Bodies& candidates) const;

  /// Those that have shaped an edge so far.
  const std::set<const ShapeSettings*>& felt_shapes() const { return felt_; }

 private:
  const Body* find_metal(const Cell& cell, int axis, const Scene::Surroundings& near) const;

  const Plan& plan_;
  Smoothing smoothing_;
  std::set<const ShapeSettings*> felt_;
};

/// Collective. A shape that no edge feels is an InputError.
Edges find_edges(const Plan& plan, const grid::Grid& grid);

}  // namespace sluice::maxwell
