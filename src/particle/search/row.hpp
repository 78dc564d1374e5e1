#pragma once

// How one row of a neighbour list lies in memory. It is a sequence of chunks of indices. A place that holds no
// neighbour holds the particle itself, so that it can be loaded and then masked.

#include <bit>
#include <cstddef>
#include <type_traits>

#include "core/simd/intrinsics.hpp"

namespace sluice {

inline constexpr bool has_packs = SLUICE_PACK_BYTES > 0;

#if defined(__CUDACC__) || defined(__HIPCC__)
inline constexpr int rows_per_tile = 16;
#else
inline constexpr int rows_per_tile = 1;
#endif

/// T, and as constant as Byte.
template <class Byte, class T>
using Like = std::conditional_t<std::is_const_v<Byte>, const T, T>;

/// With SIMD packs, a chunk is a pack and a row is contiguous.
template <class Byte>
struct PlainRow {
  Like<Byte, int>* indices;

  SLUICE_INLINE int operator[](int place) const { return indices[place]; }
  SLUICE_INLINE void set(int place, int index) const { indices[place] = index; }

  SLUICE_INLINE void prefetch_from(int place) const {
    constexpr int lines = 3, per_line = 16;
    for (int k = 0; k < lines; ++k) prefetch(indices + place + k * per_line);
  }
};

/// The even or the odd places of a chunk.
struct HalfChunk {
  static constexpr int size = 4;

  int indices[size];
};

/// Without packs, two threads share a chunk and take its places in turn, so that they read records that lie side by
/// side. The rows of a tile are interleaved chunk by chunk, so that the loads of a warp coalesce.
///
/// In such a layer of chunks, a half has a word in each of three planes. Those hold the lower three bytes of its first
/// three indices, and above them the bytes of the fourth. A wide layer has a fourth plane for the top bytes.
template <class Byte>
struct TiledRow {
  using Word = Like<Byte, unsigned>;
  static constexpr int chunk = 2 * HalfChunk::size, plane = 2 * rows_per_tile, widest_narrow_index = (1 << 24) - 1;

  /// A HalfChunk as it is loaded.
  struct Packed {
    unsigned words[4];
  };

  Word* first;
  bool is_wide;

  static constexpr SLUICE_INLINE int words_of_layer(bool is_wide) { return (is_wide ? 4 : 3) * plane; }

  /// Halves are numbered along the row.
  SLUICE_INLINE Word* half(int number) const { return first + (number >> 1) * words_of_layer(is_wide) + (number & 1); }

  /// Loading and unpacking are apart, so that a thread can work in between.
  SLUICE_INLINE Packed load(const unsigned* from) const {
    return {{load_once(from), load_once(from + plane), load_once(from + 2 * plane),
             is_wide ? load_once(from + 3 * plane) : 0}};
  }

  static SLUICE_INLINE HalfChunk unpack(const Packed& packed) {
    const auto& [a, b, c, tops] = packed.words;
    const unsigned fourth = choose_bytes<0x0710>(choose_bytes<0x0073>(a, b), c);
    return {{static_cast<int>(choose_bytes<0x4210>(a, tops)), static_cast<int>(choose_bytes<0x5210>(b, tops)),
             static_cast<int>(choose_bytes<0x6210>(c, tops)), static_cast<int>(choose_bytes<0x7210>(fourth, tops))}};
  }

  SLUICE_INLINE void store(unsigned* to, const HalfChunk& places) const {
    const int* j = places.indices;
    to[0] = choose_bytes<0x4210>(j[0], j[3]);
    to[plane] = choose_bytes<0x5210>(j[1], j[3]);
    to[2 * plane] = choose_bytes<0x6210>(j[2], j[3]);
    if (is_wide)
      to[3 * plane] = choose_bytes<0x5410>(choose_bytes<0x0073>(j[0], j[1]), choose_bytes<0x0073>(j[2], j[3]));
  }

  SLUICE_INLINE int operator[](int place) const {
    unsigned index = 0;
    SLUICE_UNROLL
    for (int k = 0; k < 4; ++k) index |= k < 3 || is_wide ? static_cast<unsigned>(*byte_of(place, k)) << 8 * k : 0;
    return static_cast<int>(index);
  }

  /// Other threads may set other places meanwhile.
  SLUICE_INLINE void set(int place, int index) const {
    SLUICE_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (k < 3 || is_wide) *byte_of(place, k) = static_cast<std::byte>(index >> 8 * k);
    }
  }

  SLUICE_INLINE void prefetch_from(int place) const { prefetch(half(place / HalfChunk::size)); }

 private:
  SLUICE_INLINE Byte* byte_of(int place, int k) const {
    static_assert(std::endian::native == std::endian::little);
    const auto number = static_cast<unsigned>(place);
    const int within = number % chunk / 2;
    const bool is_spread = k == 3 || within == 3;
    Word* word = half(number / chunk * 2 + number % 2) + (is_spread ? k : within) * plane;
    return reinterpret_cast<Byte*>(word) + (is_spread ? within : k);
  }
};

inline constexpr int row_chunk = has_packs ? lanes<Pack<int>> : TiledRow<std::byte>::chunk;

template <class Byte>
using Row = std::conditional_t<has_packs, PlainRow<Byte>, TiledRow<Byte>>;

}  // namespace sluice
