#include "loans.hpp"

#include <nanobind/ndarray.h>

#include <array>

#include "process.hpp"

namespace nb = nanobind;

namespace sluice::python {
namespace {

/// `data` is that of the side which has just been accessed.
template <class T>
nb::object wrap(T* data, const DualBuffer& array, IndexRange items, MemorySpace space) {
  using Memory = std::shared_ptr<void>;
  const nb::capsule owner(new Memory(array.lend(space)),
                          [](void* memory) noexcept { delete static_cast<Memory*>(memory); });
  const std::size_t width = array.item_bytes() / sizeof(T), rank = width == 1 ? 1 : 2;
  const std::array<std::size_t, 2> shape{static_cast<std::size_t>(items.size()), width};
  data += items.begin * width;
  if (space == MemorySpace::Host)
    return nb::ndarray<nb::numpy, T>(data, rank, shape.data(), owner).cast(nb::rv_policy::reference);
  wait_for_device();  // the borrower may work in another stream
  return nb::ndarray<nb::array_api, T>(data, rank, shape.data(), owner, nullptr, nb::dtype<T>(), device_type(),
                                       runtime().gpu_number())
      .cast(nb::rv_policy::reference);
}

}  // namespace

int device_type() {
  return !backend_is_gpu()          ? nb::device::cpu::value
         : backend_name() == "Cuda" ? nb::device::cuda::value
                                    : nb::device::rocm::value;
}

MemorySpace Loans::prepare(const DualBuffer& array, bool is_on_device) {
  const MemorySpace space = is_on_device ? MemorySpace::Device : MemorySpace::Host;
  if (const auto earlier = lent_.find(&array); earlier != lent_.end() && earlier->second != space) {
    wait_for_all_streams();
    array.take_back();
  }
  return lent_[&array] = space;
}

template <class T>
nb::object Loans::lend(const DualBuffer& array, IndexRange items, bool is_on_device) {
  const MemorySpace space = prepare(array, is_on_device);
  return wrap(static_cast<const T*>(array.read_bytes(space)), array, items, space);
}

template <class T>
nb::object Loans::lend(DualBuffer& array, IndexRange items, Request request) {
  if (!request.is_writable) return lend<T>(array, items, request.is_on_device);
  const MemorySpace space = prepare(array, request.is_on_device);
  return wrap(static_cast<T*>(array.write_bytes(space)), array, items, space);
}

void Loans::take_back() {
  if (lent_.empty()) return;
  wait_for_all_streams();
  for (const auto& loan : std::exchange(lent_, {})) loan.first->take_back();
}

template nb::object Loans::lend<double>(const DualBuffer&, IndexRange, bool);
template nb::object Loans::lend<double>(DualBuffer&, IndexRange, Request);
template nb::object Loans::lend<std::int64_t>(DualBuffer&, IndexRange, Request);

}  // namespace sluice::python
