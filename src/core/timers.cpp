#include "core/timers.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/runtime.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

RegionTimes& region_times() {
  static RegionTimes times;
  return times;
}

std::string table_row(const std::string& name, const std::string& calls, double seconds, double total_seconds) {
  return text('\n', std::left, std::setw(28), name, std::right, std::setw(10), calls, std::fixed, std::setprecision(3),
              std::setw(12), seconds, std::setprecision(1), std::setw(7), 100 * seconds / total_seconds, " %");
}

}  // namespace

TimedRegion::TimedRegion(const char* name) : name_(name) { push_profile_region(name); }

TimedRegion::~TimedRegion() {
  wait_for_device();
  pop_profile_region();
  RegionTime& time = region_times()[name_];
  time.seconds += watch_.seconds();
  ++time.calls;
}

RegionTimes take_region_times() { return std::exchange(region_times(), {}); }

std::string timer_table(const RegionTimes& times, double total_seconds) {
  std::vector<std::pair<std::string, RegionTime>> rows(times.begin(), times.end());
  std::ranges::sort(rows, std::greater{}, [](const auto& row) { return row.second.seconds; });
  std::string table = text(std::left, std::setw(28), "region", std::right, std::setw(10), "calls", std::setw(12),
                           "seconds", std::setw(9), "share");
  for (const auto& [name, time] : rows) table += table_row(name, text(time.calls), time.seconds, total_seconds);
  return table + table_row("step loop", "", total_seconds, total_seconds);
}

}  // namespace sluice
