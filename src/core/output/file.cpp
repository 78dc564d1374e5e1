#include "core/output/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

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

void OutputFile::flush() {
  if (std::fflush(file_.get()) != 0) fail_to_write(path_);
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.flush();
}

void write_file_at_once(const std::filesystem::path& path, std::string_view contents) {
  make_parent_folder(path);
  const std::filesystem::path draft = path.parent_path() / text('.', path.filename().string(), '-', getpid());
  try {
    write_file(draft, contents);
    move_path(draft, path);
  } catch (const RunError&) {
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    fail_to_write(path);
  }
}

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : path_(std::move(path)), number_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail_to_write(path_);
}

Descriptor::Descriptor(Descriptor&& other) noexcept
    : path_(std::move(other.path_)), number_(std::exchange(other.number_, -1)) {}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void Descriptor::write_at(std::size_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0) fail_to_write(path_);
    done += count;
  }
}

void Descriptor::truncate(std::size_t size) const {
  if (ftruncate(number_, static_cast<off_t>(size)) != 0) fail_to_write(path_);
}

namespace {

Descriptor start_file(const std::filesystem::path& path, std::string_view contents) {
  write_file_at_once(path, contents);
  return {path, O_WRONLY};
}

}  // namespace

GrowingFile::GrowingFile(const std::filesystem::path& path, std::string_view beginning, std::string ending)
    : file_(start_file(path, text(beginning, ending))),
      ending_(std::move(ending)),
      size_(beginning.size() + ending_.size()) {}

void GrowingFile::append(std::string_view bytes) {
  try {
    // The room is taken first, so that the ending is still there if the disk is full.
    if (!ending_.empty()) file_.write_at(size_, std::string(bytes.size(), ' '));
    file_.write_at(size_ - ending_.size(), text(bytes, ending_));
  } catch (const RunError&) {
    file_.truncate(size_);
    throw;
  }
  size_ += bytes.size();
}

void link_or_copy(const std::filesystem::path& from, const std::filesystem::path& to) {
  make_parent_folder(to);
  std::error_code error;
  std::filesystem::create_hard_link(from, to, error);
  if (error) std::filesystem::copy_file(from, to, error);
  if (error) throw RunError(text("cannot copy '", from.string(), "' to '", to.string(), "': ", error.message()));
}

bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::string first_bytes_of(const std::filesystem::path& path, std::size_t count) {
  std::string bytes(count, 0);
  bytes.resize(std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

void check_writable(const std::filesystem::path& path) {
  make_parent_folder(path);
  std::error_code ignored;
  const bool existed = is_there(path);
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
