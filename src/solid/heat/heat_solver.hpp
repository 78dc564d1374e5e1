#pragma once

#include "solid/heat/boundary.hpp"
#include "solvers/constraints.hpp"
#include "solvers/krylov.hpp"

namespace sluice::solid::heat {

/// The temperatures of a divided mesh. All of it is collective, and stays on the device.
class HeatSolver {
 public:
  /// All must outlive it. A mistake is an InputError.
  HeatSolver(const ListedMesh& mesh, const Settings& settings, const Functions& functions);

  /// A continuation has its temperatures already.
  void start(double time, bool is_continued);
  void begin_step(double start, double size);
  /// It may be repeated with other sources, and may throw a Breakdown.
  void solve();

  /// What the conditions that hold the temperatures supply, at the own nodes.
  Scalars held_flows() const;
  /// Above the temperature 0.
  double heat_content() const;
  long iteration_count() const { return iterations_; }

  const ListedMesh& mesh;
  const Partition partition;
  Scalars temperatures, rates;  ///< the former at the ghosts too
  /// The powers on the own nodes from plastic work and from another field.
  Scalars of_work, from_outside;
  double last_step = 0;  ///< 0 until there are rates

 private:
  void add_conditions(const Functions& functions);
  void add_inflow(const Condition& condition, int dimension, const Inflow::Law& law, bool is_total);
  void check_steady_state_exists() const;
  void find_outflows(double time, Scalars& outflows);
  /// Sets the residual of the step.
  void evaluate();
  void correct();

  const Settings& settings_;
  Conduction conduction_;
  std::vector<Prescription> at_start_, held_;  ///< a later one wins
  std::vector<Inflow> inflows_;
  std::vector<bool> is_anchored_;  ///< by node: whether anything takes more heat from it as it warms
  solvers::Constraints<1> constraints_;

  /// The weights of the new rate in the change of temperature and in the balance, and that of the new flows.
  double gamma_ = 1, alpha_m_ = 1, alpha_f_ = 1;
  double time_ = 0, size_ = 0;
  Scalars before_, rates_before_, outflows_before_, residual_, correction_;
  solvers::MatrixOperator<1> matrix_;
  std::unique_ptr<solvers::Preconditioner<1>> multigrid_;
  std::array<double, 2> factors_of_matrix_{};
  solvers::Krylov<1> krylov_;
  int last_iterations_ = 0;
  long iterations_ = 0;
};

}  // namespace sluice::solid::heat
