#include <gmock/gmock.h>

#include "core/error.hpp"
#include "grid/grids.hpp"
#include "grid/halo.hpp"
#include "grid/list_sum.hpp"
#include "grid/reals.hpp"
#include "grid/sums.hpp"
#include "support.hpp"

namespace sluice::grid::test {

void count_visits(const Grid& grid, DualArray<double>& visits) {
  double* count = visits.write(MemorySpace::Device);
  const Indexing index = grid.indexing();
  for_each_cell("test::all", grid, KOKKOS_LAMBDA(int i, Cell cell) { count[i] += i == index(cell) ? 1 : 1000; });
  for_each_cell("test::red", grid, Colour::Red, KOKKOS_LAMBDA(int i, Cell) { count[i] += 10; });
  for_each_cell("test::black", grid, Colour::Black, KOKKOS_LAMBDA(int i, Cell) { count[i] += 100; });
}

Total total_of(const Grid& grid, const DualArray<double>& values) {
  DeviceValue<Total> total("test::total");
  const double* value = values.read(MemorySpace::Device);
  add_up("test::sum", grid, total, KOKKOS_LAMBDA(int i) { return value[i]; });
  return total.get();
}

double sum_of(const std::vector<double>& terms, bool is_divided) {
  DualArray<double> list("test::list");
  list.assign(terms);
  const double* term = list.read(MemorySpace::Device);
  return add_up_list("test::list", list.indices().end, KOKKOS_LAMBDA(int k) { return term[k]; }, is_divided);
}

namespace {

const Shape shapes[]{{.cells = {7, 5, 4}},
                     {.cells = {7, 5, 4}, .is_periodic = {true, false, true}},
                     {.cells = {9, 1, 6}, .is_periodic = {true, true, true}},
                     {.cells = {1, 2, 1}, .is_periodic = {false, true, false}}};

TEST(Grid, IsDividedUnderALauncher) { EXPECT_EQ(Grid(shapes[0], 1).is_divided(), mpi::is_launched()); }

TEST(Grid, BisectionGivesEvenShares) {
  for (const int count : {1, 2, 3, 7, 16}) {
    for (const Block& share : bisect({{}, {200, 60, 70}}, count))
      EXPECT_NEAR(static_cast<double>(share.count()) * count, 200 * 60 * 70, 0.05 * 200 * 60 * 70);
  }
}

TEST(Grid, WrongSharesAndTooManyCellsAreRefused) {
  EXPECT_THROW(Grid(shapes[0], {{{}, {7, 5, 3}}}, 1), std::logic_error);
  EXPECT_THROW(Grid(shapes[0], {{{1, 0, 0}, {8, 5, 4}}}, 1), std::logic_error);
  EXPECT_THAT(sluice::test::message_of<InputError>([] { Grid({.cells = {1'000'000'000, 1'000'000'000, 900}}, 1); }),
              testing::HasSubstr("larger cells or more ranks"));
}

TEST(Grid, ALoopVisitsEachCellOfTheShareOnceAndNoneOfTheHalo) {
  for (const Shape& shape : shapes) {
    const Grid grid(shape, 1);
    DualArray<double> visits = grid.make_array("test::visits");
    count_visits(grid, visits);
    visit_cells(grid.with_halo(grid.own()), [&](const Cell& cell) {
      const bool is_own = !overlap(grid.own(), {cell, cell + Cell{1, 1, 1}}).empty();
      EXPECT_EQ(at(grid, visits, cell), !is_own ? 0 : (cell.x + cell.y + cell.z) % 2 == 0 ? 11 : 101);
    });
  }
}

TEST(Grid, AHaloHoldsItsNeighboursAndPeriodicImagesAndIsZeroOutside) {
  for (const Shape& shape : shapes) {
    for (const int layers : {1, 3}) {
      const Grid grid(shape, layers);
      DualArray<double> values = array_of(grid, number_of);
      Halo(grid).fill(values);
      visit_cells(grid.with_halo(grid.own()), [&](const Cell& cell) {
        Cell source = cell;
        bool is_outside = false;
        for (int axis = 0; axis < 3; ++axis) {
          source[axis] = (cell[axis] + layers * shape.cells[axis]) % shape.cells[axis];
          is_outside = is_outside || (source[axis] != cell[axis] && !shape.is_periodic[axis]);
        }
        EXPECT_EQ(at(grid, values, cell), is_outside ? 0 : number_of(source));
      });
    }
  }
}

TEST(Grid, FloatsAndDoublesShareAHalo) {
  const Grid grid(shapes[1], 1);
  DualArray<double> doubles = array_of(grid, noise);
  DualBuffer floats = grid.make_array("test::floats", sizeof(float));
  const Reals values(floats, MemorySpace::Host);
  visit_cells(grid.own(), [&](const Cell& cell) { values.set(grid.indexing()(cell), noise(cell)); });
  Halo(grid).fill({&floats, &doubles});
  const ConstReals filled(floats, MemorySpace::Host);
  visit_cells(grid.with_halo(grid.own()), [&](const Cell& cell) {
    EXPECT_EQ(filled[grid.indexing()(cell)], static_cast<float>(at(grid, doubles, cell)));
  });
}

TEST(Grid, AListHasTheSameSumHoweverItIsShared) {
  std::vector<double> all{1e12, -1e12}, own;
  for (int k = 0; k < 1000; ++k) all.push_back(1 + 1e-3 * k);
  for (int k = static_cast<int>(all.size()) - 1 - mpi::rank(); k >= 0; k -= mpi::size()) own.push_back(all[k]);
  EXPECT_EQ(sum_of(own, true), sum_of(all, false));
  EXPECT_NEAR(sum_of(own, true), 1499.5, 1e-4);
  EXPECT_EQ(sum_of({}, true), 0);
  EXPECT_EQ(sum_of({1, NAN}, true), HUGE_VAL);
}

TEST(Grid, ASumKeepsSmallTermsBesideLargeOnesThatCancel) {
  const Grid grid({.cells = {40, 30, 20}}, 1);
  for (const double scale : {1e-200, 1.0, 1e200}) {
    const auto term = [&](const Cell& c) { return scale * (c.x == 3 ? 1e17 : c.x == 36 ? -1e17 : 1); };
    const Total total = total_of(grid, array_of(grid, term));
    EXPECT_NEAR(total.sum() / scale, 38 * 30 * 20, 1e-9 * 38 * 30 * 20);
    EXPECT_EQ(total.largest, scale * 1e17);
  }
}

TEST(Grid, ASumHasTheSameBitsInAnyOrder) {
  const auto term = [](const Cell& cell) { return noise(cell) * std::exp(30 * noise({cell.y, cell.z, cell.x})); };
  const Grid grid({.cells = {40, 30, 20}}, 1), turned = undivided({.cells = {20, 40, 30}});
  EXPECT_EQ(total_of(grid, array_of(grid, term)).sum(),
            total_of(turned, array_of(turned, [&](const Cell& c) { return term({c.y, 29 - c.z, c.x}); })).sum());
}

TEST(Grid, ATermThatIsNotFiniteShowsOnAllRanks) {
  const Grid grid(shapes[0], 1);
  const Total total = total_of(grid, array_of(grid, [](const Cell& c) { return c == Cell{1, 1, 1} ? NAN : 1.0; }));
  EXPECT_EQ(total.largest, HUGE_VAL);
  EXPECT_TRUE(std::isnan(total.sum()));
}

}  // namespace
}  // namespace sluice::grid::test
