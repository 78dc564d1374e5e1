#include "core/system/gpu.hpp"

#include <array>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/system/queues.hpp"
#include "core/text.hpp"

namespace sluice {

#ifdef KOKKOS_ENABLE_CUDA

namespace {

__global__ void do_nothing() {}

std::string cuda_version(int code) { return text(code / 1000, '.', code % 1000 / 10); }

[[noreturn]] void refuse(const std::string& reason) {
  throw RunError(text("this build of sluice runs on an NVIDIA GPU, but ", reason,
                      ". The preset 'default' builds one for the CPU"));
}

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

DeviceExecution instance_of(Queue queue) {
  static std::vector<DeviceExecution> for_transfers;
  if (queue == Queue::Work) return {};
  if (for_transfers.empty()) {
    // Kernels that copy take few threads, and must not wait until one that computes has launched all of its own.
    int lowest = 0, highest = 0;
    cudaDeviceGetStreamPriorityRange(&lowest, &highest);
    std::array<cudaStream_t, 2> streams{};
    for (cudaStream_t& stream : streams) {
      if (cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest) != cudaSuccess)
        throw RunError(text("the GPU gives no further stream: ", cudaGetErrorString(cudaGetLastError())));
      for_transfers.emplace_back(stream);
    }
    Kokkos::push_finalize_hook([streams] {
      for_transfers.clear();
      for (const cudaStream_t stream : streams) cudaStreamDestroy(stream);
    });
  }
  return for_transfers[queue == Queue::Fetch ? 0 : 1];
}

void DeviceMark::set(Queue queue) {
  if (!event_) {
    cudaEvent_t event = nullptr;
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    event_ = {event, cudaEventDestroy};
  }
  cudaEventRecord(static_cast<cudaEvent_t>(event_.get()), instance_of(queue).cuda_stream());
}

void DeviceMark::hold(Queue queue) const {
  if (event_) cudaStreamWaitEvent(instance_of(queue).cuda_stream(), static_cast<cudaEvent_t>(event_.get()), 0);
}

void DeviceMark::wait() const {
  if (cudaEventSynchronize(static_cast<cudaEvent_t>(event_.get())) != cudaSuccess) DeviceExecution().fence();
}

#else

DeviceExecution instance_of(Queue /*queue*/) { return {}; }

void DeviceMark::set(Queue /*queue*/) {}

void DeviceMark::hold(Queue /*queue*/) const {}

void DeviceMark::wait() const { DeviceExecution().fence(); }

Gpu open_gpu(int /*rank_on_node*/) { return {}; }

#endif

}  // namespace sluice
