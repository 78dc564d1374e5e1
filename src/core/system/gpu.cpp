#include "core/system/gpu.hpp"

#include <array>
#include <string_view>

#include "core/error.hpp"
#include "core/kokkos.hpp"
#include "core/text.hpp"

namespace sluice {

#ifdef SLUICE_GPU
namespace {

__global__ void do_nothing() {}

[[noreturn]] void refuse(const std::string& reason) {
  const bool is_nvidia = std::string_view(DeviceExecution::name()) == "Cuda";
  throw RunError(text("this build of sluice runs on an ", is_nvidia ? "NVIDIA" : "AMD", " GPU, but ", reason,
                      ". The preset 'default' builds one for the CPU"));
}

}  // namespace
#endif

#if defined(KOKKOS_ENABLE_CUDA)

namespace {

std::string cuda_version(int code) { return text(code / 1000, '.', code % 1000 / 10); }

int count_gpus() {
  int driver = 0, count = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) refuse("no NVIDIA driver is installed");
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    refuse(text("the driver is too old: it supports CUDA ", cuda_version(driver), ", and ",
                cuda_version(CUDART_VERSION), " is needed"));
  }
  if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0))
    refuse("none is visible; see nvidia-smi and CUDA_VISIBLE_DEVICES");
  if (status != cudaSuccess) refuse(text("the driver reports: ", cudaGetErrorString(status)));
  return count;
}

}  // namespace

Gpu open_gpu(int rank_on_node) {
  const int number = rank_on_node % count_gpus();
  cudaDeviceProp card;
  std::size_t free_bytes = 0, total_bytes = 0;
  cudaError_t status = cudaGetDeviceProperties(&card, number);
  if (status == cudaSuccess) status = cudaSetDevice(number);
  if (status == cudaSuccess) status = cudaMemGetInfo(&free_bytes, &total_bytes);
  if (status != cudaSuccess) refuse(text("GPU ", number, " cannot be used: ", cudaGetErrorString(status)));

  cudaFuncAttributes code;
  if (cudaFuncGetAttributes(&code, do_nothing) != cudaSuccess || code.ptxVersion / 10 != card.major) {
    refuse(text("not on this ", card.name, " of compute capability ", card.major, '.', card.minor,
                "; configure with -DSLUICE_CUDA_SM=", card.major, card.minor, " if nvcc still supports it"));
  }
  return {number, card.name, std::hash<std::string_view>()({card.uuid.bytes, sizeof(card.uuid.bytes)}),
          static_cast<double>(free_bytes)};
}

#elif defined(KOKKOS_ENABLE_HIP)

namespace {

int count_gpus() {
  int count = 0;
  const hipError_t status = hipGetDeviceCount(&count);
  if (status == hipErrorNoDevice || (status == hipSuccess && count == 0))
    refuse("none is visible; see rocminfo and ROCR_VISIBLE_DEVICES");
  if (status != hipSuccess) refuse(text("the driver reports: ", hipGetErrorString(status)));
  return count;
}

}  // namespace

Gpu open_gpu(int rank_on_node) {
  const int number = rank_on_node % count_gpus();
  hipDeviceProp_t card;
  std::array<char, 64> bus{};
  std::size_t free_bytes = 0, total_bytes = 0;
  hipError_t status = hipGetDeviceProperties(&card, number);
  if (status == hipSuccess) status = hipDeviceGetPCIBusId(bus.data(), bus.size(), number);
  if (status == hipSuccess) status = hipSetDevice(number);
  if (status == hipSuccess) status = hipMemGetInfo(&free_bytes, &total_bytes);
  if (status != hipSuccess) refuse(text("GPU ", number, " cannot be used: ", hipGetErrorString(status)));

  hipFuncAttributes code;
  if (hipFuncGetAttributes(&code, reinterpret_cast<const void*>(&do_nothing)) != hipSuccess) {
    const std::string_view target = card.gcnArchName;  // such as gfx90a:xnack-
    refuse(text("not on this ", card.name, "; configure with -DSLUICE_HIP_ARCH=", target.substr(0, target.find(':'))));
  }
  return {number, card.name, std::hash<std::string_view>()(bus.data()), static_cast<double>(free_bytes)};
}

#else

Gpu open_gpu(int /*rank_on_node*/) { return {}; }

#endif

}  // namespace sluice
