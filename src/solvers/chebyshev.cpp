#include "solvers/chebyshev.hpp"

#include "core/loops.hpp"
#include "solvers/dense_algebra.hpp"

namespace sluice::solvers {
namespace detail {

template <int n>
void invert_each(Blocks<n, n>& blocks) {
  Dense<n, n>* block = blocks.write(MemorySpace::Device);
  for_each("solvers::smoother::invert", blocks.indices(), KOKKOS_LAMBDA(int k) { block[k] = inverse(block[k]); });
}

template <int n>
void multiply_each(const Blocks<n, n>& blocks, const Vector<n>& vector, Vector<n>& result) {
  const Dense<n, n>* block = blocks.read(MemorySpace::Device);
  const Dense<n, 1>* x = read_nodes<n>(vector);
  Dense<n, 1>* y = write_nodes<n>(result);
  for_each("solvers::smoother::scale", blocks.indices(), KOKKOS_LAMBDA(int k) { y[k] = block[k] * x[k]; });
}

/// By the method of Lanczos, in the inner product of D. It also serves an operator that is not positive.
template <int n>
double estimate_largest_eigenvalue(const Operator<n>& matrix, const Blocks<n, n>& inverse_diagonal, Vector<n>& scaled) {
  constexpr int steps = 10;
  const NodeHalo& halo = matrix.halo();
  Vector<n> last = matrix.new_vector(), now = matrix.new_vector(), next = matrix.new_vector();
  fill_with_noise(halo, scaled);
  matrix.apply(scaled, now);  // which leaves out what is fixed, and favours the large eigenvalues
  std::vector<double> diagonal, beside_it;
  for (int step = 0; step < steps; ++step) {
    multiply_each<n>(inverse_diagonal, now, scaled);
    const double length = std::sqrt(dot(halo, now, scaled));
    if (!(length > (step > 0 ? 1e-8 : 0))) break;
    if (step > 0) beside_it.push_back(length);
    update(halo, now, 0, 1 / length, now);
    update(halo, scaled, 0, 1 / length, scaled);
    matrix.apply(scaled, next);
    diagonal.push_back(dot(halo, next, scaled));
    update(halo, next, 1, -diagonal.back(), now);
    if (step > 0) update(halo, next, 1, -length, last);
    std::swap(last, now);
    std::swap(now, next);
  }
  return diagonal.empty() ? 1 : largest_eigenvalue(diagonal, beside_it);
}

/// Without a product, x starts at zero.
template <int n>
struct ChebyshevStep {
  const Dense<n, n>* inverse_diagonal;
  const Dense<n, 1>*right_side, *product;
  Dense<n, 1>*change, *x;
  double kept, factor;

  SLUICE_INLINE void operator()(int k) const {
    Dense<n, 1> residual = right_side[k], own;
    if (product != nullptr) residual.add(-1, product[k]);
    own.add(factor, inverse_diagonal[k] * residual);
    if (kept != 0) own.add(kept, change[k]);
    change[k] = own;
    if (product != nullptr) own.add(1, x[k]);
    x[k] = own;
  }
};

}  // namespace detail

template <int n>
Chebyshev<n>::Chebyshev(const Operator<n>& matrix) : matrix_(matrix), change_(matrix.new_vector()) {
  follow_operator();
}

template <int n>
void Chebyshev<n>::follow_operator() {
  inverse_diagonal_ = matrix_.diagonal();
  detail::invert_each(inverse_diagonal_);
  largest_eigenvalue_ = detail::estimate_largest_eigenvalue<n>(matrix_, inverse_diagonal_, change_);
}

template <int n>
void Chebyshev<n>::smooth(const Vector<n>& right_side, Vector<n>& x, bool starts_at_zero, Vector<n>& product) {
  // It damps from a little above the estimate down to where the coarse level takes over.
  constexpr int degree = 2;
  const double upper = 1.1 * largest_eigenvalue_, lower = upper / 10;
  const double centre = (upper + lower) / 2, radius = (upper - lower) / 2;
  double ratio = radius / centre;
  for (int step = 0; step < degree; ++step) {
    const bool is_zero = starts_at_zero && step == 0;
    if (!is_zero) matrix_.apply(x, product);
    const double last_ratio = ratio;
    if (step > 0) ratio = 1 / (2 * centre / radius - ratio);
    for_each(
        "solvers::smoother::step", inverse_diagonal_.indices(),
        detail::ChebyshevStep<n>{inverse_diagonal_.read(MemorySpace::Device), read_nodes<n>(right_side),
                                 is_zero ? nullptr : read_nodes<n>(product), write_nodes<n>(change_), write_nodes<n>(x),
                                 step > 0 ? ratio * last_ratio : 0, step > 0 ? 2 * ratio / radius : 1 / centre});
  }
}

template class Chebyshev<1>;
template class Chebyshev<3>;
template class Chebyshev<6>;

}  // namespace sluice::solvers
