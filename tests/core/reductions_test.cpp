#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "core/exact_sum_kernels.hpp"
#include "core/memory/array_operations.hpp"
#include "core/memory/maxima_kernels.hpp"
#include "core/memory/views.hpp"

namespace sluice {
namespace {

/// The largest value of each class modulo 3, of which the last has no entry.
void raise_by_class(Maxima<4, int>& maxima, const DualArray<int>& values) {
  const auto value = read(values);
  maxima.raise(
      "test::maxima", values.indices(),
      KOKKOS_LAMBDA(int i, int* largest) { largest[i % 3] = at_least(largest[i % 3], value(i)); });
}

void add_on_device(DualArray<ExactSum>& sum, int count) {
  const auto shared = write(sum);
  for_each(
      "test::exact_sum", {0, count}, KOKKOS_LAMBDA(int i) {
        ExactSum own;
        own.add(i % 2 == 0 ? 0.25 : -1.0);
        add_atomically(shared(0), own);
      });
}

std::vector<int> random_numbers(int count) {
  std::mt19937 random(count);
  std::vector<int> numbers(count);
  for (int& number : numbers) number = std::uniform_int_distribution(-1000, 1000)(random);
  return numbers;
}

TEST(Reductions, AScanOnTheDeviceIsThatOfTheStandardLibraryAtAnyLength) {
  for (const int count : {1, 1000, 1 << 19, (1 << 19) + 1, 700'033}) {
    std::vector<int> expected = random_numbers(count);
    DualArray<int> array("test::counts");
    array.assign(expected);
    array.write(MemorySpace::Device);
    exclusive_scan(array);
    std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0);
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), array.read())) << count;
  }
}

TEST(Reductions, MaximaStartAnewOnceTheyAreTaken) {
  Maxima<4, int> maxima("test::maxima");
  for (const int count : {300'001, 77, 3}) {
    const std::vector<int> numbers = random_numbers(count);
    DualArray<int> array("test::values");
    array.assign(numbers);
    raise_by_class(maxima, array);
    std::vector<int> expected(4, INT_MIN);
    for (int i = 0; i < count; ++i) expected[i % 3] = std::max(expected[i % 3], numbers[i]);
    const auto found = maxima.take();
    EXPECT_EQ(std::vector<int>(found.largest, found.largest + 4), expected) << count;
  }
}

TEST(Reductions, ThreadsAddNegativeAndPositiveTermsToOneExactSum) {
  DualArray<ExactSum> sum("test::sum", 1);
  add_on_device(sum, 100'000);
  EXPECT_EQ(sum.read()->value(), 50'000 * (0.25 - 1));
}

}  // namespace
}  // namespace sluice
