#pragma once

#include "solid/heat/conduction.hpp"
#include "solid/structure/structure.hpp"

namespace sluice::solid::heat {

/// The heat of the plastic flow in one block, on the device.
class PlasticHeat {
 public:
  /// Both must outlive it. It counts from their present state.
  PlasticHeat(const Structure& structure, const LocalBlock& block);

  /// Adds the mean power since the last call to that of the own nodes.
  void add_power(double duration, const Scalars& temperatures, Scalars& powers);

 private:
  const Structure& structure_;
  const LocalBlock& block_;
  Incidence incidence_;
  DualArray<double> strains_, of_places_;
};

}  // namespace sluice::solid::heat
