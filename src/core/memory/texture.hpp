#pragma once

// An NVIDIA GPU has two ways from its first cache to the registers: that of ordinary loads, and that of textures. A
// kernel whose gathers fill the first gets quicker if one array takes the second. Elsewhere a texture is a plain array.

#include <map>
#include <memory>

#include "core/simd/intrinsics.hpp"

namespace sluice {

/// Records that no thread writes while others read them. Their size is a multiple of 16 bytes.
template <class Record>
struct Texture {
  const Record* records;
  TextureHandle handle;

  SLUICE_INLINE Record operator[](int index) const { return load_through(handle, records, index); }
};

/// Makes textures, and keeps the last few.
class Textures {
 public:
  /// Of records on the device. It holds for the kernels that are launched before the next call.
  template <class Record>
  Texture<Record> over(const Record* records, int count) {
    return {records, handle_for(records, sizeof(Record) * count)};
  }

  /// Of the records of one texture.
  static std::size_t most_bytes();

 private:
  struct Entry {
    std::size_t bytes;
    std::shared_ptr<const TextureHandle> handle;
  };

  TextureHandle handle_for(const void* first, std::size_t bytes);

  std::map<const void*, Entry> entries_;
};

}  // namespace sluice
