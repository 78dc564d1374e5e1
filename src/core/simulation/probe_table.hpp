#pragma once

#include "core/output/csv.hpp"
#include "core/output/run_list.hpp"
#include "core/output/series_settings.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// After the prefix.
inline std::string name_of_probe_table(const std::string& probe) { return "-probe-" + probe + ".csv"; }

/// The file PREFIX-probe-NAME.csv. It starts with the rows of an earlier run, if one is given and measured the same.
inline CsvSeries start_probe_table(const SeriesSettings& probe, const std::vector<std::string>& columns,
                                   const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) {
  const std::string name = name_of_probe_table(probe.name);
  CsvSeries table(prefix.string() + name, columns);
  if (!earlier) return table;
  const auto definition_in = [&](const std::filesystem::path& run) {
    return RunList::read(run).value_or(RunList{}).names[name];
  };
  const std::string earlier_definition = definition_in(earlier->prefix),
                    earlier_table = earlier->prefix.string() + name;
  const bool has_changed = !earlier_definition.empty() && earlier_definition != definition_in(prefix);
  if (has_changed || !table.inherit(earlier_table, earlier->step)) {
    probe.origin.warn("NAME", "the earlier run measured something else under this name, so its rows stay in '" +
                                  earlier_table + "' and the table starts anew");
  }
  return table;
}

}  // namespace sluice
