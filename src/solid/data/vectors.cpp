#include "solid/data/vectors.hpp"

#include "core/loops.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/views.hpp"
#include "core/parallel/mpi.hpp"
#include "core/parallel/reproducible_sums.hpp"
#include "core/simd/pack.hpp"

namespace sluice::solid {
namespace detail {

template <int count>
struct Sum {
  double factors[count];
  const double* sources[count];
  double* target;

  SLUICE_INLINE void operator()(int k) const {
    double sum = factors[0] * sources[0][k];
    SLUICE_UNROLL
    for (int term = 1; term < count; ++term) sum += factors[term] * sources[term][k];
    target[k] = sum;
  }
};

template <int count>
void launch_sum(Vectors& target, const std::vector<const Term*>& terms) {
  if constexpr (count < 5) {
    if (terms.size() > count) return launch_sum<count + 1>(target, terms);
  }
  Sum<count> sum{};
  for (int k = 0; k < count; ++k) {
    sum.factors[k] = terms[k]->factor;
    sum.sources[k] = reinterpret_cast<const double*>(terms[k]->vectors.read(MemorySpace::Device));
  }
  sum.target = reinterpret_cast<double*>(target.write(MemorySpace::Device));
  for_each("solid::vectors::sum", {0, 3 * target.indices().end}, sum);
}

}  // namespace detail

void set_sum(Vectors& target, std::initializer_list<Term> terms) {
  std::vector<const Term*> counting;
  for (const Term& term : terms) {
    if (term.factor != 0) counting.push_back(&term);
  }
  if (counting.empty()) return clear_on_device(target);
  detail::launch_sum<1>(target, counting);
}

void divide(Vectors& vectors, const DualArray<double>& factors) {
  const auto vector = write(vectors);
  const auto factor = read(factors);
  for_each(
      "solid::vectors::divide", factors.indices(), KOKKOS_LAMBDA(int k) { vector(k) = 1 / factor(k) * vector(k); });
}

Vec3d total_of(const Vectors& vectors, int count) {
  const auto vector = read(vectors);
  const std::array<double, 3> sums = reproducible_sums<3>(
      "solid::vectors::total", {0, count}, KOKKOS_LAMBDA(int k, double* terms) {
        for (int axis = 0; axis < 3; ++axis) terms[axis] = vector(k)[axis];
      });
  return load(sums.data(), 0);
}

Vec3d moment_of(const Vectors& vectors, const Vectors& positions, int count) {
  const auto vector = read(vectors), position = read(positions);
  const std::array<double, 3> sums = reproducible_sums<3>(
      "solid::vectors::moment", {0, count}, KOKKOS_LAMBDA(int k, double* terms) {
        const Vec3d moment = cross(position(k), vector(k));
        for (int axis = 0; axis < 3; ++axis) terms[axis] = moment[axis];
      });
  return load(sums.data(), 0);
}

double inner_product(const Vectors& a, const Vectors& b, int count) {
  const auto first = read(a), second = read(b);
  return reproducible_sums<1>(
      "solid::vectors::product", {0, count},
      KOKKOS_LAMBDA(int k, double* term) { *term = dot(first(k), second(k)); })[0];
}

double norm_of(const Vectors& vectors, int count, NormKind kind) {
  if (kind == NormKind::Euclidean) return std::sqrt(inner_product(vectors, vectors, count));
  const auto* values = reinterpret_cast<const double*>(vectors.read(MemorySpace::Device));
  const double sum = mpi::combined(sum_up<1>(
                                       "solid::vectors::norm", {0, 3 * count},
                                       KOKKOS_LAMBDA(int k, double* own) { *own += std::abs(values[k]); })[0],
                                   mpi::Combine::Sum);
  if (kind == NormKind::Sum || !std::isfinite(sum)) return sum;
  const auto body = KOKKOS_LAMBDA(int k, double* largest) { *largest = at_least(*largest, std::abs(values[k])); };
  return mpi::combined(find_largest<1, double>("solid::vectors::norm", {0, 3 * count}, body)[0], mpi::Combine::Max);
}

Summary summarise(const DualBuffer& values, int component, const DualArray<int>& nodes, double centre) {
  const double* value = static_cast<const double*>(values.read_bytes(MemorySpace::Device)) + component;
  const std::size_t width = values.item_bytes() / sizeof(double);
  const auto node = read(nodes);
  const auto sums = reproducible_sums<2>(
      "solid::vectors::total", nodes.indices(), KOKKOS_LAMBDA(int k, double* terms) {
        terms[0] = value[width * node(k)];
        terms[1] = (terms[0] - centre) * (terms[0] - centre);
      });
  std::array<double, 2> extremes = find_largest<2, double>(
      "solid::vectors::extremes", nodes.indices(), KOKKOS_LAMBDA(int k, double* largest) {
        largest[0] = at_least(largest[0], -value[width * node(k)]);
        largest[1] = at_least(largest[1], value[width * node(k)]);
      });
  mpi::combine(std::span<double>(extremes), mpi::Combine::Max);
  return {sums[0], -extremes[0], extremes[1], sums[1]};
}

}  // namespace sluice::solid
