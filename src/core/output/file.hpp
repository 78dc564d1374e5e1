#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// A file being written, in a folder that is made if it is missing. Any failure is a RunError with path and cause.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  void write(std::string_view bytes);

  /// Lets the next write replace the last `bytes` bytes.
  void step_back(std::size_t bytes);

  /// Hands everything to the system. A full disk may show only here, so call it when the file is complete.
  void flush();

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);

/// Fails now if `write_file` would fail later, and leaves an existing file as it is.
void check_writable(const std::filesystem::path& path);

/// Returns when the file or folder is on the disk, and would survive a loss of power.
void sync_to_disk(const std::filesystem::path& path);

/// Renames, with a RunError on failure.
void move_path(const std::filesystem::path& from, const std::filesystem::path& to);

/// The entries of a folder by name; none if it does not exist.
std::vector<std::string> names_in(const std::filesystem::path& folder);

/// The RunError for a failed write, with the cause that `errno` gives.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

/// Makes the folder in which `path` lies.
void make_parent_folder(const std::filesystem::path& path);

}  // namespace sluice
