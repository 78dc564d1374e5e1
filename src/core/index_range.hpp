#pragma once

namespace sluice {

/// The indices begin, ..., end - 1.
struct IndexRange {
  int begin = 0;
  int end = 0;

  constexpr int size() const { return end - begin; }
  constexpr bool empty() const { return end <= begin; }
  bool operator==(const IndexRange&) const = default;
};

}  // namespace sluice
