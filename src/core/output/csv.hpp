#pragma once

#include <optional>

#include "core/output/cadence.hpp"
#include "core/output/file.hpp"

namespace sluice {

/// A cell without a value stays empty.
using CsvRow = std::vector<std::optional<double>>;

/// A table that grows during a run, with the step and the time in its first columns. It is whole after every call.
/// It holds no text of the user's, so nothing in it can be taken for a formula.
class CsvSeries {
 public:
  enum class Notation : bool { Shortest, Scientific };

  CsvSeries(const std::filesystem::path& path, const std::vector<std::string>& columns,
            Notation notation = Notation::Shortest);

  /// Copies the rows of an earlier run up to the step. Returns false if its table has other columns.
  bool inherit(const std::filesystem::path& earlier, int last_step);

  void write(const Moment& now, const std::vector<CsvRow>& rows);

 private:
  std::string heading_;
  GrowingFile file_;
  Notation notation_;
};

}  // namespace sluice
