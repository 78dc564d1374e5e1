#include "core/output/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace sluice {

void fail_to_write(const std::filesystem::path& path) {
  const std::string cause = std::strerror(errno);
  throw RunError(text("cannot write '", path.string(), "': ", cause));
}

void make_parent_folder(const std::filesystem::path& path) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) throw RunError(text("cannot make the folder '", path.parent_path().string(), "': ", error.message()));
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  make_parent_folder(path_);
  file_.reset(std::fopen(path_.c_str(), "wb"));
  if (!file_) fail_to_write(path_);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail_to_write(path_);
}

void OutputFile::step_back(std::size_t bytes) {
  if (std::fseek(file_.get(), -static_cast<long>(bytes), SEEK_CUR) != 0) fail_to_write(path_);
}

void OutputFile::flush() {
  if (std::fflush(file_.get()) != 0) fail_to_write(path_);
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.flush();
}

void check_writable(const std::filesystem::path& path) {
  make_parent_folder(path);
  std::error_code ignored;
  const bool existed = std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (file < 0) fail_to_write(path);
  close(file);
  if (!existed) std::filesystem::remove(path, ignored);
}

void sync_to_disk(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0) fail_to_write(path);
  const int cause = fsync(file) == 0 ? 0 : errno;
  close(file);
  errno = cause;
  if (cause != 0 && cause != EINVAL) fail_to_write(path);  // some file systems cannot sync a folder
}

void move_path(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) fail_to_write(to);
}

std::vector<std::string> names_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace sluice
