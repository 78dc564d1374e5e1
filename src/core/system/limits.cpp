#include "core/system/limits.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

namespace sluice {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The first `count` numbers of a file. "max", a negative number and a missing file all mean that there is no limit.
std::vector<double> limits_in(const std::filesystem::path& path, int count = 1) {
  std::ifstream file(path);
  std::vector<double> limits(count);
  for (double& limit : limits) {
    if (!(file >> limit) || limit < 0) limit = unlimited;
  }
  return limits;
}

/// Reads the files of both versions of control groups.
void tighten(GroupLimits& limits, const std::filesystem::path& group) {
  const std::vector<double> old_quota{limits_in(group / "cpu.cfs_quota_us")[0],
                                      limits_in(group / "cpu.cfs_period_us")[0]};
  for (const std::vector<double>& quota : {limits_in(group / "cpu.max", 2), old_quota}) {
    if (quota[1] != unlimited) limits.cores = std::min(limits.cores, quota[0] / quota[1]);
  }
  for (const char* name : {"memory.max", "memory.limit_in_bytes"})
    limits.bytes = std::min(limits.bytes, limits_in(group / name)[0]);
}

}  // namespace

CoreSet allowed_cores(int process) {
  cpu_set_t mask;
  CoreSet cores;
  if (sched_getaffinity(process, sizeof(mask), &mask) != 0) return cores;
  for (std::size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &mask);
  return cores;
}

GroupLimits group_limits(const std::filesystem::path& root) {
  GroupLimits limits{unlimited, unlimited};
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const std::filesystem::path& level : std::filesystem::path(path).relative_path())
      tighten(limits, group /= level);
  }
  return limits;
}

double available_host_bytes() {
  double bytes = group_limits().bytes;
  std::ifstream information("/proc/meminfo");
  for (std::string line; std::getline(information, line);) {
    if (line.starts_with("MemAvailable:")) bytes = std::min(bytes, 1024 * std::stod(line.substr(line.find(' '))));
  }
  return bytes;
}

double address_space_bytes() {
  rlimit limit{};
  const bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return is_limited ? static_cast<double>(limit.rlim_cur) : unlimited;
}

}  // namespace sluice
