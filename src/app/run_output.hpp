#pragma once

#include <optional>
#include <vector>

#include "core/pictures/pictures.hpp"
#include "core/simulation/assembly.hpp"
#include "core/simulation/prefix.hpp"

namespace sluice {

/// What a probe has last written. It has no rows before it has written any.
struct Reading {
  std::vector<std::string> columns;
  Moment moment{};
  std::vector<CsvRow> rows{};
};

/// By the names of the probes.
using Readings = std::map<std::string, Reading>;

/// The files of a run. It asks each field for its own output, its probes, and its part of the pictures. All of it is
/// collective.
class RunOutput {
 public:
  /// Claims the prefix. The problem, the loop and the readings, which it keeps current, must outlive it.
  RunOutput(const Problem& problem, const TimeLoop& loop, const std::filesystem::path& prefix, OutputPrefix::Use use,
            Readings& readings);

  const std::filesystem::path& prefix() const { return place_.prefix; }

  /// Once the fields have started.
  void open();
  void write(OutputStage stage);
  /// Until all files are complete.
  void wait();
  void write_failed_state();
  void close() { prefix_.release_unused_names(); }

 private:
  const Problem& problem_;
  const TimeLoop& loop_;
  Readings& readings_;
  OutputPrefix prefix_;
  OutputPlace place_;
  std::vector<Probe> probes_;
  std::vector<CsvSeries> tables_;  ///< on the first rank
  std::optional<Pictures> pictures_;
};

/// Collective. Writes PREFIX-check.png, if any field can be drawn.
void draw_start(const TimeLoop& loop, const std::filesystem::path& prefix);

}  // namespace sluice
