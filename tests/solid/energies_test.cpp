// The balance of energy that a solid hands to a coupling.

#include <gtest/gtest.h>

#include "app/input_file.hpp"
#include "core/text.hpp"
#include "solid/schemes/solver.hpp"
#include "solid/solid_module.hpp"

namespace sluice::solid {
namespace {

/// A block is pulled at one end, while a support moves the other.
std::string input_with(const char* lumps_mass) {
  return text("STRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff, TIMESTEP: 0.001, LUMPMASS: ", lumps_mass, "}", R"(
PROBLEM TYPE: {PROBLEMTYPE: Structure}
MATERIALS: [{MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 100, NUE: 0.3, DENS: 1}}]
STRUCTURE DOMAIN:
  bottom_corner_point: [0, 0, 0]
  top_corner_point: [1, 1, 1]
  subdivisions: [2, 1, 1]
  elements: {SOLID: {HEX8: {MAT: 1, KINEM: nonlinear}}}
DSURF-NODE TOPOLOGY: [SIDE structure x- DSURFACE 1, SIDE structure x+ DSURFACE 2]
FUNCT1: [{SYMBOLIC_FUNCTION_OF_TIME: t^3}]
DESIGN SURF DIRICH CONDITIONS: [{E: 1, ONOFF: [1, 1, 1], VAL: [0, 2, 0], FUNCT: [0, 1, 0]}]
DESIGN SURF NEUMANN CONDITIONS: [{E: 2, ONOFF: [1, 0, 0], VAL: [3, 0, 0]}]
)");
}

TEST(Energies, AddUpToTheWorkOfLoadsSupportsAndAnotherField) {
  for (const char* lumps_mass : {"true", "false"}) {
    const auto problem = read_problem(input::Document::from_text(input_with(lumps_mass), "case.yaml"));
    const Model model(problem->mesh, problem->module<SolidModule>().input(), problem->functions);
    Solver solver(model, nullptr);
    Structure& structure = solver.structure();
    const int corner = structure.partition.count() - 1;
    structure.applied.write()[corner] = {0, 0, 0.5};
    solver.start();
    for (int step = 0; step < 1000; ++step) solver.advance(0.001);

    const Energies energies = solver.energies();
    EXPECT_NEAR(energies.coupled_work, 0.5 * structure.now.displacement.read()[corner].z, 1e-14);
    EXPECT_GT(energies.kinetic, 0.01);
    EXPECT_GT(energies.strain, 0.01);
    EXPECT_NEAR(energies.kinetic + energies.strain, energies.own_work + energies.coupled_work, 1e-4);
  }
}

}  // namespace
}  // namespace sluice::solid
