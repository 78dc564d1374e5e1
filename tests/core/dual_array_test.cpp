#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "core/error.hpp"
#include "core/loops.hpp"
#include "core/memory/views.hpp"
#include "support.hpp"

namespace sluice {
namespace {

void add_index_on_device(DualArray<double>& array) {
  const auto values = write(array);
  for_each("test::add_index", {0, static_cast<int>(array.size())}, KOKKOS_LAMBDA(int i) { values(i) += i; });
}

TEST(DualArray, KernelsSeeWhatTheHostWroteAndTheHostWhatKernelsWrote) {
  DualArray<double> array = test::array_of<double>({10, 20, 30});
  add_index_on_device(array);
  array.write()[0] = 5;
  add_index_on_device(array);
  EXPECT_EQ(std::vector<double>(array.read(), array.read() + 3), (std::vector<double>{5, 22, 34}));
}

TEST(DualArray, BothSidesAreOneAllocationWithoutADevice) {
  const std::size_t before = memory_ledger().host_bytes + memory_ledger().device_bytes;
  const DualArray<double> array("test::array", 100);
  EXPECT_EQ(array.read(MemorySpace::Host) != array.read(MemorySpace::Device), test::has_two_sides());
  EXPECT_EQ(memory_ledger().host_bytes + memory_ledger().device_bytes - before, test::has_two_sides() ? 1600U : 800U);
}

TEST(DualArray, UnderCheckMemoryAPointerKeptPastAKernelReadsNaN) {
  const test::CheckingMemory checking;
  DualArray<double> array = test::array_of<double>({1, 2});
  const double* kept = array.read();
  add_index_on_device(array);
  EXPECT_TRUE(std::isnan(kept[1]));
  EXPECT_EQ(array.read()[1], 3);
}

TEST(DualArray, UnderCheckMemoryAnIncompleteOverwriteLeavesNaN) {
  const test::CheckingMemory checking;
  DualArray<double> array = test::array_of<double>({1, 2});
  array.overwrite()[0] = 3;
  EXPECT_TRUE(std::isnan(array.read()[1]));
}

TEST(DualArray, TheDeviceLimitNamesTheArrayThatPassesIt) {
  const test::CheckingMemory checking;
  const std::size_t limit = std::exchange(memory_ledger().device_limit, memory_ledger().device_bytes + 1000);
  const DualArray<double> array("test::too_large", 1000);
  const std::string message = test::message_of<RunError>([&] { array.read(MemorySpace::Device); });
  memory_ledger().device_limit = limit;
  EXPECT_NE(message.find("test::too_large needs 7.8 KiB"), std::string::npos) << message;
}

std::size_t bytes_between_spaces = 0;

void count_copy(Kokkos_Profiling_SpaceHandle to, const char* /*label*/, const void* /*target*/,
                Kokkos_Profiling_SpaceHandle from, const char* source_label, const void* /*source*/,
                std::uint64_t bytes) {
  if (std::strcmp(to.name, from.name) != 0 && std::strcmp(source_label, "Scalar") != 0) bytes_between_spaces += bytes;
}

TEST(DualArray, TheLedgerCountsWhatKokkosCopies) {
  if (!on_gpu) GTEST_SKIP() << "Kokkos sees two memory spaces only with a GPU";
  const std::size_t before = memory_ledger().transfer_bytes;
  Kokkos::Tools::Experimental::set_begin_deep_copy_callback(count_copy);
  DualArray<double> array = test::array_of(std::vector<double>(1000, 1));
  add_index_on_device(array);
  array.resize(300);
  array.read();
  Kokkos::Tools::Experimental::set_begin_deep_copy_callback(nullptr);
  EXPECT_EQ(bytes_between_spaces, 8U * 1300);
  EXPECT_EQ(memory_ledger().transfer_bytes - before, bytes_between_spaces);
}

}  // namespace
}  // namespace sluice
