#include "core/output/csv.hpp"

#include <charconv>
#include <fstream>

#include "core/text.hpp"

namespace sluice {

CsvSeries::CsvSeries(const std::filesystem::path& path, const std::vector<std::string>& columns, Notation notation)
    : heading_("step,time," + joined(columns, ",")), file_(path, heading_ + '\n'), notation_(notation) {}

bool CsvSeries::inherit(const std::filesystem::path& earlier, int last_step) {
  std::ifstream rows(earlier);
  std::string row, kept;
  if (std::getline(rows, row) && row != heading_) return false;
  while (std::getline(rows, row) && !rows.eof()) {  // a killed run may have left half a row, without a line end
    int step = 0;
    if (std::from_chars(row.data(), row.data() + row.size(), step).ec != std::errc() || step > last_step) break;
    kept += row + '\n';
  }
  file_.append(kept);
  return true;
}

void CsvSeries::write(const Moment& now, const std::vector<CsvRow>& rows) {
  std::ostringstream lines;
  lines << std::setprecision(10);
  for (const CsvRow& row : rows) {
    lines << std::defaultfloat << now.step << ',' << now.time;
    if (notation_ == Notation::Scientific) lines << std::scientific;
    for (const std::optional<double>& cell : row) {
      lines << ',';
      if (cell) lines << *cell + 0.0;  // no negative zero
    }
    lines << '\n';
  }
  file_.append(lines.view());
}

}  // namespace sluice
