#pragma once

// What the binary formats have in common.

#include <boost/endian/conversion.hpp>
#include <string_view>

namespace sluice {

/// `index` counts numbers of this type.
template <class T>
T number_at(std::string_view bytes, std::size_t index, bool is_big_endian = false) {
  using boost::endian::endian_load, boost::endian::order;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data()) + index * sizeof(T);
  return is_big_endian ? endian_load<T, sizeof(T), order::big>(first) : endian_load<T, sizeof(T), order::little>(first);
}

}  // namespace sluice
