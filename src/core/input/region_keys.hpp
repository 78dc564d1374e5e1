#pragma once

#include "core/geometry/box.hpp"
#include "core/input/keys.hpp"

namespace sluice {

/// Declares LOWER and UPPER, which confine an output to a box. A side that is not given stays as it is.
inline void declare_region(input::Keys& keys, Box& region, const input::Origin& origin) {
  keys.add("LOWER", region.lower, "Takes only particles above this corner.").default_value.clear();
  keys.add("UPPER", region.upper, "Takes only particles below this corner.").default_value.clear();
  keys.then([&region, &origin] {
    if (!region.overlaps(region)) origin.fail("UPPER", "lies below LOWER");
  });
}

}  // namespace sluice
