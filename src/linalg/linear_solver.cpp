#include "linalg/linear_solver.hpp"

#include <unistd.h>

#include <Teuchos_DefaultMpiComm.hpp>
#include <Teuchos_DefaultSerialComm.hpp>
#include <Teuchos_XMLParameterListHelpers.hpp>

#include "linalg/methods.hpp"

namespace sluice::linalg {
namespace {

bool has_mpi() {
  int is_initialised = 0;
  MPI_Initialized(&is_initialised);
  return is_initialised != 0;
}

/// With these variables MPI would try to join the job that the process runs in.
void hide_job_from_mpi() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& entry : entries) {
    for (const char* start : {"SLURM_", "PMI", "OMPI_", "PALS_", "ALPS_"}) {
      if (entry.rfind(start, 0) == 0) unsetenv(entry.substr(0, entry.find('=')).c_str());
    }
  }
}

/// MueLu crashes without MPI. A process that no launcher started gets it only for that, since it is slow to start.
void start_mpi() {
  hide_job_from_mpi();
  // Alone, Open MPI needs neither its daemon nor a search for networks.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "self", 0);
  MPI_Init(nullptr, nullptr);
  std::atexit([] { MPI_Finalize(); });
}

RCP<const Teuchos::Comm<int>> communicator() {
  if (has_mpi()) return Teuchos::rcp(new Teuchos::MpiComm<int>(MPI_COMM_WORLD));
  return Teuchos::rcp(new Teuchos::SerialComm<int>());
}

bool is_direct(Method method, std::size_t size) {
  return method == Method::Direct || (method == Method::Automatic && size <= most_unknowns_of_direct_solve);
}

RCP<Matrix> make_matrix(const Pattern& pattern) {
  const auto ranks = communicator();
  const auto unknown = Teuchos::OrdinalTraits<Tpetra::global_size_t>::invalid();
  const std::size_t row_count = 3L * pattern.own_node_count;
  std::vector<Map::global_ordinal_type> columns;
  for (const long long node : pattern.global_numbers)
    columns.insert(columns.end(), {3 * node, 3 * node + 1, 3 * node + 2});
  const RCP<const Map> row_map(new Map(unknown, row_count, 0, ranks));
  const RCP<const Map> column_map(new Map(unknown, columns.data(), static_cast<int>(columns.size()), 0, ranks));

  const Teuchos::ArrayRCP<std::size_t> starts(static_cast<long>(row_count) + 1, 0);
  const Teuchos::ArrayRCP<int> indices(9L * pattern.starts[pattern.own_node_count]);
  long next = 0;
  for (long row = 0; row < static_cast<long>(row_count); ++row) {
    for (int k = 3 * pattern.starts[row / 3]; k < 3 * pattern.starts[row / 3 + 1]; ++k)
      indices[next++] = 3 * pattern.neighbours[k / 3] + k % 3;
    starts[row + 1] = next;
  }
  const auto graph = Teuchos::rcp(new Tpetra::CrsGraph<>(row_map, column_map, starts, indices));
  if (!graph->isFillComplete()) graph->fillComplete(row_map, row_map);
  return Teuchos::rcp(new Matrix(graph));
}

RCP<Vectors> make_rigid_modes(const Pattern& pattern, const RCP<const Map>& map) {
  const auto modes = Teuchos::rcp(new Vectors(map, 6));
  double sums[4] = {0, 0, 0, static_cast<double>(pattern.own_node_count)}, totals[4];
  for (long k = 0; k < 3L * pattern.own_node_count; ++k) sums[k % 3] += pattern.positions[k];
  Teuchos::reduceAll(*map->getComm(), Teuchos::REDUCE_SUM, 4, sums, totals);
  for (int axis = 0; axis < 3; ++axis) {
    const auto shift = modes->getDataNonConst(axis), turn = modes->getDataNonConst(3 + axis);
    const int first = (axis + 1) % 3, second = (axis + 2) % 3;
    for (long row = 0; row < 3L * pattern.own_node_count; row += 3) {
      shift[row + axis] = 1;
      turn[row + first] = totals[second] / totals[3] - pattern.positions[row + second];
      turn[row + second] = pattern.positions[row + first] - totals[first] / totals[3];
    }
  }
  return modes;
}

/// Collective. A power of two that brings the largest of the values near 1, and so changes no digit. Trilinos has
/// thresholds in absolute terms, which would make the outcome depend on the units.
double scale_for(const double* values, std::size_t count, const Teuchos::Comm<int>& ranks) {
  double own = 0, largest = 0;
  for (std::size_t k = 0; k < count; ++k) own = std::max(own, std::abs(values[k]));
  Teuchos::reduceAll(ranks, Teuchos::REDUCE_MAX, 1, &own, &largest);
  return std::isnormal(largest) ? std::ldexp(1.0, -std::ilogb(largest)) : 1;
}

/// Trilinos throws types that only this library can name.
template <class Action>
auto translating_errors(const Action& action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw std::runtime_error(std::string("the linear solver failed: ") + error.what());
  }
}

}  // namespace

struct LinearSolver::Inner {
  RCP<Matrix> matrix;
  std::size_t row_count = 0;
  double matrix_scale = 1;
  std::unique_ptr<Solving> method;
  bool is_direct = false, may_turn_direct = false, is_regular = false;

  /// Returns its norm.
  double find_residual(const Vectors& right_side, const Vectors& solution, Vectors& residual) const {
    residual.assign(right_side);
    matrix->apply(solution, residual, Teuchos::NO_TRANS, -1, 1);
    return residual.getVector(0)->norm2();
  }

  Outcome solve(const Vectors& right_side, Vectors& solution, double tolerance) const {
    const double size = right_side.getVector(0)->norm2();
    if (size == 0 || !is_regular) return {is_regular, 0, 0};
    Outcome outcome;
    Vectors residual(matrix->getRowMap(), 1);
    outcome.iterations = method->solve(right_side, solution, tolerance);
    if (is_direct) {  // one step of refinement
      Vectors correction(matrix->getRowMap(), 1);
      find_residual(right_side, solution, residual);
      method->solve(residual, correction, tolerance);
      solution.update(1, correction, 1);
    }
    outcome.relative_residual = find_residual(right_side, solution, residual) / size;
    outcome.is_solved = is_good_enough(outcome.relative_residual, tolerance);
    return outcome;
  }
};

bool has_trilinos() { return true; }

LinearSolver::LinearSolver(const Pattern& pattern, const Settings& settings) : inner_(std::make_unique<Inner>()) {
  translating_errors([&] {
    Inner& inner = *inner_;
    if (!has_mpi() && !is_direct(settings.method, 3L * pattern.own_node_count)) start_mpi();
    inner.matrix = make_matrix(pattern);
    inner.row_count = 3L * pattern.own_node_count;
    const std::size_t size = inner.matrix->getGlobalNumRows();
    inner.is_direct = is_direct(settings.method, size);
    inner.may_turn_direct = settings.method == Method::Automatic && size <= most_unknowns_if_iterations_fail;
    Teuchos::ParameterList tuning;
    if (!settings.parameter_file.empty()) tuning = *Teuchos::getParametersFromXmlFile(settings.parameter_file);
    for (const auto& entry : tuning) {
      if (entry.first != "Belos" && entry.first != "MueLu" && entry.first != "Ifpack2")
        throw std::runtime_error("'" + entry.first + "' in " + settings.parameter_file +
                                 " is none of Belos, MueLu and Ifpack2");
    }
    if (inner.is_direct) {
      inner.method = make_direct(inner.matrix);
    } else {
      const RCP<Vectors> modes =
          settings.method == Method::Incomplete ? Teuchos::null : make_rigid_modes(pattern, inner.matrix->getRowMap());
      inner.method = make_iterative(inner.matrix, modes, settings.is_symmetric, tuning);
    }
  });
}

LinearSolver::~LinearSolver() = default;

void LinearSolver::set_matrix(const double* values) {
  translating_errors([&] {
    Inner& inner = *inner_;
    if (inner.matrix->isFillComplete()) inner.matrix->resumeFill();
    {  // The graph's columns ascend as the pattern's do.
      const auto local = inner.matrix->getLocalMatrixHost();
      const auto stored = local.values;
      const double scale = inner.matrix_scale = scale_for(values, stored.size(), *inner.matrix->getComm());
      for (std::size_t row = 0; row < inner.row_count; ++row) {
        const double* blocks = values + local.graph.row_map(row - row % 3) + 3 * (row % 3);
        const std::size_t first = local.graph.row_map(row), length = local.graph.row_map(row + 1) - first;
        for (std::size_t k = 0; k < length; ++k) stored(first + k) = scale * blocks[9 * (k / 3) + k % 3];
      }
    }
    inner.matrix->fillComplete(inner.matrix->getRowMap(), inner.matrix->getRowMap());
    inner.is_regular = inner.method->prepare();
  });
}

Outcome LinearSolver::solve(const double* right_side, double* solution, double relative_tolerance) {
  return translating_errors([&] {
    Inner& inner = *inner_;
    const std::size_t count = inner.row_count;
    Vectors known(inner.matrix->getRowMap(), 1), unknown(inner.matrix->getRowMap(), 1);
    const double scale = scale_for(right_side, count, *inner.matrix->getComm());
    std::transform(right_side, right_side + count, known.getDataNonConst(0).getRawPtr(),
                   [scale](double value) { return scale * value; });
    Outcome outcome = inner.solve(known, unknown, relative_tolerance);
    if (!outcome.is_solved && !inner.is_direct && inner.may_turn_direct) {
      inner.is_direct = true;
      inner.method = make_direct(inner.matrix);
      inner.is_regular = inner.method->prepare();
      outcome = inner.solve(known, unknown, relative_tolerance);
    }
    const auto found = unknown.getData(0);
    std::transform(found.begin(), found.end(), solution,
                   [&](double value) { return value * inner.matrix_scale / scale; });
    return outcome;
  });
}

}  // namespace sluice::linalg
