// The solvers with one unknown a node: a bar with a uniform source that is held at zero at one end.

#include <gtest/gtest.h>

#include "app/input_file.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "solid/solid_module.hpp"
#include "solid/structure/structure.hpp"
#include "solvers/corner_level.hpp"
#include "solvers/cycle.hpp"
#include "solvers/krylov.hpp"
#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solvers {
namespace {

/// In cubes of this half side, with a conductivity of 1.
void conduct_evenly(PointTangents tangents, solid::Shapes shapes, int count, double half_side) {
  for_each(
      "test::conduct", {0, count * shapes.point_count}, KOKKOS_LAMBDA(int k) {
        const int point = k % shapes.point_count;
        for (int axis = 0; axis < 3; ++axis)
          tangents.set(k / shapes.point_count, point, axis, axis, shapes.weight(point) * half_side);
      });
}

/// A solid lends it the mesh of a unit cube, and with a density of 1 the integrals of the shape functions.
class Bar : public Operator<1> {
 public:
  explicit Bar(int cells)
      : problem_(read_problem(input::Document::from_text(
            text("STRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff}\n",
                 "MATERIALS: [{MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 1, DENS: 1}}]\n",
                 "STRUCTURE DOMAIN: {bottom_corner_point: [0, 0, 0], top_corner_point: [1, 1, 1], subdivisions: [",
                 cells, ", ", cells, ", ", cells, "], elements: {SOLID: {MAT: 1}}}\n"),
            "bar.yaml"))),
        model_(problem_->mesh, problem_->module<solid::SolidModule>().input(), problem_->functions),
        structure_(model_),
        own_(structure_.elements.blocks().front()),
        blocks_{solid::cell_block_of(own_.block.reference(), own_.host_nodes, true)},
        conduction_(blocks_, halo().own_count()) {
    std::vector<int> places(halo().count());
    for (int node = 0; node < halo().count(); ++node) places[node] = x_of(node) == 0 ? 0 : -1;
    constraints_.places.assign(places);
    constraints_.projections.resize(1);

    const PointTangents tangents = conduction_.tangents(0);
    const solid::Shapes shapes = own_.shapes.view(own_.shape_rows.read(MemorySpace::Device));
    conduct_evenly(tangents, shapes, own_.size(), 0.5 / cells);
  }

  double x_of(int node) const { return model_.mesh.positions[structure_.partition.in_mesh(node)].x; }

  const NodeHalo& halo() const final { return *structure_.partition.halo(); }

  void apply(Vector<1>& x, Vector<1>& product) const final {
    constraints_.project(x, halo().own_count());
    halo().share(x);
    conduction_.multiply(x, product);
    constraints_.project(product, halo().own_count());
  }

  Blocks<1, 1> diagonal() const final { return conduction_.diagonal(); }

  Progress solve(Vector<1>& x, bool is_symmetric) {
    const auto corners = std::make_shared<CornerLevel<1>>(blocks_, halo(), constraints_);
    auto coarse = corners->assemble(conduction_);
    corners->constraints().constrain(coarse->matrix);
    Blocks<1, 1> constant("test::constant");
    constant.assign(std::vector(halo().own_count(), Dense<1, 1>::identity()));
    constraints_.project(constant, halo().own_count());
    auto solver = make_multigrid(*coarse, corners->of_own_corners(constant));
    Cycle<1, 1> cycle(*this, Chebyshev<1>(*this), {corners, std::move(coarse), std::move(solver)});

    Vector<1> source = new_vector();
    update(halo(), source, 0, 1, structure_.mass->diagonal());
    constraints_.project(source, halo().own_count());
    return Krylov<1>().solve(*this, cycle, source, x, {1e-10, 100, 0, is_symmetric});
  }

 private:
  std::unique_ptr<Problem> problem_;
  solid::Model model_;
  solid::Structure structure_;
  const solid::LocalBlock& own_;
  std::vector<CellBlock> blocks_;
  ElementOperator<1> conduction_;
  Constraints<1> constraints_;
};

TEST(Solvers, FindTheParabolaOfAHeatedBarInFewIterationsAtAnySize) {
  for (const auto& [cells, is_symmetric] : {std::pair(3, true), {10, false}, {24, true}}) {
    Bar bar(cells);
    Vector<1> temperatures = bar.new_vector();
    const Progress progress = bar.solve(temperatures, is_symmetric);
    EXPECT_LE(progress.iterations, 22) << cells;
    EXPECT_LT(progress.relative_residual, 2e-10);
    for (int node = 0; node < bar.halo().own_count(); ++node) {
      const double x = bar.x_of(node);
      ASSERT_NEAR(temperatures.read()[node].v[0][0], x - x * x / 2, 1e-8);
    }
  }
}

}  // namespace
}  // namespace sluice::solvers
