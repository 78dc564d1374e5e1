#include "solid/heat/thermal_stress.hpp"

#include "core/log.hpp"
#include "core/memory/array_operations.hpp"

namespace sluice::solid::heat {

ThermalStress::ThermalStress(SolidField& solid, HeatField& heat, bool follows)
    : solid_(solid), heat_(heat), follows_(follows) {
  if (follows) heat.start();  // the solid will start first
  copy_on_device(felt_, heat.solver().temperatures);
  solid.solver().structure().elements.feel(felt_);
}

void ThermalStress::introduce(const Clock& /*clock*/) {
  if (solid_.solver().structure().contact) log::info("heat:      none passes where surfaces touch");
}

void ThermalStress::start() {
  if (!follows_) heat_.start();
  copy_on_device(felt_, heat_.solver().temperatures);
  if (!follows_) solid_.start();
  Structure& structure = solid_.solver().structure();
  for (const LocalBlock& own : structure.elements.blocks()) {
    if (is_plastic(own.law) && own.block.material.heat_share > 0 && !heat_.is_steady())
      sources_.emplace_back(structure, own);
  }
}

void ThermalStress::transfer(const Step& step) {
  if (!follows_) heat_.advance(step);
  copy_on_device(felt_, heat_.solver().temperatures);
  if (!follows_) solid_.advance(step);
  if (sources_.empty()) return;
  HeatSolver& solver = heat_.solver();
  clear_on_device(solver.of_work);
  for (PlasticHeat& source : sources_) source.add_power(step.size, solver.temperatures, solver.of_work);
  if (!follows_) solver.solve();  // else the next step takes it up, since others have the temperatures of this one
}

}  // namespace sluice::solid::heat
