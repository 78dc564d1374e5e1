#include "solvers/coarsest_level.hpp"

#include "core/loops.hpp"
#include "core/simd/team.hpp"
#include "solvers/dense_algebra.hpp"

namespace sluice::solvers {
namespace detail {

void multiply_dense(const DualArray<double>& matrix, int size, const DualBuffer& vector, DualBuffer& result) {
  constexpr int team_size = on_gpu ? Team::largest : 1;
  const double* values = matrix.read(MemorySpace::Device);
  const auto* x = static_cast<const double*>(vector.read_bytes(MemorySpace::Device));
  auto* y = static_cast<double*>(result.write_bytes(MemorySpace::Device));
  for_each(
      "solvers::coarsest::multiply", {0, size * team_size}, KOKKOS_LAMBDA(int thread) {
        const Team team(thread, team_size);
        const int row = thread / team.size();
        double sum = 0;
        for (int k = team.member(); k < size; k += team.size()) sum += values[row * size + k] * x[k];
        sum = team.sum(sum);
        if (team.leads()) y[row] = sum;
      });
}

template <int n>
class CoarsestLevel final : public Preconditioner<n> {
 public:
  explicit CoarsestLevel(const MatrixOperator<n>& matrix) : matrix_(matrix.matrix), size_(n * matrix.halo().count()) {
    follow_operator();
  }

  void apply(const Vector<n>& right_side, Vector<n>& x) override { multiply_dense(inverse_, size_, right_side, x); }

  void follow_operator() override {
    const GraphView graph = matrix_.graph->view(MemorySpace::Host);
    const Dense<n, n>* blocks = matrix_.blocks.read();
    std::vector<double> values(static_cast<std::size_t>(size_) * size_);
    for (int row = 0; row < size_; ++row) {
      for (int k = n * graph.starts[row / n]; k < n * graph.starts[row / n + 1]; ++k)
        values[row * size_ + n * graph.columns[k / n] + k % n] = blocks[k / n].v[row % n][k % n];
    }
    invert(values, size_);
    inverse_.assign(values);
  }

 private:
  const SparseMatrix<n, n>& matrix_;
  int size_;
  DualArray<double> inverse_{"solvers::coarsest::inverse"};
};

}  // namespace detail

template <int n>
std::unique_ptr<Preconditioner<n>> make_coarsest_level(const MatrixOperator<n>& matrix) {
  return std::make_unique<detail::CoarsestLevel<n>>(matrix);
}

template std::unique_ptr<Preconditioner<1>> make_coarsest_level(const MatrixOperator<1>&);
template std::unique_ptr<Preconditioner<3>> make_coarsest_level(const MatrixOperator<3>&);
template std::unique_ptr<Preconditioner<6>> make_coarsest_level(const MatrixOperator<6>&);

}  // namespace sluice::solvers
