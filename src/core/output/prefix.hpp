#pragma once

#include <filesystem>
#include <vector>

namespace sluice {

/// The right to write under a prefix, held for the life of the run. The file PREFIX.run marks the prefix as taken, is
/// locked while the run lasts, and tells a continuation PREFIX-1 from another run of the same name.
class OutputPrefix {
 public:
  enum class Use : bool {
    Fresh,        ///< earlier results under the prefix move to a folder PREFIX-earlier-N, with a warning
    Continuation  ///< if the prefix is taken, the run writes under the first free of PREFIX-1, PREFIX-2, ...
  };

  /// Collective.
  OutputPrefix(const std::filesystem::path& wanted, Use use);
  ~OutputPrefix();
  OutputPrefix(const OutputPrefix&) = delete;
  OutputPrefix& operator=(const OutputPrefix&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  void claim(const std::filesystem::path& wanted, Use use);

  std::filesystem::path path_;
  int lock_ = -1;
};

/// The prefix and those of the runs that continued it, oldest first. Empty if no run has written there.
std::vector<std::filesystem::path> runs_under(const std::filesystem::path& prefix);

}  // namespace sluice
