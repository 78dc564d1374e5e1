#include "solid/tangent/linear_system.hpp"

#include "core/log.hpp"
#include "core/system/pages.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "solid/setup/memory_estimate.hpp"

namespace sluice::solid {

LinearSystem::LinearSystem(Structure& structure)
    : structure_(structure),
      newton_(structure.dynamic.newton),
      is_on_host_(newton_.solves_on_host(3.0 * structure.model.mesh.size().nodes)),
      tangent_(structure.contact ? make_contact_tangent(structure)
               : !is_on_host_ && structure.model.is_all_quadratic() && !structure.first_stiffness &&
                       structure.springs.empty()
                   ? make_matrix_free_tangent(structure)
                   : make_assembled_tangent(structure)) {}

void LinearSystem::take_tangent() {
  timed("solid::linear_set_up", [&] { tangent_->constrain(); });
  is_multigrid_new_ = has_multigrid_followed_ = has_host_tangent_ = false;
}

linalg::Outcome LinearSystem::solve(const Vectors& right_side, Vectors& solution, double tolerance) {
  ++effort_.solves;
  if (is_on_host_) return solve_on_host(right_side, solution, tolerance);
  const linalg::Outcome on_device = solve_on_device(right_side, solution, tolerance);
  has_device_solved_ = has_device_solved_ || (on_device.is_solved && on_device.iterations > 0);
  if (on_device.is_solved) return on_device;
  multigrid_.reset();
  if (!host_may_take_over()) return on_device;
  // If the host fails too, the fault lies with this tangent, and the device gets the next one.
  const linalg::Outcome on_host = solve_on_host(right_side, solution, tolerance);
  is_on_host_ = on_host.is_solved;
  if (is_on_host_)
    log::info(text("solver:    the host takes over, since multigrid on the device stops at a relative residual of ",
                   std::setprecision(3), on_device.relative_residual));
  return on_host;
}

bool LinearSystem::host_may_take_over() const {
  const MeshSize size = structure_.model.mesh.size();
  return newton_.method == LinearMethod::Automatic && (is_last_resort_ || !has_device_solved_) &&
         (linalg::has_trilinos() || 3 * size.nodes <= linalg::most_unknowns_if_iterations_fail) &&
         !mpi::on_any_rank(!host_solver_ && !has_room_for_host_solver(size));
}

void LinearSystem::precondition(const Vectors& right_side, Vectors& solution) {
  // A cycle by itself is far cheaper, but only one that does well is sure to be near the inverse.
  constexpr double of_trial = 1e-4, rough = 1e-2;
  constexpr int most_of_good_cycle = 60;
  if (is_cycle_good_.value_or(false)) return multigrid_->apply(right_side, solution);
  const linalg::Outcome outcome = solve(right_side, solution, is_cycle_good_ ? rough : of_trial);
  if (!outcome.is_solved) throw RunError("the solid's tangent is singular, or too badly conditioned to find its modes");
  if (!is_cycle_good_) is_cycle_good_ = !is_on_host_ && outcome.iterations <= most_of_good_cycle;
}

/// The coarse levels are kept until they have cost as many further iterations as new ones would take to set up.
linalg::Outcome LinearSystem::solve_on_device(const Vectors& right_side, Vectors& solution, double tolerance) {
  constexpr int cost_of_set_up = 12, most_iterations = 2000;
  if (multigrid_ && !is_multigrid_new_ && wasted_iterations_ < cost_of_set_up) {
    if (!std::exchange(has_multigrid_followed_, true))
      timed("solid::linear_set_up", [&] { multigrid_->follow_operator(); });
    const double expected = -std::log10(tolerance) * iterations_per_digit_;
    const int limit = static_cast<int>(std::min<double>(2 * expected + cost_of_set_up, most_iterations));
    const linalg::Outcome outcome = iterate(right_side, solution, tolerance, limit);
    wasted_iterations_ += std::max(outcome.iterations - expected, 0.0);
    if (outcome.is_solved && outcome.iterations < limit) return outcome;
  }
  if (!multigrid_ || !is_multigrid_new_) {
    const TimedRegion timer("solid::linear_set_up");
    multigrid_.reset();
    multigrid_ = tangent_->make_multigrid();
    is_multigrid_new_ = true;
    wasted_iterations_ = 0;
    ++effort_.set_ups;
  }
  const linalg::Outcome outcome = iterate(right_side, solution, tolerance, most_iterations);
  iterations_per_digit_ = outcome.iterations / -std::log10(tolerance);
  return outcome;
}

linalg::Outcome LinearSystem::iterate(const Vectors& right_side, Vectors& solution, double tolerance,
                                      int most_iterations) {
  constexpr int most_if_not_positive = 100;
  const TimedRegion timer("solid::linear_solve");
  const auto [iterations, residual] =
      krylov_.solve(tangent_->as_operator(), *multigrid_, right_side, solution,
                    {tolerance, most_iterations, is_last_resort_ ? most_iterations : most_if_not_positive,
                     structure_.model.has_symmetric_tangent()});
  effort_.iterations += iterations;
  return {linalg::is_good_enough(residual, tolerance), iterations, residual};
}

linalg::Outcome LinearSystem::solve_on_host(const Vectors& right_side, Vectors& solution, double tolerance) {
  if (!std::exchange(has_host_tangent_, true)) {
    const TimedRegion timer("solid::linear_set_up");
    const solvers::SparseMatrix<3, 3>& matrix = tangent_->as_matrix();
    if (!host_solver_ || structure_.contact) {  // which changes the graph
      if (matrix.blocks.size() > std::numeric_limits<int>::max() / 9)
        throw RunError("the solid's matrix is too large for one rank; use more");
      keep_freed_pages();  // for MueLu
      const solvers::GraphView graph = matrix.graph->view(MemorySpace::Host);
      const auto* positions = reinterpret_cast<const double*>(structure_.elements.positions().read());
      host_solver_.emplace(
          linalg::Pattern{graph.row_count, structure_.partition.halo()->global_numbers(), graph.starts, graph.columns,
                          positions},
          linalg::Settings{newton_.host_method(), structure_.model.has_symmetric_tangent(), newton_.parameter_file});
    }
    host_solver_->set_matrix(reinterpret_cast<const double*>(matrix.blocks.read()));
    ++effort_.set_ups;
  }
  const TimedRegion timer("solid::linear_solve");
  const linalg::Outcome outcome = host_solver_->solve(reinterpret_cast<const double*>(right_side.read()),
                                                      reinterpret_cast<double*>(solution.write()), tolerance);
  effort_.iterations += outcome.iterations;
  ++effort_.solves_on_host;
  return outcome;
}

}  // namespace sluice::solid
