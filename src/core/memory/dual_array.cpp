#include "core/memory/dual_array.hpp"

#include <algorithm>
#include <cstring>

#include "core/context.hpp"
#include "core/error.hpp"
#include "core/kokkos.hpp"
#include "core/system/pages.hpp"
#include "core/text.hpp"

#include <Kokkos_DualView.hpp>

namespace sluice {
namespace {

using Byte = unsigned char;
using Dual = Kokkos::DualView<Byte*, Kokkos::LayoutRight, DeviceExecution>;
using Span = std::pair<std::size_t, std::size_t>;

/// As a float or a double this is NaN; as an index, -1.
constexpr Byte poison = 0xFF;

/// The memory of one side, entered in the ledger.
template <class View, MemorySpace space>
class Side {
 public:
  bool current = false;
  bool pinned = false;

  Side() = default;
  Side(const Side&) = delete;
  Side& operator=(const Side&) = delete;
  ~Side() { release(); }

  bool allocated() const { return allocated_; }
  Byte* data() const { return view_.data(); }
  View part(std::size_t begin, std::size_t end) const { return Kokkos::subview(view_, Span{begin, end}); }
  View first(std::size_t bytes) const { return part(0, bytes); }

  void fill(std::size_t begin, std::size_t end, Byte value) const {
    if (!allocated_ || begin >= end) return;
    // Kokkos sets one item at a time, so whole words are far quicker than bytes.
    using Word = std::uint64_t;
    const std::size_t words = begin % sizeof(Word) == 0 ? (end - begin) / sizeof(Word) : 0,
                      rest = begin + words * sizeof(Word);
    const Kokkos::View<Word*, typename View::device_type> whole(reinterpret_cast<Word*>(data() + begin), words);
    if (words > 0) Kokkos::deep_copy(whole, value * Word{0x0101010101010101});
    if (rest < end) Kokkos::deep_copy(part(rest, end), value);
  }

  void allocate(const std::string& label, std::size_t bytes, std::size_t bytes_to_keep) {
    MemoryLedger& ledger = *ledger_;
    if (space == MemorySpace::Device && ledger.device_bytes + bytes > ledger.device_limit) {
      throw RunError(out_of_memory(label, bytes) + text("; --device-memory allows ", byte_size(ledger.device_limit)));
    }
    View fresh;
    try {
      if constexpr (space == MemorySpace::Host) {
        if (pinned) fresh = Kokkos::View<Byte*, Kokkos::LayoutRight, PinnedMemory>(uninitialised(label), bytes);
      }
      if (!pinned) fresh = View(uninitialised(label), bytes);
    } catch (const std::exception&) {
      throw RunError(out_of_memory(label, bytes));
    }
    if (space == MemorySpace::Host && !pinned) prefer_huge_pages(fresh.data(), bytes);
    ledger.add(space, bytes);
    if (bytes_to_keep > 0) Kokkos::deep_copy(Kokkos::subview(fresh, Span{0, bytes_to_keep}), first(bytes_to_keep));
    ledger.remove(space, view_.size());
    view_ = fresh;
    allocated_ = true;
  }

  std::shared_ptr<void> lend() {
    std::shared_ptr<void> loan = loan_.expired() ? std::make_shared<View>(view_) : loan_.lock();
    loan_ = loan;
    return loan;
  }

  void take_back(const std::string& label, std::size_t used_bytes) {
    if (std::exchange(loan_, {}).expired()) return;
    if (current) return allocate(label, view_.size(), used_bytes);
    release();
  }

  void release() {
    ledger_->remove(space, view_.size());
    view_ = View();
    allocated_ = current = false;
  }

 private:
  std::string out_of_memory(const std::string& label, std::size_t bytes) const {
    return text("out of ", space == MemorySpace::Host ? "host" : "device", " memory: ", label, " needs ",
                byte_size(bytes), " beside the ", byte_size(ledger_->bytes_in(space)), " in use");
  }

  std::shared_ptr<MemoryLedger> ledger_ = Context::current().ledger;
  View view_;
  std::weak_ptr<void> loan_;
  bool allocated_ = false;
};

}  // namespace

// Which side is current is kept here and not in the DualView: one cannot exist before both of its sides do, and on
// host-only builds its flags differ between versions of Kokkos.
struct DualBuffer::Sides {
  std::string label;
  bool checking = memory_ledger().checking;
  Side<Dual::t_host, MemorySpace::Host> host;
  Side<Dual::t_dev, MemorySpace::Device> device;
  Dual dual;  ///< pairs the used parts of the sides, from the first copy until the size changes

  bool stays_on_host = false;
  std::uint64_t revision = 0;

  bool is_separate(MemorySpace space) const {
    return space == MemorySpace::Device && (on_gpu || checking) && !stays_on_host;
  }

  void let_kernels_finish() const {
    if (on_gpu && stays_on_host) DeviceExecution().fence();
  }

  template <class Action>
  void for_both(const Action& action) {
    action(host);
    action(device);
  }

  void copy_to(MemorySpace space, std::size_t bytes) {
    if constexpr (on_gpu) {
      if (dual.extent(0) != bytes) dual = Dual(device.first(bytes), host.first(bytes));
      if (space == MemorySpace::Device) {
        dual.modify_host();
        dual.sync_device(DeviceExecution());
      } else {
        dual.modify_device();
        dual.sync_host(DeviceExecution());
      }
      // One wait, where a plain sync has three.
      DeviceExecution().fence();
    } else if (space == MemorySpace::Device) {  // a DualView of two host views would skip the copy, or abort
      Kokkos::deep_copy(device.first(bytes), host.first(bytes));
    } else {
      Kokkos::deep_copy(host.first(bytes), device.first(bytes));
    }
  }
};

DualBuffer::DualBuffer(std::string label, std::size_t item_bytes)
    : item_bytes_(item_bytes), sides_(std::make_unique<Sides>()) {
  sides_->label = std::move(label);
}

DualBuffer::~DualBuffer() = default;
DualBuffer::DualBuffer(DualBuffer&&) noexcept = default;
DualBuffer& DualBuffer::operator=(DualBuffer&&) noexcept = default;

bool DualBuffer::is_allocated(MemorySpace space) const {
  return sides_->is_separate(space) ? sides_->device.allocated() : sides_->host.allocated();
}

bool DualBuffer::is_current(MemorySpace space) const {
  return sides_->is_separate(space) ? sides_->device.current : sides_->host.current;
}

void* DualBuffer::access(MemorySpace space, Access access) const {
  if (memory_ledger().keeps_on_host && !is_value_ && sides_->is_separate(space) && !sides_->device.allocated()) {
    pin_host_side();
    sides_->stays_on_host = true;
  }
  if (space == MemorySpace::Host) sides_->let_kernels_finish();
  if (access != Access::Read) ++sides_->revision;
  const std::size_t bytes = size_ * item_bytes_;
  const auto prepare = [&](auto& side, auto& other) {
    if (!side.allocated()) side.allocate(sides_->label, capacity_ * item_bytes_, 0);
    if (access == Access::Overwrite) {
      if (sides_->checking) side.fill(0, bytes, poison);
    } else if (!side.current && !other.current) {
      side.fill(0, bytes, 0);
    } else if (!side.current && bytes > 0) {
      sides_->copy_to(space, bytes);
      if (!is_value_) memory_ledger().transfer_bytes += bytes;
    }
    side.current = true;
    if (access != Access::Read && other.current) {
      other.current = false;
      if (sides_->checking) other.fill(0, bytes, poison);
    }
    return side.data();
  };
  return sides_->is_separate(space) ? prepare(sides_->device, sides_->host) : prepare(sides_->host, sides_->device);
}

void DualBuffer::copy_to_host(IndexRange items, void* target) const {
  if (items.empty()) return;
  const std::size_t begin = items.begin * item_bytes_, bytes = items.size() * item_bytes_;
  if (sides_->host.current) {
    sides_->let_kernels_finish();
    std::memcpy(target, sides_->host.data() + begin, bytes);
  } else if (sides_->device.current) {
    Kokkos::deep_copy(Dual::t_host(static_cast<Byte*>(target), bytes), sides_->device.part(begin, begin + bytes));
    if (!is_value_) memory_ledger().transfer_bytes += bytes;
  } else {
    std::memset(target, 0, bytes);
  }
}

std::size_t DualBuffer::capacity_for(std::size_t size) const { return is_touched() ? size + size / 8 : size; }

void DualBuffer::move_to_capacity(std::size_t capacity) {
  sides_->dual = Dual();
  sides_->for_both([&](auto& side) {
    if (!side.current) {
      side.release();
    } else if (capacity != capacity_) {
      side.allocate(sides_->label, capacity * item_bytes_, size_ * item_bytes_);
    }
  });
  capacity_ = capacity;
}

void DualBuffer::resize(std::size_t size) {
  if (size > capacity_ || !(is_allocated(MemorySpace::Host) || is_allocated(MemorySpace::Device))) {
    move_to_capacity(capacity_for(size));
  }
  sides_->for_both([&](auto& side) {
    if (side.current || sides_->checking) side.fill(size_ * item_bytes_, size * item_bytes_, side.current ? 0 : poison);
  });
  size_ = size;
}

void DualBuffer::extend(std::size_t size) {
  if (size > capacity_ || sides_->checking) return resize(size);
  size_ = size;
}

void DualBuffer::resize_for_overwrite(std::size_t size) {
  const std::size_t capacity = capacity_for(size);
  sides_->for_both([](auto& side) { side.current = false; });
  if (size > capacity_) move_to_capacity(capacity);
  size_ = size;
}

void DualBuffer::shrink_to_fit() { move_to_capacity(size_); }

void DualBuffer::release() {
  resize_for_overwrite(0);
  shrink_to_fit();
}

void DualBuffer::pin_host_side() const {
  auto& host = sides_->host;
  if (std::exchange(host.pinned, true) || !on_gpu || !host.allocated()) return;
  sides_->dual = Dual();
  host.allocate(sides_->label, capacity_ * item_bytes_, host.current ? size_ * item_bytes_ : 0);
}

std::shared_ptr<void> DualBuffer::lend(MemorySpace space) const {
  return sides_->is_separate(space) ? sides_->device.lend() : sides_->host.lend();
}

void DualBuffer::take_back() const {
  sides_->dual = Dual();
  sides_->for_both([&](auto& side) { side.take_back(sides_->label, size_ * item_bytes_); });
}

std::uint64_t DualBuffer::revision() const { return sides_->revision; }

}  // namespace sluice
