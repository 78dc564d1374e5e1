#include "core/output/file.hpp"

#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace sluice {

void make_parent_folder(const std::filesystem::path& path) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) throw RunError(text("cannot make the folder '", path.parent_path().string(), "': ", error.message()));
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  make_parent_folder(path_);
  file_.reset(std::fopen(path_.c_str(), "wb"));
  if (!file_) fail();
}

void OutputFile::fail() const { throw RunError(text("cannot write '", path_.string(), "': ", std::strerror(errno))); }

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::step_back(std::size_t bytes) {
  if (std::fseek(file_.get(), -static_cast<long>(bytes), SEEK_CUR) != 0) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_.get()) != 0) fail();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.flush();
}

}  // namespace sluice
