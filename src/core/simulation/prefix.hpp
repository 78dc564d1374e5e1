#pragma once

#include "core/output/file.hpp"
#include "core/output/run_list.hpp"
#include "core/restart/folder.hpp"

namespace sluice {

/// The right to write under a prefix, held for the life of the run. The file PREFIX.run lists the run's files, and is
/// locked while the run lasts. No file is moved or written over unless such a list names it.
class OutputPrefix {
 public:
  enum class Use : bool {
    Fresh,        ///< earlier results under the prefix move to a folder PREFIX-earlier-N, with a warning
    Continuation  ///< if the prefix is taken, the run writes under the next free of PREFIX-1, PREFIX-2, ...
  };

  /// Collective. `names` are all that the run may write. A file in the way is an InputError.
  OutputPrefix(const std::filesystem::path& wanted, Use use, OutputNames names,
               const std::optional<RestartPlace>& restart);

  const std::filesystem::path& path() const { return path_; }

  /// Collective, when all files are complete. Gives up the names that the run did not use.
  void release_unused_names();

 private:
  void claim(const std::filesystem::path& wanted, Use use, const std::optional<RestartPlace>& restart);

  std::filesystem::path path_;
  RunList list_;
  std::optional<Descriptor> list_file_;  ///< on the first rank; it holds the lock
};

/// An InputError if the run under the prefix, or a continuation of it, still goes on.
void check_no_run_goes_on(const std::filesystem::path& prefix);

}  // namespace sluice
