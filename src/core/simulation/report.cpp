#include "core/simulation/report.hpp"

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>

#include "core/backend.hpp"
#include "core/error.hpp"
#include "core/output/file.hpp"
#include "core/parallel/mpi.hpp"
#include "core/text.hpp"

namespace sluice {

bool Report::passed() const { return std::ranges::all_of(results, &Result::passed); }

std::string Report::json() const {
  using Json = nlohmann::ordered_json;
  const auto object_of = [](const auto& pairs) {
    Json object = Json::object();
    for (const auto& [name, count] : pairs) object[name] = count;
    return object;
  };
  Json seconds = Json::object(), values = Json::array();
  for (const auto& [region, time] : timers) seconds[region] = time.seconds;
  for (const Result& result : results)
    values.push_back({{"quantity", result.quantity}, {"value", result.value ? Json(*result.value) : Json()}});
  // The hash is a string, since many readers of JSON round integers of 64 bits.
  const Json report{{"backend", backend_name()},
                    {"ranks", mpi::size()},
                    {"threads", host_thread_count()},
                    {"precision", precision},
                    {"particles", object_of(particles)},
                    {"elements", elements},
                    {"cells", cells},
                    {"power", object_of(power)},
                    {"iterations", object_of(iterations)},
                    {"steps", steps},
                    {"loop_seconds", loop_seconds},
                    {"timers", seconds},
                    {"loop_transfer_bytes", loop_transfer_bytes},
                    {"peak_device_bytes", peak_device_bytes},
                    {"peak_host_bytes", peak_host_bytes},
                    {"state_hash", text(std::hex, std::setfill('0'), std::setw(16), state_hash)},
                    {"results", values},
                    {"search", search},
                    {"states", is_streamed ? "Streamed" : "Resident"},
                    {"prefix", prefix},
                    {"stopped_by", stopped_by},
                    {"balance",
                     {{"largest_imbalance", balance.largest_imbalance},
                      {"mean_imbalance", balance.mean_imbalance},
                      {"rebalances", balance.rebalances},
                      {"most_owned", balance.most_owned},
                      {"most_ghosts", balance.most_ghosts},
                      {"waiting_seconds", balance.waiting_seconds}}}};
  return report.dump(2, ' ', false, Json::error_handler_t::ignore) + '\n';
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
