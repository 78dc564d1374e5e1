// Takes the place of the rest in a build without Trilinos.

#include <stdexcept>

#include "linalg/linear_solver.hpp"

namespace sluice::linalg {

struct LinearSolver::Inner {};

bool is_available() { return false; }

LinearSolver::LinearSolver(const Pattern& /*pattern*/, const Settings& /*settings*/) {
  throw std::runtime_error("this sluice was built without Trilinos");
}
LinearSolver::~LinearSolver() = default;
void LinearSolver::set_matrix(const double* /*values*/) {}
Outcome LinearSolver::solve(const double* /*right_side*/, double* /*solution*/, double /*relative_tolerance*/) {
  return {};
}

}  // namespace sluice::linalg
