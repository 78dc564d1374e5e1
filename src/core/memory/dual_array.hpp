#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/index_range.hpp"
#include "core/ledger.hpp"

namespace sluice {

enum class Access : std::uint8_t {
  Read,      ///< brings the side up to date
  Write,     ///< brings the side up to date and makes the other one stale
  Overwrite  ///< makes the other side stale and copies nothing: the caller sets every item
};

/// The untyped part of DualArray: the one owner of a Kokkos::DualView and the one place that copies between the sides.
///
/// A side has no memory until it is first asked for. Items that were never written are zero. An array that the ledger
/// keeps on the host has only that side, and gives it to the device too.
/// A pointer holds until the next call that changes the size or accesses the other side.
class DualBuffer {
 public:
  DualBuffer(std::string label, std::size_t item_bytes);
  ~DualBuffer();
  DualBuffer(DualBuffer&&) noexcept;
  DualBuffer& operator=(DualBuffer&&) noexcept;

  std::size_t size() const { return size_; }
  IndexRange indices() const { return {0, static_cast<int>(size_)}; }
  std::size_t capacity() const { return capacity_; }
  std::size_t item_bytes() const { return item_bytes_; }

  bool is_allocated(MemorySpace space) const;
  bool is_current(MemorySpace space) const;

  /// The side to work on so that nothing is copied: the device if it is up to date, else the host.
  MemorySpace current_side() const { return is_current(MemorySpace::Device) ? MemorySpace::Device : MemorySpace::Host; }

  /// Whether either side has been asked for.
  bool is_touched() const { return is_current(MemorySpace::Host) || is_current(MemorySpace::Device); }

  const void* read_bytes(MemorySpace space) const { return access(space, Access::Read); }
  void* write_bytes(MemorySpace space) { return access(space, Access::Write); }
  void* overwrite_bytes(MemorySpace space) { return access(space, Access::Overwrite); }

  /// Copies some items from the side that is current. Unlike `read`, it leaves no copy of the whole array on the host.
  void copy_to_host(IndexRange items, void* target) const;

  /// Keeps the items that fit and appends zeros, on the sides that are current. Growing leaves an eighth in reserve.
  void resize(std::size_t size);

  /// Like a `resize` that grows, but the caller must set the new items next.
  void extend(std::size_t size);

  /// Sets the size and forgets the contents, which the caller must overwrite next. For work arrays.
  void resize_for_overwrite(std::size_t size);

  /// Returns the memory beyond the size, and that of a stale side.
  void shrink_to_fit();

  /// Empties the array and returns all its memory.
  void release();

  /// Makes the host's side pinned memory, which is slower to get, and faster to copy to and from a GPU. It may move.
  void pin_host_side() const;

  /// For code that keeps pointers as long as it likes, such as a script. The memory of a side that has just been
  /// accessed stays allocated while the result lives.
  std::shared_ptr<void> lend(MemorySpace space) const;

  /// If a loan still lives, the array moves to new memory and leaves the old to it. No other call may come between
  /// `lend` and this one, except accesses of the same side.
  void take_back() const;

  /// Grows with every access that may write.
  std::uint64_t revision() const;

 protected:
  /// Its copies are not counted as transfers, and it is never kept on the host.
  void mark_as_value() { is_value_ = true; }

 private:
  struct Sides;
  void* access(MemorySpace space, Access access) const;
  void move_to_capacity(std::size_t capacity);
  std::size_t capacity_for(std::size_t size) const;

  std::size_t item_bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  bool is_value_ = false;
  std::unique_ptr<Sides> sides_;
};

/// An array that lives on the host, on the device, or on both. Each item is `width` values of T.
/// Host code takes pointers from here; kernels take views from core/memory/views.hpp.
template <class T>
class DualArray : public DualBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit DualArray(std::string label, std::size_t size = 0, int width = 1)
      : DualBuffer(std::move(label), width * sizeof(T)) {
    resize(size);
  }

  int width() const { return static_cast<int>(item_bytes() / sizeof(T)); }

  const T* read(MemorySpace space = MemorySpace::Host) const { return static_cast<const T*>(read_bytes(space)); }
  T* write(MemorySpace space = MemorySpace::Host) { return static_cast<T*>(write_bytes(space)); }
  T* overwrite(MemorySpace space = MemorySpace::Host) { return static_cast<T*>(overwrite_bytes(space)); }

  /// Replaces the contents, on the host.
  void assign(const std::vector<T>& values) {
    resize_for_overwrite(values.size() / width());
    std::copy(values.begin(), values.end(), overwrite());
  }
};

/// A few numbers that kernels leave for the host, such as flags and bounds. Its copies do not count as transfers.
template <class T>
class DeviceValue : private DualArray<T> {
  static_assert(sizeof(T) <= 512, "anything larger is an array, and its transfers must be counted");

 public:
  explicit DeviceValue(std::string label) : DualArray<T>(std::move(label), 1) {
    this->mark_as_value();
    this->pin_host_side();
  }

  T get() const { return *this->read(MemorySpace::Host); }
  void set(const T& value) { *this->overwrite(MemorySpace::Host) = value; }
  T* pointer(MemorySpace space = MemorySpace::Device) { return this->write(space); }
};

}  // namespace sluice
