#include "core/memory/array_operations.hpp"
#include "solid/tangent/tangent_operator.hpp"
#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solid {
namespace {

class AssembledTangent : public TangentOperator {
 public:
  explicit AssembledTangent(Structure& structure)
      : structure_(structure), operator_(structure.partition.halo(), structure.graph().new_matrix()) {
    structure.elements.prepare_assembly();
  }

  Stiffness begin(double factor) override {
    clear_on_device(operator_.matrix.blocks);
    return {.matrix = view(), .factor = factor};
  }

  void add_inertia(double of_mass, double of_first_stiffness) override {
    structure_.mass->add_to(view(), of_mass);
    if (of_first_stiffness > 0)
      add_matrix(view(), of_first_stiffness, structure_.graph().view(*structure_.first_stiffness));
  }

  void add_product(double factor, const Vectors& displacements, Vectors& forces) override {
    solid::add_product(view(), factor, displacements, forces);
  }

  void constrain() override { structure_.supports.constraints().constrain(operator_.matrix); }

  const solvers::Operator<3>& as_operator() const override { return operator_; }

  std::unique_ptr<solvers::Preconditioner<3>> make_multigrid() override {
    return solvers::make_multigrid(operator_, find_rigid_modes(structure_));
  }

  const solvers::SparseMatrix<3, 3>& as_matrix() override { return operator_.matrix; }

 private:
  BlockMatrix view() { return structure_.graph().view(operator_.matrix); }

  Structure& structure_;
  solvers::MatrixOperator<3> operator_;
};

}  // namespace

std::unique_ptr<TangentOperator> make_assembled_tangent(Structure& structure) {
  return std::make_unique<AssembledTangent>(structure);
}

}  // namespace sluice::solid
