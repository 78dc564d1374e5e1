#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/timers.hpp"

namespace sluice {

/// What --report says about a run.
struct Report {
  struct Result {
    std::string quantity;
    std::optional<double> value;
    bool passed = false;
  };

  /// How the work was shared among the ranks.
  struct Balance {
    double largest_imbalance = 0, mean_imbalance = 0;
    int rebalances = 0, most_owned = 0, most_ghosts = 0;
    double waiting_seconds = 0;  ///< for other ranks in the step loop, as a mean over the ranks
  };

  std::string precision = "Double";
  std::vector<std::pair<std::string, std::int64_t>> particles;
  long elements = 0;
  std::int64_t cells = 0;
  std::vector<std::pair<std::string, double>> power;  ///< the balance of an electromagnetic field
  std::vector<std::pair<std::string, long>> iterations;
  int steps = 0;
  double loop_seconds = 0;
  RegionTimes timers;
  std::size_t loop_transfer_bytes = 0, peak_device_bytes = 0, peak_host_bytes = 0;
  std::uint64_t state_hash = 0;
  std::vector<Result> results;
  std::string search = "None", prefix, stopped_by;
  bool is_streamed = false;
  Balance balance;

  bool passed() const;

  std::string json() const;
};

/// An InputError if the file holds anything but an earlier report.
void check_report_file(const std::filesystem::path& path);

void write_report_file(const std::filesystem::path& path, const std::string& json);

}  // namespace sluice
