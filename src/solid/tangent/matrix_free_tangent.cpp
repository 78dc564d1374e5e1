#include "solid/tangent/tangent_operator.hpp"
#include "solvers/cycle.hpp"
#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solid {
namespace {

std::vector<solvers::CellBlock> cell_blocks_of(Structure& structure) {
  std::vector<solvers::CellBlock> blocks;
  for (const LocalBlock& own : structure.elements.blocks())
    blocks.push_back(cell_block_of(own.block.reference(), own.host_nodes, own.block.has_symmetric_tangent()));
  return blocks;
}

/// Its coarse level leaves out the stiffness of pressures, and has a lumped mass.
class MatrixFreeTangent : public TangentOperator, solvers::Operator<3> {
 public:
  MatrixFreeTangent(Structure& structure, const std::vector<solvers::CellBlock>& blocks)
      : structure_(structure),
        constraints_(structure.supports.constraints()),
        stiffness_(blocks, structure.partition.own_count()),
        corners_(std::make_shared<solvers::CornerLevel<3>>(blocks, *structure.partition.halo(), constraints_)) {
    if (!structure.mass) return;
    DualArray<double> masses = structure.mass->row_sums(structure.partition.count());
    corner_masses_ = corners_->restricted(masses);
  }

  Stiffness begin(double factor) override {
    factor_ = factor;
    return {.points = &stiffness_, .factor = factor};
  }

  void add_inertia(double of_mass, double /*of_first_stiffness*/) override { of_mass_ = of_mass; }

  void add_product(double factor, const Vectors& displacements, Vectors& forces) override {
    Vectors& product = structure_.scratch();
    multiply(displacements, product);
    set_sum(forces, {{1, forces}, {factor, product}});
  }

  void constrain() override {}

  const solvers::Operator<3>& as_operator() const override { return *this; }

  std::unique_ptr<solvers::Preconditioner<3>> make_multigrid() override {
    auto coarse = corners_->assemble(stiffness_);
    add_to_diagonal(coarse->matrix, of_mass_, corner_masses_);
    corners_->constraints().constrain(coarse->matrix);
    auto solver = solvers::make_multigrid(*coarse, corners_->of_own_corners(find_rigid_modes(structure_)));
    return std::make_unique<solvers::Cycle<3, 3>>(
        as_operator(), solvers::Chebyshev<3>(*this),
        solvers::CoarseLevel<3, 3>{corners_, std::move(coarse), std::move(solver)});
  }

  const solvers::SparseMatrix<3, 3>& as_matrix() override {
    solvers::SparseMatrix<3, 3>& matrix = matrix_.emplace(structure_.graph().new_matrix());
    stiffness_.assemble(matrix);
    const BlockMatrix view = structure_.graph().view(matrix);
    for (const Load& load : structure_.loads) load.subtract_stiffness(view, factor_);
    if (structure_.mass) structure_.mass->add_to(view, of_mass_);
    constraints_.constrain(matrix);
    return matrix;
  }

 private:
  const NodeHalo& halo() const override { return *structure_.partition.halo(); }

  void multiply(const Vectors& x, Vectors& product) const {
    stiffness_.multiply(x, product);
    for (Load& load : structure_.loads) load.subtract_change(factor_, x, product);
    if (of_mass_ != 0) structure_.mass->add_product(of_mass_, x, product);
  }

  void apply(Vectors& x, Vectors& product) const override {
    structure_.supports.project(x);
    halo().share(x);
    multiply(x, product);
    structure_.supports.project(product);
  }

  solvers::Blocks<3, 3> diagonal() const override {
    solvers::Blocks<3, 3> blocks = stiffness_.diagonal();
    if (structure_.mass) add_to_diagonal(blocks, of_mass_, structure_.mass->diagonal());
    constraints_.constrain(blocks);
    return blocks;
  }

  Structure& structure_;
  const solvers::Constraints<3>& constraints_;
  solvers::ElementOperator<3> stiffness_;
  std::shared_ptr<solvers::CornerLevel<3>> corners_;
  DualArray<double> corner_masses_{"solid::corner_masses"};
  double factor_ = 1, of_mass_ = 0;
  std::optional<solvers::SparseMatrix<3, 3>> matrix_;
};

}  // namespace

std::unique_ptr<TangentOperator> make_matrix_free_tangent(Structure& structure) {
  return std::make_unique<MatrixFreeTangent>(structure, cell_blocks_of(structure));
}

}  // namespace sluice::solid
