#pragma once

#include <nanobind/nanobind.h>

#include <map>

#include "core/memory/dual_array.hpp"

namespace sluice::python {

/// How an array is asked for.
struct Request {
  bool is_writable, is_on_device;
};

/// The arrays that Python sees without a copy. Each keeps its memory alive, and once the simulation goes on, that
/// memory is no longer the simulation's. So nothing that is done with an old array can harm either.
class Loans {
 public:
  /// Some items of an array of T, as a numpy array, or on the device as an object for DLPack.
  template <class T>
  nanobind::object lend(const DualBuffer& array, IndexRange items, bool is_on_device);
  /// The same, writable if that is asked for.
  template <class T>
  nanobind::object lend(DualBuffer& array, IndexRange items, Request request);

  /// It must come before the simulation touches any array.
  void take_back();

 private:
  MemorySpace prepare(const DualBuffer& array, bool is_on_device);

  std::map<const DualBuffer*, MemorySpace> lent_;
};

/// That of DLPack, for the memory that kernels use.
int device_type();

}  // namespace sluice::python
