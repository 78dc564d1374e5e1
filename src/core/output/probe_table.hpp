#pragma once

#include "core/output/csv.hpp"
#include "core/output/series_settings.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// The file PREFIX-probe-NAME.csv. It starts with the rows of an earlier run, if one is given.
inline CsvSeries start_probe_table(const SeriesSettings& probe, const std::vector<std::string>& columns,
                                   const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier) {
  const std::string ending = "-probe-" + probe.name + ".csv";
  CsvSeries table(prefix.string() + ending, columns);
  if (earlier && !table.inherit(earlier->prefix.string() + ending, earlier->step))
    probe.origin.warn("NAME", "the earlier run wrote other columns under this name, so the table starts anew");
  return table;
}

}  // namespace sluice
