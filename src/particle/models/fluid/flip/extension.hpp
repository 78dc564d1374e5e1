#pragma once

#include "particle/models/fluid/flip/solids.hpp"

namespace sluice::flip {

/// The value of a face that the pressure does not reach.
inline constexpr double unknown = HUGE_VAL;

/// Carries what a pressure has changed on into the air and the solids, for the particles that reach there. Those faces
/// keep their own velocity beside it. Giving them their neighbours' would damp waves and let liquid slip along walls.
class Extension {
 public:
  /// The layout must outlive it.
  explicit Extension(Layout& layout);

  /// Where the changes go. Set every face of the share, to `unknown` if it has none.
  FaceArrays& changes() { return first_; }

  /// Collective. The result is `start` with the changes, which go two faces into the air and three into solids. Faces
  /// further out take the `rest`, so that spray flies freely.
  void extend(const Solids& solids, const FaceArrays& start, const FaceArrays& rest, FaceArrays& result);

 private:
  Layout& layout_;
  FaceArrays first_;
  DualArray<double> second_;
};

}  // namespace sluice::flip
