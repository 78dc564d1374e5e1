#pragma once

// The only door to Trilinos. It passes host pointers, so that Trilinos keeps its own Kokkos to itself, and it is valid
// C++17, since Trilinos 13 is no valid C++20.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#define SLUICE_LINALG_API __attribute__((visibility("default")))

namespace sluice::linalg {

/// This rank's rows of a matrix with three unknowns for each node. Its own nodes come first, and then those of other
/// ranks that they touch. Over all ranks, nodes are numbered from 0 in the order of the ranks.
struct Pattern {
  int own_node_count = 0;
  std::vector<long long> global_numbers;  ///< of all those nodes
  const int* starts = nullptr;            ///< where the neighbours of each own node begin, and the last end
  const int* neighbours = nullptr;        ///< ascending for each node, itself included
  const double* positions = nullptr;      ///< triples, for the rigid-body modes
};

enum class Method : std::uint8_t { Automatic, Direct, Multigrid, Incomplete };

struct Settings {
  Method method = Method::Automatic;
  bool is_symmetric = true;
  std::string parameter_file;  ///< empty, or Teuchos XML with the sublists Belos, MueLu and Ifpack2
};

struct Outcome {
  bool is_solved = false;
  int iterations = 0;            ///< zero for a direct solve
  double relative_residual = 0;  ///< the true one
};

/// Up to the first a direct solver is the quickest, and up to the second it is still worth a try.
inline constexpr int most_unknowns_of_direct_solve = 3000, most_unknowns_if_iterations_fail = 100'000;

/// Rounding keeps a slender body above any tight tolerance, and Newton's method mends that.
inline bool is_good_enough(double relative_residual, double tolerance) {
  return relative_residual <= std::max(10 * tolerance, 1e-4);
}

/// Without Trilinos, every method is a direct one.
SLUICE_LINALG_API bool has_trilinos();

/// Everything is collective. What Trilinos throws becomes a std::runtime_error.
class SLUICE_LINALG_API LinearSolver {
 public:
  LinearSolver(const Pattern& pattern, const Settings& settings);
  ~LinearSolver();
  LinearSolver(const LinearSolver&) = delete;
  LinearSolver& operator=(const LinearSolver&) = delete;

  /// For each neighbour of each own node, a block of three rows of three values.
  void set_matrix(const double* values);

  /// Both hold a triple for each own node. A direct solve does not need the tolerance.
  Outcome solve(const double* right_side, double* solution, double relative_tolerance);

 private:
  struct Inner;
  std::unique_ptr<Inner> inner_;
};

}  // namespace sluice::linalg
