#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sluice {

/// The names of a run's files after the prefix. With each goes a line of text that says what the file holds, where its
/// name does not.
using OutputNames = std::map<std::string, std::string>;

/// In such a name it stands for a step or a rank. No name of a user's can hold it.
inline const std::string any_number = "\\d";

/// Adds the files of a VtkSeries. The pieces of an image end in vti.
void add_vtk_series(OutputNames& names, const std::string& series, const std::string& ending = "vtu");

/// The files that exist under one of those names.
std::vector<std::filesystem::path> files_named(const std::filesystem::path& prefix, const std::string& name);

/// The contents of PREFIX.run: which files are the run's own, and where it began.
struct RunList {
  bool is_continuation = false;   ///< its prefix is that of another run with a number
  std::optional<int> first_step;  ///< if it began from a restart
  std::optional<int> parent;      ///< the run under the same prefix that wrote that restart; 0 is the first
  OutputNames names;

  static std::filesystem::path path_of(const std::filesystem::path& prefix) { return prefix.string() + ".run"; }

  /// Nothing if the file is missing or is not sluice's.
  static std::optional<RunList> read(const std::filesystem::path& prefix);

  std::string contents(const std::filesystem::path& prefix) const;
};

/// The prefix and those of the runs that continued it, by their numbers. The first is 0, and need not exist.
std::map<int, std::filesystem::path> runs_under(const std::filesystem::path& prefix);

}  // namespace sluice
