#include <BelosPseudoBlockCGSolMgr.hpp>
#include <BelosPseudoBlockGmresSolMgr.hpp>
#include <BelosTpetraAdapter.hpp>
#include <Ifpack2_AdditiveSchwarz.hpp>
#include <MueLu_CreateTpetraPreconditioner.hpp>

#include "linalg/methods.hpp"

namespace sluice::linalg {
namespace {

using Operator = Tpetra::Operator<double>;

Teuchos::ParameterList multigrid_parameters(const Teuchos::ParameterList& tuning, bool is_symmetric) {
  Teuchos::ParameterList list;
  list.set("verbosity", "none").set("number of equations", 3).set("multigrid algorithm", "sa");
  list.set("transpose: use implicit", is_symmetric).set("coarse: max size", 60);
  const auto use_chebyshev = [&](const std::string& role, int degree, double ratio) {
    if (tuning.isParameter(role + ": type")) return;
    list.set(role + ": type", "CHEBYSHEV");
    list.sublist(role + ": params").set("chebyshev: degree", degree).set("chebyshev: ratio eigenvalue", ratio);
  };
  use_chebyshev("smoother", 2, 7);
  use_chebyshev("coarse", 40, 3000);  // MueLu's own choice, KLU2, is wrong on several ranks in Trilinos 13
  return list.setParameters(tuning);
}

class Iterative : public Solving {
 public:
  Iterative(RCP<Matrix> matrix, RCP<Vectors> rigid_modes, bool is_symmetric, const Teuchos::ParameterList& tuning)
      : matrix_(std::move(matrix)),
        rigid_modes_(std::move(rigid_modes)),
        is_symmetric_(is_symmetric),
        tuning_(tuning) {}

  bool prepare() override {
    preconditioner_ = Teuchos::null;
    if (rigid_modes_.is_null()) {
      const auto schwarz = Teuchos::rcp(new Ifpack2::AdditiveSchwarz<Tpetra::RowMatrix<double>>(matrix_));
      schwarz->setParameters(
          Teuchos::ParameterList().set("inner preconditioner name", "RILUK").setParameters(tuning_.sublist("Ifpack2")));
      schwarz->initialize();
      schwarz->compute();
      preconditioner_ = schwarz;
    } else {
      Teuchos::ParameterList list = multigrid_parameters(tuning_.sublist("MueLu"), is_symmetric_);
      list.sublist("user data").set("Nullspace", rigid_modes_);
      preconditioner_ = MueLu::CreateTpetraPreconditioner(RCP<Operator>(matrix_), list);
    }
    return true;
  }

  int solve(const Vectors& right_side, Vectors& solution, double relative_tolerance) override {
    if (is_symmetric_ && !rigid_modes_.is_null()) {
      try {
        return run<Belos::PseudoBlockCGSolMgr<double, Vectors, Operator>>(right_side, solution, relative_tolerance);
      } catch (const Belos::BelosError&) {  // NOLINT(bugprone-empty-catch): not positive, as near buckling, so GMRES
      }
    }
    return run<Belos::PseudoBlockGmresSolMgr<double, Vectors, Operator>>(right_side, solution, relative_tolerance);
  }

 private:
  template <class Manager>
  int run(const Vectors& right_side, Vectors& solution, double relative_tolerance) {
    solution.putScalar(0);
    const auto problem = Teuchos::rcp(new Belos::LinearProblem<double, Vectors, Operator>(
        matrix_, Teuchos::rcpFromRef(solution), Teuchos::rcpFromRef(right_side)));
    problem->setRightPrec(preconditioner_);
    problem->setProblem();
    const auto list = Teuchos::parameterList();
    list->set("Convergence Tolerance", relative_tolerance).set("Maximum Iterations", 1000).set("Num Blocks", 100);
    list->set("Output Stream", RCP<std::ostream>(Teuchos::rcp(new Teuchos::oblackholestream)));
    list->setParameters(tuning_.sublist("Belos"));
    Manager manager(problem, list);
    manager.solve();
    return manager.getNumIters();
  }

  RCP<Matrix> matrix_;
  RCP<Vectors> rigid_modes_;
  bool is_symmetric_;
  Teuchos::ParameterList tuning_;
  RCP<Operator> preconditioner_;
};

}  // namespace

std::unique_ptr<Solving> make_iterative(const RCP<Matrix>& matrix, const RCP<Vectors>& rigid_modes, bool is_symmetric,
                                        const Teuchos::ParameterList& tuning) {
  return std::make_unique<Iterative>(matrix, rigid_modes, is_symmetric, tuning);
}

}  // namespace sluice::linalg
