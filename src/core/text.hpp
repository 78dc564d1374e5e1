#pragma once

#include <array>
#include <cctype>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>

#include "core/vec3.hpp"

namespace sluice {

inline std::ostream& operator<<(std::ostream& stream, const Vec3d& v) {
  return stream << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

/// The parts as a stream would print them, one after the other.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

template <class Strings>
std::string joined(const Strings& strings, const std::string& separator = ", ") {
  std::string result;
  bool first = true;
  for (const auto& string : strings) {
    result += (first ? "" : separator) + std::string(string);
    first = false;
  }
  return result;
}

/// It comes along with text that is copied from a web page or a PDF.
inline constexpr std::string_view no_break_space = "\xC2\xA0";

inline std::string lower_case(std::string_view word) {
  std::string result(word);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

/// Whether two words differ in letter case at most.
inline bool same_word(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a == b || lower_case(a) == lower_case(b));
}

inline std::string_view trimmed(std::string_view word, std::string_view blanks = " \t\r\n") {
  const std::size_t begin = word.find_first_not_of(blanks);
  return begin == std::string_view::npos ? "" : word.substr(begin, word.find_last_not_of(blanks) + 1 - begin);
}

/// Something from a user's file for a message: in quotes, on one line and not too long.
inline std::string quote(std::string_view word) {
  constexpr std::size_t longest = 100;
  std::string shown(word.substr(0, longest));
  for (char& letter : shown) letter = static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  return '\'' + shown + (word.size() > longest ? "...'" : "'") +
         (word.find(no_break_space) != std::string_view::npos ? " (with a no-break space)" : "");
}

inline std::string byte_size(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return text(std::fixed, std::setprecision(unit == 0 ? 0 : 1), bytes, ' ', units[unit]);
}

}  // namespace sluice
