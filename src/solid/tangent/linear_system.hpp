#pragma once

#include "solid/tangent/tangent_operator.hpp"
#include "solvers/krylov.hpp"

namespace sluice::solid {

/// Solves with the tangent: on the device, or on the host if that suits it better or the device fails. It is
/// collective.
class LinearSystem {
 public:
  explicit LinearSystem(Structure& structure);

  TangentOperator& tangent() { return *tangent_; }

  /// Must follow each change of the tangent.
  void take_tangent();

  /// Unless this is set, a tangent that is not positive, or that the device fails on after it has solved others, is
  /// taken for a sign of too long a step. It is then given up soon, since a shorter step costs less than the host's
  /// solvers.
  void set_last_resort(bool is_last_resort) { is_last_resort_ = is_last_resort; }

  /// For the own nodes.
  linalg::Outcome solve(const Vectors& right_side, Vectors& solution, double tolerance);

  /// A rough solve, for a tangent that never changes.
  void precondition(const Vectors& right_side, Vectors& solution);

  struct Effort {
    long solves = 0, iterations = 0, set_ups = 0, solves_on_host = 0;
  };
  const Effort& effort() const { return effort_; }

 private:
  linalg::Outcome solve_on_device(const Vectors& right_side, Vectors& solution, double tolerance);
  linalg::Outcome iterate(const Vectors& right_side, Vectors& solution, double tolerance, int most_iterations);
  linalg::Outcome solve_on_host(const Vectors& right_side, Vectors& solution, double tolerance);
  bool host_may_take_over() const;

  Structure& structure_;
  const NewtonSettings& newton_;
  bool is_on_host_, is_last_resort_ = true, has_device_solved_ = false;
  std::unique_ptr<TangentOperator> tangent_;

  solvers::Krylov<3> krylov_;
  std::unique_ptr<solvers::Preconditioner<3>> multigrid_;
  bool is_multigrid_new_ = false, has_multigrid_followed_ = false;  ///< as to the present tangent
  double iterations_per_digit_ = 0;                                 ///< when it was new
  double wasted_iterations_ = 0;                                    ///< beyond those, since then

  std::optional<linalg::LinearSolver> host_solver_;
  std::optional<bool> is_cycle_good_;
  bool has_host_tangent_ = false;
  Effort effort_;
};

}  // namespace sluice::solid
