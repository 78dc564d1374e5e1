#pragma once

#include "solid/heat/heat_field.hpp"
#include "solid/heat/plastic_heat.hpp"
#include "solid/solid_field.hpp"

namespace sluice::solid::heat {

/// In each step the heat goes first, and the solid feels its new temperatures. If that flows, the heat's step is solved
/// again with the power of this flow.
class ThermalStress : public Exchange {
 public:
  ThermalStress(SolidField& solid, HeatField& heat);

  bool drives(const Field& field) const override { return &field == &solid_ || &field == &heat_; }
  void introduce(const Clock& clock) override;
  void start() override;
  void transfer(const Step& step) override;

 private:
  SolidField& solid_;
  HeatField& heat_;
  std::vector<PlasticHeat> sources_;
  Scalars felt_{"solid::heat::felt"};  ///< the temperatures that the solid's stresses are in balance with
};

}  // namespace sluice::solid::heat
