#include "app/report.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/memory/ledger.hpp"
#include "core/output/file.hpp"
#include "core/output/json.hpp"
#include "core/runtime.hpp"
#include "core/text.hpp"

namespace sluice {

bool Report::passed() const { return std::ranges::all_of(results, &Result::passed); }

std::string Report::json() const {
  Json::Members seconds;
  for (const auto& [region, time] : timers) seconds.emplace_back(region, time.seconds);
  std::vector<Json> values;
  values.reserve(results.size());
  for (const Result& result : results)
    values.push_back(Json::object({{"quantity", result.quantity}, {"value", result.value}}));
  const auto largest = [](std::uint64_t bytes) { return mpi::combined(bytes, mpi::Combine::Max); };
  const Json balance = Json::object({{"largest_imbalance", decomposition.balance.largest_imbalance},
                                     {"mean_imbalance", decomposition.balance.mean_imbalance},
                                     {"rebalances", decomposition.balance.rebalances},
                                     {"most_owned", decomposition.most_owned},
                                     {"most_ghosts", decomposition.most_ghosts},
                                     {"waiting_seconds", waiting_seconds}});
  // The hash is a string, since many readers of JSON round integers of 64 bits.
  return Json::object({{"backend", backend_name()},
                       {"ranks", mpi::size()},
                       {"threads", host_thread_count()},
                       {"precision", precision},
                       {"particles", Json::object({particles.begin(), particles.end()})},
                       {"elements", elements},
                       {"iterations", Json::object({iterations.begin(), iterations.end()})},
                       {"steps", steps},
                       {"loop_seconds", loop_seconds},
                       {"timers", Json::object(seconds)},
                       {"loop_transfer_bytes", loop_transfer_bytes},
                       {"peak_device_bytes", largest(memory_ledger().peak_device_bytes)},
                       {"peak_host_bytes", largest(peak_host_bytes())},
                       {"state_hash", text(std::hex, std::setfill('0'), std::setw(16), state_hash)},
                       {"results", Json::array(values)},
                       {"search", search},
                       {"states", is_streamed ? "Streamed" : "Resident"},
                       {"prefix", prefix},
                       {"stopped_by", stopped_by},
                       {"balance", balance}})
             .text() +
         '\n';
}

void check_report_file(const std::filesystem::path& path) {
  const std::string_view beginning = "{\n  \"backend\": ";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored)) return;
  if (first_bytes_of(path, beginning.size()) != beginning)
    throw InputError(text("--report: '", path.string(), "' holds something else than a report; name another file"));
}

void write_report_file(const std::filesystem::path& path, const std::string& json) {
  check_report_file(path);  // it may be a result of this very run
  write_file(path, json);
}

}  // namespace sluice
