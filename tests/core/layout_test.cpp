#include "core/parallel/layout.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/output/file.hpp"
#include "core/parallel/gather_plan.hpp"

namespace sluice {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CoreSet cores(int first, int count) { return ~CoreSet() >> (CoreSet().size() - count) << first; }

const Machine sixteen_cores{cores(0, 16), HUGE_VAL, true};

TEST(Layout, UnboundRanksShareAllCores) {
  const Layout layout = lay_out({{cores(0, 16)}, {cores(0, 16)}, {cores(0, 16)}}, sixteen_cores);
  EXPECT_THAT(layout.threads, ElementsAre(5, 5, 5));
  EXPECT_THAT(layout.warnings, IsEmpty());
}

TEST(Layout, RanksShareTheSocketThatTheyAreBoundTo) {
  const Layout layout = lay_out({{cores(0, 8)}, {cores(8, 8)}, {cores(0, 8)}}, sixteen_cores);
  EXPECT_THAT(layout.threads, ElementsAre(4, 8, 4));
  EXPECT_THAT(layout.warnings, IsEmpty());
}

TEST(Layout, AQuotaCounts) {
  const Machine container{cores(0, 16), 4.5, true};
  EXPECT_THAT(lay_out({{cores(0, 16)}, {cores(0, 16)}}, container).threads, ElementsAre(2, 2));
  EXPECT_THAT(lay_out({{cores(0, 16), 8}}, container).warnings, ElementsAre(HasSubstr("a quota of 4.5 cores")));
}

TEST(Layout, WarnsOfCoresThatTheBindingLeavesIdle) {
  const Layout layout = lay_out({{cores(0, 1)}, {cores(1, 1)}}, sixteen_cores);
  EXPECT_THAT(layout.threads, ElementsAre(1, 1));
  EXPECT_THAT(layout.warnings, ElementsAre(HasSubstr("to 2 of 16 cores")));
}

TEST(Layout, KeepsTheUsersThreadsAndWarnsIfTheyAreTooMany) {
  const Layout layout = lay_out({{cores(0, 16), 12}, {cores(0, 16), 12}}, sixteen_cores);
  EXPECT_THAT(layout.threads, ElementsAre(12, 12));
  EXPECT_THAT(layout.warnings, ElementsAre(HasSubstr("24 threads share 16 cores")));
  EXPECT_THAT(lay_out({{cores(0, 16), 0, 0, true}, {cores(0, 16), 0, 0, true}}, sixteen_cores).warnings,
              ElementsAre(HasSubstr("OMP_PROC_BIND")));
}

TEST(Layout, WarnsOfASharedGpuButNotOfIdleCoresBesideGpus) {
  EXPECT_THAT(lay_out({{cores(0, 1), 0, 7}, {cores(1, 1), 0, 8}}, sixteen_cores).warnings, IsEmpty());
  EXPECT_THAT(lay_out({{cores(0, 1), 0, 7}, {cores(1, 1), 0, 7}}, sixteen_cores).warnings,
              ElementsAre(HasSubstr("2 ranks share one GPU")));
}

TEST(GroupLimits, AreTheTightestOnTheWayToTheGroup) {
  const std::filesystem::path root = testing::TempDir() + "sluice-groups-" + std::to_string(getpid());
  EXPECT_EQ(group_limits(root).cores, HUGE_VAL);
  write_file(root / "proc/self/cgroup", "0::/job/step\n");
  write_file(root / "sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  write_file(root / "sys/fs/cgroup/job/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  write_file(root / "sys/fs/cgroup/job/step/memory.max", "4096\n");
  EXPECT_EQ(group_limits(root).cores, 2.5);
  EXPECT_EQ(group_limits(root).bytes, 4096);

  write_file(root / "proc/self/cgroup", "3:cpu,cpuacct:/box\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "300000\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(group_limits(root).cores, 3);
  std::filesystem::remove_all(root);
}

TEST(Gather, MoreThanTwoGibibytesArePartedIntoWindowsThatHoldEveryByteOnce) {
  const std::vector<std::int64_t> sizes{1'500'000'000, 0, 5'000'000'000, 7};
  std::vector<std::int64_t> next{0, 1'500'000'000, 1'500'000'000, 6'500'000'000};
  for (const mpi::GatherWindow& window : mpi::plan_gather(sizes)) {
    for (std::size_t rank = 0; rank < sizes.size(); ++rank) {
      if (window.counts[rank] == 0) continue;
      EXPECT_EQ(window.begin + window.starts[rank], next[rank]);
      next[rank] += window.counts[rank];
    }
  }
  EXPECT_EQ(next, (std::vector<std::int64_t>{1'500'000'000, 1'500'000'000, 6'500'000'000, 6'500'000'007}));
}

}  // namespace
}  // namespace sluice
