#include "core/memory/texture.hpp"

#include "core/kokkos.hpp"

namespace sluice {

#ifdef KOKKOS_ENABLE_CUDA

namespace {

constexpr std::size_t alignment = 512;

/// A failed call leaves its error in the runtime, where the next launch of Kokkos reports it.
std::shared_ptr<const TextureHandle> make_handle(const void* first, std::size_t bytes) {
  const std::size_t before = reinterpret_cast<std::uintptr_t>(first) % alignment;
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {const_cast<char*>(static_cast<const char*>(first)) - before, cudaCreateChannelDesc<int4>(),
                         before + bytes};
  const cudaTextureDesc unfiltered{};
  cudaTextureObject_t object = 0;
  cudaCreateTextureObject(&object, &resource, &unfiltered, nullptr);
  return {new TextureHandle{object, static_cast<int>(before / sizeof(int4))}, [](const TextureHandle* handle) {
            cudaDeviceSynchronize();
            cudaDestroyTextureObject(handle->object);
            delete handle;
          }};
}

}  // namespace

std::size_t Textures::most_bytes() {
  static const std::size_t most = [] {
    std::size_t words = 0;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int4>();
    cudaDeviceGetTexture1DLinearMaxWidth(&words, &format, DeviceExecution().cuda_device());
    return words * sizeof(int4) - alignment;
  }();
  return most;
}

TextureHandle Textures::handle_for(const void* first, std::size_t bytes) {
  constexpr std::size_t most = 8;
  if (entries_.size() == most && !entries_.contains(first)) entries_.clear();
  Entry& entry = entries_[first];
  if (!entry.handle || entry.bytes < bytes) entry = {bytes, make_handle(first, bytes)};
  return *entry.handle;
}

#else

std::size_t Textures::most_bytes() { return SIZE_MAX; }

TextureHandle Textures::handle_for(const void* /*first*/, std::size_t /*bytes*/) { return {}; }

#endif

}  // namespace sluice
