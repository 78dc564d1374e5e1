#pragma once

#include "particle/models/fluid/flip/solids.hpp"

namespace sluice::flip {

/// The value of a face that the pressure does not reach.
inline constexpr double unknown = HUGE_VAL;

/// Carries the values of faces on into the air and the solids, for the particles that reach there.
class Extension {
 public:
  /// The layout must outlive it.
  explicit Extension(Layout& layout);

  /// Where the values to be extended go. Set every face of the share, to `unknown` if it has none.
  FaceArrays& known() { return first_; }

  /// Collective. It goes two faces into the air and three into solids. Faces further out take the `rest`, or zero if
  /// that is null, so that spray flies freely.
  void extend(const Solids& solids, const FaceArrays* rest, FaceArrays& result);

 private:
  Layout& layout_;
  FaceArrays first_;
  DualArray<double> second_;
};

}  // namespace sluice::flip
