#pragma once

#include <array>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <string>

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

inline std::string byte_size(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return text(std::fixed, std::setprecision(unit == 0 ? 0 : 1), bytes, ' ', units[unit]);
}

}  // namespace sluice
