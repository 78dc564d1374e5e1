#include "solvers/gathered_level.hpp"

#include <numeric>

#include "solvers/smoothed_aggregation.hpp"

namespace sluice::solvers {
namespace {

template <class T>
std::vector<T> gather_first(const DualArray<T>& array, int count) {
  std::vector<T> own(count);
  array.copy_to_host({0, count}, own.data());
  return mpi::gather(own);
}

template <int n>
SparseMatrix<n, n> gather(const SparseMatrix<n, n>& matrix, const std::vector<long long>& numbers) {
  const GraphView graph = matrix.graph->view(MemorySpace::Host);
  const Dense<n, n>* given = matrix.blocks.read();
  std::vector<int> lengths, columns;
  std::vector<Dense<n, n>> blocks;
  for (int row = 0; row < graph.row_count; ++row) {
    std::vector<int> entries(lengths.emplace_back(graph.starts[row + 1] - graph.starts[row]));
    std::iota(entries.begin(), entries.end(), graph.starts[row]);
    std::ranges::sort(entries, {}, [&](int k) { return numbers[graph.columns[k]]; });
    for (const int k : entries) {
      columns.push_back(static_cast<int>(numbers[graph.columns[k]]));
      blocks.push_back(given[k]);
    }
  }
  std::vector<int> starts = mpi::gather(lengths);
  starts.push_back(0);
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  Graph whole;
  whole.starts.assign(starts);
  whole.columns.assign(mpi::gather(columns));
  SparseMatrix<n, n> result(std::move(whole));
  result.blocks.assign(mpi::gather(blocks));
  return result;
}

template <int n, int m>
class GatheredLevel final : public Preconditioner<n> {
 public:
  GatheredLevel(const MatrixOperator<n>& matrix, const Blocks<n, m>& modes)
      : divided_(matrix),
        numbers_(matrix.halo().global_numbers()),
        whole_(std::make_shared<const NodeHalo>(static_cast<int>(matrix.halo().total_count())),
               gather(matrix.matrix, numbers_)),
        right_side_(whole_.new_vector()),
        x_(whole_.new_vector()) {
    const int count = matrix.halo().own_count();
    own_nodes_.assign({numbers_.begin(), numbers_.begin() + count});
    Blocks<n, m> all_modes("solvers::aggregation::modes");
    all_modes.assign(gather_first(modes, count));
    solver_ = make_multigrid(whole_, std::move(all_modes));
  }

  void apply(const Vector<n>& right_side, Vector<n>& x) override {
    const int count = divided_.halo().own_count();
    right_side_.assign(gather_first(right_side, count));
    solver_->apply(right_side_, x_);
    pick(x, x_, own_nodes_, count);
  }

  void follow_operator() override {
    whole_.matrix = gather(divided_.matrix, numbers_);
    solver_->follow_operator();
  }

 private:
  const MatrixOperator<n>& divided_;
  std::vector<long long> numbers_;
  MatrixOperator<n> whole_;
  Vector<n> right_side_, x_;
  DualArray<int> own_nodes_{"solvers::gathered::nodes"};
  std::unique_ptr<Preconditioner<n>> solver_;
};

}  // namespace

template <int n, int m>
std::unique_ptr<Preconditioner<n>> make_gathered_level(const MatrixOperator<n>& matrix, const Blocks<n, m>& modes) {
  return std::make_unique<GatheredLevel<n, m>>(matrix, modes);
}

template std::unique_ptr<Preconditioner<1>> make_gathered_level(const MatrixOperator<1>&, const Blocks<1, 1>&);
template std::unique_ptr<Preconditioner<3>> make_gathered_level(const MatrixOperator<3>&, const Blocks<3, 6>&);
template std::unique_ptr<Preconditioner<6>> make_gathered_level(const MatrixOperator<6>&, const Blocks<6, 6>&);

}  // namespace sluice::solvers
