#pragma once

#include "solid/heat/heat_field.hpp"
#include "solid/heat/plastic_heat.hpp"
#include "solid/solid_field.hpp"

namespace sluice::solid::heat {

/// In each step the heat goes first, and the solid feels its new temperatures. If that flows, the heat's step is solved
/// again with the power of this flow.
class ThermalStress : public Exchange {
 public:
  /// If it `follows`, other exchanges start and advance the two fields, and the solid feels the heat a step later.
  ThermalStress(SolidField& solid, HeatField& heat, bool follows);

  bool drives(const Field& field) const override { return &field == &solid_ || &field == &heat_; }
  void introduce(const Clock& clock) override;
  void start() override;
  void transfer(const Step& step) override;

 private:
  SolidField& solid_;
  HeatField& heat_;
  bool follows_;
  std::vector<PlasticHeat> sources_;
  Scalars felt_{"solid::heat::felt"};  ///< the temperatures that the solid's stresses are in balance with
};

}  // namespace sluice::solid::heat
