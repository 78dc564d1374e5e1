// The partners that a particle has lost lie in its contact records. This is part of the restart format.
#pragma once

#include "particle/views.hpp"

namespace sluice::pd {

/// A record holds five identifiers. Those that the last of a particle does not need are negative.
inline constexpr int partners_per_record = sizeof(ContactRecord) / sizeof(double);

struct LostPartners {
  ConstScalarView first, count;
  const double* identifiers;

  LostPartners(const ConstScalarView& first_records, const ConstScalarView& record_counts,
               const DualArray<ContactRecord>& records)
      : first(first_records),
        count(record_counts),
        identifiers(reinterpret_cast<const double*>(records.read(MemorySpace::Device))) {}

  SLUICE_INLINE const double* begin(int i) const {
    return identifiers + partners_per_record * static_cast<long>(first(i));
  }

  SLUICE_INLINE int size(int i) const {
    int size = partners_per_record * static_cast<int>(count(i));
    while (size > 0 && begin(i)[size - 1] < 0) --size;
    return size;
  }

  /// They ascend.
  SLUICE_INLINE bool include(int i, Identifier partner) const {
    const auto wanted = static_cast<double>(partner);
    int low = 0;
    for (int high = partners_per_record * static_cast<int>(count(i)); low < high;) {
      const int middle = (low + high) / 2;
      const double found = begin(i)[middle];
      if (found == wanted) return true;
      if (found >= 0 && found < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return false;
  }
};

}  // namespace sluice::pd
