#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// Columns of numbers from a CSV file.
struct Table {
  std::string file;
  std::vector<std::vector<double>> columns;  ///< as they were asked for; empty where the file has none
  std::vector<std::string> units;            ///< of those columns; empty where the file names none
  std::vector<int> lines;                    ///< of the rows
  std::vector<std::string> other_columns;    ///< the headings above numbers that nobody asked for
};

/// The headings by which a column is known, in lower case.
using Headings = std::vector<std::string>;

/// Reads a table as spreadsheets save it: parted by commas, semicolons, tabs or blanks, with decimal points or commas,
/// title rows, empty rows and comments. A heading may carry a unit. Without headings the columns are taken in order,
/// but no more than `most_in_order`. Anything else, and anything that could be read in two ways, is an InputError.
Table read_table(std::string_view bytes, const std::string& file, const std::vector<Headings>& wanted,
                 std::size_t most_in_order = SIZE_MAX);

}  // namespace sluice
