#include "core/formats/text_file.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/input/value.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

constexpr std::size_t largest_file = std::size_t{4} << 30;

std::string from_utf16(std::string_view bytes, bool is_big_endian, const std::string& file) {
  if (bytes.size() % 2 != 0) throw InputError({file, 0, ""}, "the file begins as UTF-16 but is cut short");
  std::u16string units(bytes.size() / 2, 0);
  const auto byte = [&](std::size_t k) { return static_cast<unsigned char>(bytes[is_big_endian ? k ^ 1 : k]); };
  for (std::size_t k = 0; k < units.size(); ++k) units[k] = static_cast<char16_t>(byte(2 * k) | byte(2 * k + 1) << 8);
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, const Place& named_at) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError(named_at, text("cannot read '", path.string(), "': ", std::strerror(errno)));
  if (std::filesystem::is_directory(path)) throw InputError(named_at, text("'", path.string(), "' is a folder"));
  std::error_code has_no_size;  // as a pipe
  const std::size_t size = std::filesystem::file_size(path, has_no_size);
  std::string contents;
  for (std::array<char, 1 << 16> block; stream.read(block.data(), block.size()).gcount() > 0;) {
    if ((has_no_size ? contents.size() : size) > largest_file)
      throw InputError(named_at, text("'", path.string(), "' is larger than ", byte_size(largest_file)));
    if (contents.empty() && !has_no_size) contents.reserve(size);
    contents.append(block.data(), stream.gcount());
  }
  return contents;
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string as_utf8(std::string_view bytes, const std::string& file) {
  std::string result = is_utf16(bytes) ? from_utf16(bytes, bytes.front() == '\xFE', file) : std::string(bytes);
  if (result.starts_with("\xEF\xBB\xBF")) result.erase(0, 3);
  std::size_t kept = 0;
  for (std::size_t k = 0; k < result.size(); ++k) {
    if (result[k] != '\r' || result[k + 1] != '\n') result[kept++] = result[k] == '\r' ? '\n' : result[k];
  }
  result.resize(kept);
  return result;
}

std::string without_broken_characters(const std::string& bytes) { return boost::locale::conv::utf_to_utf<char>(bytes); }

std::optional<double> to_real_with_any_mark(std::string_view word) {
  if (const auto number = input::to_real(word)) return number;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return input::to_real(with_point);
}

std::string_view WordReader::next() {
  const auto is_blank = [&] { return static_cast<unsigned char>(contents_[position_]) <= ' '; };
  while (position_ < contents_.size() && is_blank()) ++position_;
  const std::size_t begin = position_;
  while (position_ < contents_.size() && !is_blank()) ++position_;
  return contents_.substr(begin, position_ - begin);
}

double WordReader::next_real() {
  const std::string_view word = next();
  if (const auto number = to_real_with_any_mark(word)) return *number;
  fail_expecting("a finite number", word);
}

std::string_view WordReader::rest_of_line() {
  const std::string_view line = rest().substr(0, rest().find('\n'));
  position_ = std::min(position_ + line.size() + 1, contents_.size());
  return trimmed(line);
}

void WordReader::fail(const std::string& message) const {
  throw InputError({file_, 1 + static_cast<int>(std::ranges::count(contents_.substr(0, position_), '\n')), ""},
                   message);
}

void WordReader::fail_expecting(const std::string& expectation, std::string_view found) const {
  fail(text("expected ", expectation, ", found ", found.empty() ? "the end of the file" : quote(found)));
}

}  // namespace sluice
