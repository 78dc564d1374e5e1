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

  /// Hands everything to the system. A full disk may show only here, so call it when the file is complete.
  void flush();

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

/// A file that is open without a buffer. Any failure is a RunError with path and cause.
class Descriptor {
 public:
  /// The flags are those of open(2).
  Descriptor(std::filesystem::path path, int flags);
  Descriptor(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }
  void write_at(std::size_t offset, std::string_view bytes) const;
  void truncate(std::size_t size) const;

 private:
  std::filesystem::path path_;
  int number_;
};

/// A file that grows in front of a fixed ending. It is whole after every call, also after one that fails.
class GrowingFile {
 public:
  GrowingFile(const std::filesystem::path& path, std::string_view beginning, std::string ending = "");

  void append(std::string_view bytes);

 private:
  Descriptor file_;
  std::string ending_;
  std::size_t size_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);

/// The same, but the file gets its name only when it is complete.
void write_file_at_once(const std::filesystem::path& path, std::string_view contents);

/// Gives a file a second name, or where the file system cannot do that, a copy.
void link_or_copy(const std::filesystem::path& from, const std::filesystem::path& to);

/// Also a link that leads nowhere.
bool is_there(const std::filesystem::path& path);

/// At most so many; none if it cannot be read.
std::string first_bytes_of(const std::filesystem::path& path, std::size_t count);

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
