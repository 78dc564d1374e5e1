// The stiffness of every law and element against differences of its forces.

#include <gtest/gtest.h>

#include <random>

#include "app/input_file.hpp"
#include "core/text.hpp"
#include "solid/solid_module.hpp"
#include "solid/structure/structure.hpp"

namespace sluice::solid {
namespace {

struct Case {
  const char *name, *cell, *options, *material;
};

constexpr const char* hooke = "MAT_Struct_StVenantKirchhoff: {YOUNG: 10, NUE: 0.3, DENS: 1}";
constexpr const char* rubber = "MAT_ElastHyper: {MATIDS: [2, 3], DENS: 1}";
constexpr const char* summands = "MAT_ElastHyper: {MATIDS: [2, 5, 6, 7, 8, 9], DENS: 1}";
constexpr const char* tissue = "MAT_ViscoElastHyper: {MATIDS: [2, 10, 11, 12, 13, 15], DENS: 1}";
constexpr const char* skin = "MAT_Membrane_ElastHyper: {MATIDS: [4], DENS: 1}";
constexpr const char* small =
    "MAT_Struct_PlasticLinElast: {YOUNG: 10, NUE: 0.3, DENS: 1, YIELD: 0.02, ISOHARD: 1, KINHARD: 0.5}";
constexpr const char* hencky =
    "MAT_Struct_PlasticNlnLogNeoHooke: {YOUNG: 10, NUE: 0.3, DENS: 1, YIELD: 0.02, ISOHARD: 1, SATHARDENING: 0.05, "
    "HARDEXPO: 5, VISC: 0.1, RATE_DEPENDENCY: 0.3, TOL: 1e-14}";
constexpr const char* by_function =
    "MAT_Struct_PlasticNlnLogNeoHooke: {YOUNG: 10, NUE: 0.3, DENS: 1, HARDENING_FUNC: 1, TOL: 1e-14}";
constexpr const char* simo =
    "MAT_Struct_ThermoPlasticHyperElast: {YOUNG: 10, NUE: 0.3, DENS: 1, YIELD: 0.02, ISOHARD: 1, SATHARDENING: 0.05, "
    "HARDEXPO: 5, TOL: 1e-14}";

/// One distorted element, with a pressure on all its faces.
std::string input_of(const Case& c, std::mt19937& random) {
  const CellType& cell = *std::ranges::find(cell_types(), c.cell, &CellType::name);
  std::uniform_real_distribution<double> jitter(-0.02, 0.02);
  std::string nodes, numbers, set;
  int number = 0;
  for (const Vec3d& x : ReferenceCell(cell.dimension, cell.node_count).nodes) {
    nodes += text("NODE ", ++number, " COORD ", x.x + jitter(random), ' ', x.y + jitter(random), ' ',
                  x.z + jitter(random), ", ");
    numbers += text(number, ' ');
    set += text("NODE ", number, " DSURFACE 1, ");
  }
  return text(
      "PROBLEM TYPE: {PROBLEMTYPE: Structure}\nSTRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff, DAMPING: Rayleigh, M_DAMP: "
      "0, K_DAMP: 1}\n",
      "MATERIALS: [{MAT: 1, ", c.material, "}, {MAT: 2, ELAST_CoupNeoHooke: {YOUNG: 10, NUE: 0.3}},",
      " {MAT: 3, ELAST_CoupNeoHooke: {YOUNG: 3, NUE: 0}}, {MAT: 4, ELAST_IsoNeoHooke: {MUE: 4}},",
      " {MAT: 5, ELAST_Coup2Pow: {C: 3, D: 3}}, {MAT: 6, ELAST_IsoYeoh: {C1: 1, C2: 2, C3: 3}},",
      " {MAT: 7, ELAST_Iso2Pow: {C: 2, D: 2}}, {MAT: 8, ELAST_IsoOgden: {MUE: 2, ALPHA: -3}},",
      " {MAT: 9, ELAST_CoupSVK: {YOUNG: 2, NUE: 0.2}},",
      " {MAT: 10, ELAST_IsoAnisoExpo: {K1: 2, K2: 3, K1COMP: 2, K2COMP: 3}},",
      " {MAT: 11, ELAST_CoupAnisoExpoTwoCoup: {A4: 1, B4: 2, A6: 3, B6: 1, A8: 2, B8: 2}},",
      " {MAT: 12, ELAST_AnisoActiveStress_Evolution: {SIGMA: 2, MAX_ACTIVATION: 9, MIN_ACTIVATION: 0,",
      " SOURCE_ACTIVATION: 2, STRAIN_DEPENDENCY: true, LAMBDA_LOWER: 0.3, LAMBDA_UPPER: 1.4}},",
      " {MAT: 13, VISCO_GeneralizedMaxwell: {MATIDS: [14]}}, {MAT: 15, VISCO_CoupMyocard: {N: 0.1}},",
      " {MAT: 14, VISCO_GeneralizedMaxwellBranch: {TAU: 0.1, MATID: 8}}]\n",
      "FUNCT2: [{SYMBOLIC_FUNCTION_OF_SPACE_TIME: 1}]\nFUNCT3: [{SYMBOLIC_FUNCTION_OF_SPACE_TIME: x + 9 * x^3}]\n",
      "DESIGN SURF ROBIN SPRING DASHPOT CONDITIONS: [{E: 1, STIFF: [0, 2, 3], FUNCTNONLINSTIFF: [3, 0, 0]}]\n",
      "FUNCT1: [{VARFUNCTION: 0.02 * (1 + 50 * epsp)^0.8}]\nNODE COORDS: [", nodes, "]\nDSURF-NODE TOPOLOGY: [", set,
      "]\nSTRUCTURE ELEMENTS: [1 ", cell.dimension == 2 ? "MEMBRANE4 " : "SOLID ", c.cell, ' ', numbers, "MAT 1 ",
      c.options,
      "]\nDESIGN SURF NEUMANN CONDITIONS: [{E: 1, ONOFF: [1, 0, 0], VAL: [-0.7, 0, 0], TYPE: orthopressure}]\n");
}

class Tangents : public testing::TestWithParam<Case> {};

TEST_P(Tangents, AreTheDerivativeOfTheForces) {
  std::mt19937 random(1);
  const auto problem = read_problem(input::Document::from_text(input_of(GetParam(), random), "case.yaml"));
  const Model model(problem->mesh, problem->module<SolidModule>().input(), problem->functions);
  Structure structure(model);
  const int count = 3 * structure.partition.count();
  const auto displacement = [&](int k) -> double& { return structure.now.displacement.write()[k / 3][k % 3]; };
  const auto forces = [&] {
    // An enhancement takes one step of Newton's method in each evaluation.
    for (int k = 0; k < 8; ++k) structure.find_force_residual(0, structure.now.displacement);
    const auto* values = reinterpret_cast<const double*>(structure.force_residual.read());
    return std::vector<double>(values, values + count);
  };
  std::uniform_real_distribution<double> jitter(-0.01, 0.01);
  for (int step = 0; step < 2; ++step) {  // so that there is a history
    structure.elements.begin_step();
    for (int k = 0; k < count; ++k)
      displacement(k) += jitter(random) + 0.06 * model.mesh.positions[k / 3][(k + step) % 3] * (k % 3 - 0.7);
    forces();
  }
  solvers::SparseMatrix<3, 3> matrix = structure.graph().new_matrix();
  structure.find_force_residual(0, structure.now.displacement, {structure.graph().view(matrix)});
  ASSERT_EQ(structure.elements.take_fault(), std::nullopt);

  constexpr double h = 1e-6;
  for (int column = 0; column < count; ++column) {
    displacement(column) += h;
    const std::vector<double> above = forces();
    displacement(column) -= 2 * h;
    const std::vector<double> below = forces();
    displacement(column) += h;
    for (int row = 0; row < count; ++row)
      ASSERT_NEAR(matrix.blocks.read()[row / 3 * (count / 3) + column / 3].v[row % 3][column % 3],
                  (above[row] - below[row]) / (2 * h), 1e-7)
          << row << ", " << column;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Solid, Tangents,
    testing::Values(
        Case{"Linear", "HEX8", "KINEM linear", hooke}, Case{"Tet4", "TET4", "KINEM nonlinear", hooke},
        Case{"Tet10", "TET10", "KINEM nonlinear", rubber}, Case{"Hex20", "HEX20", "KINEM nonlinear", hooke},
        Case{"Hex27", "HEX27", "KINEM nonlinear", rubber}, Case{"FBar", "HEX8", "KINEM nonlinear TECH fbar", rubber},
        Case{"Enhanced", "HEX8", "KINEM nonlinear TECH eas_mild", rubber},
        Case{"LinearEnhanced", "HEX8", "KINEM linear TECH eas_mild", hooke},
        Case{"Summands", "HEX8", "KINEM nonlinear TECH fbar", summands}, Case{"Wedge", "WEDGE6", "", rubber},
        Case{"Pyramid", "PYRAMID5", "TECH fbar", rubber}, Case{"FullyEnhanced", "HEX8", "TECH eas_full", rubber},
        Case{"Shell", "HEX8", "TECH shell_eas_ans", rubber}, Case{"WedgeShell", "WEDGE6", "TECH shell_eas_ans", hooke},
        Case{"Tissue", "HEX8", "FIBER1 1 2 0 FIBER2 0 1 3", tissue},
        Case{"Membrane", "QUAD4", "KINEM nonlinear THICK 0.5 STRESS_STRAIN plane_stress", skin},
        Case{"SmallStrain", "HEX8", "KINEM linear", small}, Case{"Hencky", "HEX8", "KINEM nonlinear", hencky},
        Case{"HenckyEnhanced", "HEX8", "KINEM nonlinear TECH eas_mild", by_function},
        Case{"Simo", "HEX8", "KINEM nonlinear", simo}, Case{"SimoFBar", "HEX8", "KINEM nonlinear TECH fbar", simo}),
    [](const testing::TestParamInfo<Case>& test) { return test.param.name; });

}  // namespace
}  // namespace sluice::solid
