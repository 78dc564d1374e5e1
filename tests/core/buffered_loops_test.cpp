#include "core/buffering/buffered_loops.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/error.hpp"
#include "support.hpp"

namespace sluice {
namespace buffered_test {

constexpr Window window{2, 5};

struct Arrays {
  DualArray<double> line, vectors, result;
  DualArray<std::int64_t> counts;

  Arrays(int size, unsigned seed)
      : line("test::line", size),
        vectors("test::vectors", size, 3),
        result("test::result", size),
        counts("test::counts", size) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> number(-1, 1);
    for (DualArray<double>* array : {&line, &vectors, &result})
      std::generate_n(array->write(), array->size() * array->width(), [&] { return number(random); });
    std::generate_n(counts.write(), size, [&] { return random() % 1000; });
  }

  std::vector<double> all_values() const {
    std::vector<double> values(counts.read(), counts.read() + counts.size());
    for (const DualArray<double>* array : {&line, &vectors, &result})
      values.insert(values.end(), array->read(), array->read() + array->size() * array->width());
    return values;
  }
};

struct Stencil {
  template <class Line, class Vectors, class Result, class Counts>
  KOKKOS_INLINE_FUNCTION void operator()(int i, const Line& line, const Vectors& vectors, const Result& result,
                                         const Counts& counts) const {
    const int last = static_cast<int>(line.size()) - 1;
    const double slope = line(at_most(i + window.after, last)) - line(at_least(i - window.before, 0));
    store(vectors, i, slope * load(vectors, i));
    result(i) = slope / (2 + line(i));
    counts(i) += i;
  }
};

template <MemorySpace work>
void run_plainly(Arrays& arrays, IndexRange range) {
  const auto line = read<work>(arrays.line);
  const View<double* [3], work> vectors(arrays.vectors.write(work), arrays.vectors.size());
  const auto result = write<work>(arrays.result);
  const auto counts = write<work>(arrays.counts);
  Kokkos::parallel_for(
      "test::plain", detail::policy_on<work>(range),
      KOKKOS_LAMBDA(int i) { Stencil{}(i, line, vectors, result, counts); });
}

template <MemorySpace work>
void run_buffered(Arrays& arrays, IndexRange range, const Buffering& buffering) {
  buffered_parallel_for<work>("test::buffered", buffering, range, Stencil{}, reads(arrays.line, window),
                              updates<3>(arrays.vectors), writes(arrays.result), updates(arrays.counts));
}

/// Only sums and differences, so that no compiler can fuse them differently in packs and scalars.
struct PackedStencil {
  KOKKOS_INLINE_FUNCTION void operator()(const Lanes<double>& lanes, const View<const double*>& line,
                                         const View<double* [3]>& vectors, const View<double*>& result) const {
    const Pack<double> slope = lanes.shifted(1).load(line) - lanes.shifted(-1).load(line);
    lanes.store(vectors, lanes.load_vectors(vectors) + Vec3<Pack<double>>{slope, -slope, slope});
    lanes.store(result, slope);
  }
};

struct AddCounts {
  KOKKOS_INLINE_FUNCTION void operator()(int i, std::int64_t& sum, const View<const std::int64_t*>& counts) const {
    sum += i * counts(i);
  }
};

struct RaiseToItem {
  KOKKOS_INLINE_FUNCTION void operator()(int i, double& largest, const View<const double*>& line) const {
    largest = at_least(largest, line(i));
  }
};

}  // namespace buffered_test

namespace {

using namespace buffered_test;

struct Draw {
  int size;
  IndexRange range;
  Buffering buffering;
};

/// Budgets run from the least that works to more than the arrays.
Draw draw(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random); };
  Draw result{between(0, seed % 4 == 0 ? 12 : 3000), {}, {}};
  result.range.begin = seed % 3 == 0 ? 0 : between(0, result.size);
  result.range.end = seed % 5 == 0 ? result.size : between(result.range.begin, result.size);
  result.buffering.buffers = between(1, 5);
  const int items = 8 + between(0, seed % 7 == 0 ? 4000 : 200);
  if (seed % 2 == 0) {
    result.buffering.most_items = std::size_t{1} * result.buffering.buffers * items;
  } else {
    result.buffering.most_bytes = std::size_t{48} * result.buffering.buffers * items + between(0, 47);
  }
  return result;
}

constexpr unsigned draws = 120;

class BufferedLoops : public testing::Test {
  test::CheckingMemory checking_;
};

template <MemorySpace work>
void expect_the_bits_of_the_plain_loop(MemorySpace data) {
  for (unsigned seed = 0; seed < draws; ++seed) {
    auto [size, range, buffering] = draw(seed);
    buffering.data = data;
    Arrays plain(size, seed), buffered(size, seed);
    run_plainly<work>(plain, range);
    run_buffered<work>(buffered, range, buffering);
    ASSERT_EQ(buffered.all_values(), plain.all_values()) << "seed " << seed;
  }
}

TEST_F(BufferedLoops, GiveTheBitsOfThePlainLoopOnTheDevice) {
  expect_the_bits_of_the_plain_loop<MemorySpace::Device>(MemorySpace::Host);
}

TEST_F(BufferedLoops, GiveTheBitsOfThePlainLoopOnTheHost) {
  expect_the_bits_of_the_plain_loop<MemorySpace::Host>(MemorySpace::Device);
}

TEST_F(BufferedLoops, TouchOnlyTheirRangeWithPartlyFilledPacks) {
  for (unsigned seed = 0; seed < draws; ++seed) {
    auto [size, range, buffering] = draw(seed);
    range = {std::max(range.begin, 1), std::min(range.end, size - 1)};
    Arrays plain(size, seed), packed(size, seed);
    for (int i = range.begin; i < range.end; ++i) {
      const double slope = plain.result.write()[i] = plain.line.read()[i + 1] - plain.line.read()[i - 1];
      store(plain.vectors.write(), i, load(plain.vectors.read(), i) + Vec3d{slope, -slope, slope});
    }
    buffered_simd_for<double>("test::packed", buffering, range, PackedStencil{}, reads(packed.line, {1, 1}),
                              updates<3>(packed.vectors), writes(packed.result));
    ASSERT_EQ(packed.all_values(), plain.all_values()) << "seed " << seed;
  }
}

TEST_F(BufferedLoops, ReduceOverAllChunks) {
  for (unsigned seed = 0; seed < draws; ++seed) {
    const auto [size, range, buffering] = draw(seed);
    const Arrays arrays(size, seed);
    std::int64_t sum = 0;
    double largest = std::numeric_limits<double>::lowest();
    for (int i = range.begin; i < range.end; ++i) {
      sum += i * arrays.counts.read()[i];
      largest = std::max(largest, arrays.line.read()[i]);
    }
    using Sum = Kokkos::Sum<std::int64_t, Kokkos::HostSpace>;
    using Max = Kokkos::Max<double, Kokkos::HostSpace>;
    ASSERT_EQ(buffered_parallel_reduce<Sum>("test::sum", buffering, range, AddCounts{}, reads(arrays.counts)), sum);
    if (range.empty()) continue;
    ASSERT_EQ(buffered_parallel_reduce<Max>("test::max", buffering, range, RaiseToItem{}, reads(arrays.line)), largest);
  }
}

TEST_F(BufferedLoops, MoveOnlyWhatIsNeededAndStayWithinTheirBudget) {
  Arrays arrays(1000, 1);
  MemoryLedger& ledger = memory_ledger();
  const std::size_t moved = ledger.transfer_bytes, held = ledger.peak_device_bytes = ledger.device_bytes;
  constexpr std::size_t budget = 2 * (100 * 48 + 7 * 8);
  run_buffered<MemorySpace::Device>(arrays, {100, 600}, {.most_bytes = budget, .buffers = 2});
  EXPECT_EQ(ledger.transfer_bytes - moved, 500 * (8 + 2 * 24 + 8 + 2 * 8) + 5 * 7 * 8);
  EXPECT_EQ(ledger.peak_device_bytes - held, budget);
  EXPECT_FALSE(arrays.line.is_allocated(MemorySpace::Device));
}

TEST_F(BufferedLoops, ArePlainWhereDataAndWorkShareASpace) {
  Arrays plain(1000, 1), buffered(1000, 1);
  const Buffering none{.data = MemorySpace::Device, .most_bytes = 0};
  run_buffered<MemorySpace::Device>(buffered, {0, 500}, none);
  const std::size_t moved = memory_ledger().transfer_bytes;
  run_buffered<MemorySpace::Device>(buffered, {500, 1000}, none);
  EXPECT_EQ(memory_ledger().transfer_bytes, moved);
  run_plainly<MemorySpace::Device>(plain, {0, 1000});
  EXPECT_EQ(buffered.all_values(), plain.all_values());
}

TEST_F(BufferedLoops, NameTheLeastBudget) {
  Arrays arrays(50, 1);
  const auto run = [&](const Buffering& buffering) { run_buffered<MemorySpace::Device>(arrays, {0, 50}, buffering); };
  using testing::HasSubstr;
  EXPECT_THAT([&] { run({.most_bytes = 311}); }, testing::ThrowsMessage<RunError>(HasSubstr("at least 312 bytes")));
  EXPECT_THAT([&] { run({.most_items = 23}); }, testing::ThrowsMessage<RunError>(HasSubstr("at least 24 items")));
  EXPECT_NO_THROW(run({.most_items = 24, .most_bytes = 312}));
}

TEST_F(BufferedLoops, RefuseWhatWouldRaceOrReadOutside) {
  Arrays arrays(50, 1);
  EXPECT_THROW(run_buffered<MemorySpace::Device>(arrays, {0, 51}, {}), std::invalid_argument);
  EXPECT_THROW(reads(arrays.vectors), std::invalid_argument);
  EXPECT_THROW(buffered_simd_for<double>("test::alias", {}, {1, 49}, PackedStencil{}, reads(arrays.line, {1, 1}),
                                         updates<3>(arrays.vectors), writes(arrays.line)),
               std::invalid_argument);
}

}  // namespace
}  // namespace sluice
