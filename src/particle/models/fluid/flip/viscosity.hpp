#pragma once

#include "grid/total.hpp"
#include "particle/models/fluid/flip/fields.hpp"

namespace sluice::flip {

/// Viscous stress by the full strain rate, weighted by the liquid around each sample of it, so that the surface is free
/// of stress and a drop that only spins is not braked (Batty & Bridson 2008). It is integrated in explicit sub-steps.
class Viscosity {
 public:
  /// The layout must outlive it.
  Viscosity(Layout& layout, bool has_free_slip);

  /// Collective. `number` is the viscosity times the step over the square of a cell. The forces that have led from the
  /// transferred velocity to the projected one act meanwhile, so that a steady flow is in balance at any step. What the
  /// viscosity changes is added to the predicted velocity.
  void apply(const Solids& solids, const FaceArrays& solid_flux, double number, Fields& fields);

  /// What it has given to the solids at each face, as the change of velocity of a cell of liquid.
  const FaceArrays& drag() const { return drag_; }

 private:
  Layout& layout_;
  bool has_free_slip_;
  FaceArrays masses_;          ///< negative for a face that moves with a solid
  FaceArrays normal_, shear_;  ///< the weights of the stress in a cell, and on its lower edge along each axis
  FaceArrays velocity_, next_, drag_;
  DeviceValue<grid::Total> fastest_{"flip::viscosity::fastest"};
};

}  // namespace sluice::flip
