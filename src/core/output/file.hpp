#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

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
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);

/// Makes the folder in which `path` lies.
void make_parent_folder(const std::filesystem::path& path);

}  // namespace sluice
