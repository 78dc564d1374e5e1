#pragma once

// A restart is a folder PREFIX-restart/step-N with one HDF5 file for each rank that wrote it. docs/restart.md has the
// format.

#include <functional>
#include <memory>
#include <optional>

#include "core/restart/hdf5_file.hpp"

namespace sluice {

/// Collective. Each rank fills its own part. The folder gets its name only when all parts are on the disk.
std::filesystem::path write_restart(const std::filesystem::path& prefix, int step,
                                    const std::function<void(Hdf5File&)>& fill_part);

struct RestartPlace {
  std::filesystem::path prefix;  ///< of the run that wrote it
  int step = 0;

  std::filesystem::path folder() const;
};

/// Collective. Looks for the given step, or else the last, in the newest run under the prefix and in the runs that led
/// up to it. It returns nothing only if they began at step 0 and wrote none.
std::optional<RestartPlace> find_restart(const std::filesystem::path& prefix, std::optional<int> step);

/// An open restart, of a format that this version knows. Anything wrong with it is an InputError.
class Restart {
 public:
  explicit Restart(const RestartPlace& place);

  int step() const { return place_.step; }
  int format() const { return format_; }
  int part_count() const { return part_count_; }

  /// It holds what is the same for all ranks.
  const Hdf5File& first_part() const { return first_part_; }
  std::unique_ptr<Hdf5File> open_part(int number) const;

  [[noreturn]] void refuse_as_unfit(const std::string& reason) const;

 private:
  RestartPlace place_;
  Hdf5File first_part_;
  int format_ = 0, part_count_ = 0;
};

}  // namespace sluice
