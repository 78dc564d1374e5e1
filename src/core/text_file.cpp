#include "core/text_file.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <fstream>

#include "core/text.hpp"

namespace sluice {
namespace {

constexpr std::size_t largest_file = std::size_t{4} << 30;
constexpr std::size_t largest_text = 2'000'000'000;  // ICU counts in 32 bits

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

std::string as_utf8(std::string_view bytes, const std::string& file) {
  if (bytes.size() > largest_text) throw InputError({file, 0, ""}, "a text file holds at most 2 GB");
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): both calls get the size
  icu::UnicodeString(bytes.data(), size, ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status))
      .toUTF8String(result);
  boost::erase_all(result, "\uFEFF");
  boost::replace_all(result, "\r\n", "\n");
  std::ranges::replace(result, '\r', '\n');
  return result;
}

bool is_intact_text(const std::string& name) { return icu::UnicodeString::fromUTF8(name).indexOf(u'\uFFFD') < 0; }

}  // namespace sluice
