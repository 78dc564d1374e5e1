#pragma once

#include <array>
#include <limits>

#include "core/memory/dual_array.hpp"
#include "core/portability.hpp"

namespace sluice {

/// Several maxima that stay on the device. To raise them, include maxima_kernels.hpp.
template <unsigned count, class T>
class Maxima {
 public:
  struct Values {
    static constexpr T lowest = std::numeric_limits<T>::lowest();

    T largest[count];

    static SLUICE_INLINE Values at_start() {
      Values values;
      for (T& value : values.largest) value = lowest;
      return values;
    }
  };

  explicit Maxima(std::string label) : values_(std::move(label)) { values_.set(Values::at_start()); }

  /// `body(i, largest)` raises the entries that concern i, among the first `used`. The host does not wait.
  template <class Body>
  void raise(const char* label, IndexRange range, const Body& body, int used = count);

  /// Waits for them, and lets them start anew.
  Values take();

  /// A kernel that takes them must put `Values::at_start()` in their place.
  Values* on_device() { return values_.pointer(); }

 private:
  DeviceValue<Values> values_;
};

}  // namespace sluice
