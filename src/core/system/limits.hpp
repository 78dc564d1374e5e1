#pragma once

// What the operating system grants this process.

#include <bitset>
#include <filesystem>

namespace sluice {

using CoreSet = std::bitset<1024>;

/// The cores that a process may run on; 0 names this one.
CoreSet allowed_cores(int process = 0);

/// The tightest limits of the control groups that this process is in, infinite where there is none.
struct GroupLimits {
  double cores, bytes;
};

GroupLimits group_limits(const std::filesystem::path& root = "/");

/// The memory that the processes of this job can still take on this machine.
double available_host_bytes();

/// What `ulimit -v` allows one process.
double address_space_bytes();

}  // namespace sluice
