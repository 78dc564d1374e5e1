#include <Amesos2.hpp>
#include <Teuchos_DefaultSerialComm.hpp>

#include "linalg/methods.hpp"

namespace sluice::linalg {
namespace {

/// KLU2 on the first rank. The matrix is gathered here, since Amesos2 13 gives wrong solutions if it does that itself.
class Direct : public Solving {
 public:
  explicit Direct(const RCP<Matrix>& matrix)
      : matrix_(matrix),
        is_root_(matrix->getComm()->getRank() == 0),
        size_(matrix->getGlobalNumRows()),
        on_root_(Teuchos::rcp(new Map(size_, is_root_ ? size_ : 0, 0, matrix->getComm()))),
        gather_(matrix->getRowMap(), on_root_) {}

  bool prepare() override {
    RCP<Matrix> whole = matrix_;
    if (matrix_->getComm()->getSize() > 1) {
      whole = Tpetra::importAndFillCompleteCrsMatrix<Matrix>(matrix_, gather_, on_root_, on_root_);
      const RCP<const Map> alone = on_root_->removeEmptyProcesses();
      whole->removeEmptyProcessesInPlace(alone);
    }
    int is_regular = 1;
    try {
      if (is_root_) factorise(whole);
    } catch (const std::runtime_error&) {  // how KLU2 reports a zero pivot
      is_regular = 0;
    }
    Teuchos::broadcast(*matrix_->getComm(), 0, &is_regular);
    return is_regular != 0;
  }

  int solve(const Vectors& right_side, Vectors& solution, double /*relative_tolerance*/) override {
    Vectors gathered(on_root_, 1);
    gathered.doImport(right_side, gather_, Tpetra::INSERT);
    if (is_root_) {
      const Vectors known(alone_, gathered.getData(0)(), size_, 1);
      Vectors unknown(alone_, 1);
      solver_->solve(&unknown, &known);
      const auto values = unknown.getData(0);
      std::copy(values.begin(), values.end(), gathered.getDataNonConst(0).begin());
    }
    solution.doExport(gathered, gather_, Tpetra::INSERT);
    return 0;
  }

 private:
  void factorise(const RCP<Matrix>& whole) {
    alone_ = whole->getRowMap();
    solver_ = Amesos2::create<Matrix, Vectors>("KLU2", whole);
    solver_->symbolicFactorization().numericFactorization();
  }

  RCP<Matrix> matrix_;
  bool is_root_;
  std::size_t size_;
  RCP<const Map> on_root_, alone_;
  Tpetra::Import<> gather_;
  RCP<Amesos2::Solver<Matrix, Vectors>> solver_;
};

}  // namespace

std::unique_ptr<Solving> make_direct(const RCP<Matrix>& matrix) { return std::make_unique<Direct>(matrix); }

}  // namespace sluice::linalg
