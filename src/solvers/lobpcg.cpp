#include "solvers/lobpcg.hpp"

#include "core/loops.hpp"
#include "core/memory/upload.hpp"
#include "core/random.hpp"
#include "core/timers.hpp"
#include "solvers/dense_algebra.hpp"

namespace sluice::solvers {
namespace detail {

constexpr MemorySpace device = MemorySpace::Device;
/// Vectors are worked on in tiles of so many, which stay in registers.
constexpr int tile = 4;

/// Vectors side by side, with a row for each own unknown.
class Columns {
 public:
  Columns(int rows, int width) : values_("solvers::lobpcg::columns", rows, width), rows_(rows), width_(width) {}

  void set(int column, const Vector<3>& vector) {
    const auto* from = reinterpret_cast<const double*>(vector.read(device));
    double* to = values_.write(device) + column;
    const long width = width_;
    for_each("solvers::lobpcg::set", {0, rows_}, KOKKOS_LAMBDA(int row) { to[row * width] = from[row]; });
  }

  /// vector = kept * vector + factor * column
  void get(int column, double kept, double factor, Vector<3>& vector) const {
    const double* from = values_.read(device) + column;
    auto* to = reinterpret_cast<double*>(vector.write(device));
    const long width = width_;
    for_each(
        "solvers::lobpcg::get", {0, rows_},
        KOKKOS_LAMBDA(int row) { to[row] = (kept != 0 ? kept * to[row] : 0) + factor * from[row * width]; });
  }

  /// Collective. The lower triangle of the inner products of the first so many with those of others, by rows.
  std::vector<double> inner_products(const Columns& other, int count) const {
    // The parts have a fixed size, so the threads change no bit.
    constexpr int rows_of_part = 512;
    const int tiles = (count + tile - 1) / tile, parts = std::max((rows_ + rows_of_part - 1) / rows_of_part, 1),
              rows = rows_;
    const long width = width_, size = width * width;
    DualArray<double> of_parts("solvers::lobpcg::products", parts, static_cast<int>(size));
    const double *a = values_.read(device), *b = other.values_.read(device);
    double* partial = of_parts.write(device);
    for_each(
        "solvers::lobpcg::products", {0, parts * tiles * tiles}, KOKKOS_LAMBDA(int k) {
          const int j = k % tiles * tile, i = k / tiles % tiles * tile, part = k / tiles / tiles;
          if (j > i) return;
          double sums[tile][tile]{};
          for (int row = part * rows_of_part; row < rows && row < (part + 1) * rows_of_part; ++row) {
            SLUICE_UNROLL
            for (int l = 0; l < tile * tile; ++l)
              sums[l / tile][l % tile] += a[row * width + i + l / tile] * b[row * width + j + l % tile];
          }
          for (int l = 0; l < tile * tile; ++l)
            partial[part * size + (i + l / tile) * width + j + l % tile] = sums[l / tile][l % tile];
        });
    for_each(
        "solvers::lobpcg::sum", {0, static_cast<int>(size)}, KOKKOS_LAMBDA(int k) {
          for (int part = 1; part < parts; ++part) partial[k] += partial[part * size + k];
        });
    std::vector<double> sums(size);
    of_parts.copy_to_host({0, 1}, sums.data());
    mpi::combine(std::span(sums), mpi::Combine::Sum);
    return sums;
  }

  /// The columns are three blocks: the vectors, their last steps, and so many corrections. The second becomes the
  /// combination of itself and the third, and the first that of all.
  void advance(const DualArray<double>& factors, int block, int corrections, Columns& scratch) {
    const double *from = values_.read(device), *factor = factors.read(device);
    double* to = scratch.values_.write(device);
    const long width = width_;
    const int tiles = block / tile;
    for_each(
        "solvers::lobpcg::advance", {0, rows_ * tiles}, KOKKOS_LAMBDA(int k) {
          const long row = k / tiles * width;
          const int first = k % tiles * tile;
          double steps[tile]{}, kept[tile]{};
          for (int i = block; i < 2 * block + corrections; ++i) {
            SLUICE_UNROLL
            for (int j = 0; j < tile; ++j) steps[j] += from[row + i] * factor[i * block + first + j];
          }
          for (int i = 0; i < block; ++i) {
            SLUICE_UNROLL
            for (int j = 0; j < tile; ++j) kept[j] += from[row + i] * factor[i * block + first + j];
          }
          for (int j = 0; j < tile; ++j) {
            to[row + first + j] = kept[j] + steps[j];
            to[row + block + first + j] = steps[j];
          }
        });
    std::swap(values_, scratch.values_);
  }

 private:
  DualArray<double> values_;
  int rows_, width_;
};

void fill_at_random(Vector<3>& vector, std::uint64_t seed) {
  auto* values = reinterpret_cast<double*>(vector.write(device));
  for_each(
      "solvers::lobpcg::start", {0, 3 * vector.indices().end},
      KOKKOS_LAMBDA(int k) { values[k] = static_cast<double>(mix(mix(0, seed), k) >> 11) / (1ULL << 52) - 1; });
}

}  // namespace detail

Eigenpairs find_lowest_eigenpairs(const Eigenproblem& problem, int count) {
  using detail::tile;
  constexpr int most_iterations = 1000;
  // Of the residual in the norm of the preconditioner, squared, which is about the relative error of a value.
  constexpr double tolerance = 1e-8, of_stalled_value = 1e-9, with_stalled_value = 1e-3;
  const NodeHalo& halo = problem.a.halo();
  // A few more keep the last that is wanted apart from those beyond the block.
  const int block = (count + std::max(count / 5, 2) + tile - 1) / tile * tile, width = 3 * block,
            rows = 3 * halo.own_count();
  detail::Columns basis(rows, width), times_a(rows, width), times_b(rows, width), scratch(rows, width);
  Vector<3> residual = problem.a.new_vector(), correction = problem.a.new_vector(), product = problem.a.new_vector();
  DualArray<double> factors("solvers::lobpcg::factors");

  Eigenpairs result;
  std::vector<double> values, last_values;
  std::vector<bool> is_settled(block);
  for (; result.iterations < most_iterations; ++result.iterations) {
    int corrections = 0;
    for (int k = 0; k < (result.iterations == 0 ? block : std::ssize(values)); ++k) {
      if (is_settled[k]) continue;
      if (result.iterations == 0) {
        detail::fill_at_random(correction, mix(k, mpi::rank()));
        problem.apply_b(correction, residual);
      } else {
        times_a.get(k, 0, 1, residual);
        times_b.get(k, 1, -values[k], residual);
      }
      problem.precondition(residual, correction);
      if (result.iterations > 0) {
        // A tangent that is not quite symmetric leaves a residual, and then the value itself must tell.
        const bool has_stalled = k < std::ssize(last_values) &&
                                 std::abs(last_values[k] - values[k]) < of_stalled_value * std::abs(values[k]);
        const double error = std::abs(dot(halo, residual, correction) / values[k]);
        is_settled[k] = error < (has_stalled ? with_stalled_value : tolerance);
        if (is_settled[k]) continue;
      }
      const int column = 2 * block + corrections++;
      problem.a.apply(correction, product);
      basis.set(column, correction);
      times_a.set(column, product);
      problem.apply_b(correction, product);
      times_b.set(column, product);
    }
    const auto wanted = std::span(values).first(std::min<std::size_t>(count, values.size()));
    result.has_converged = result.iterations > 0 &&
                           std::all_of(is_settled.begin(), is_settled.begin() + std::ssize(wanted), std::identity());
    if (result.has_converged) break;

    const TimedRegion timer("solvers::lobpcg");
    const int used = 2 * block + corrections;
    auto [lowest, combinations] =
        lowest_eigenpairs(basis.inner_products(times_a, used), basis.inner_products(times_b, used), width, used, block);
    last_values = std::exchange(values, lowest);
    // A lower mode that turns up late takes the place of one that had settled.
    for (std::size_t k = 0; k < std::min(values.size(), last_values.size()); ++k)
      is_settled[k] = is_settled[k] && std::abs(values[k] - last_values[k]) < 1e3 * tolerance * std::abs(values[k]);
    upload(factors, combinations);
    for (detail::Columns* columns : {&basis, &times_a, &times_b})
      columns->advance(factors, block, corrections, scratch);
  }
  for (int k = 0; k < std::min<long>(count, std::ssize(values)); ++k) {
    result.values.push_back(values[k]);
    basis.get(k, 0, 1, result.vectors.emplace_back(problem.a.new_vector()));
  }
  return result;
}

}  // namespace sluice::solvers
