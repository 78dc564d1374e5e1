#pragma once

#include "maxwell/stepping/archive.hpp"

namespace sluice::maxwell {

/// A number of the run, and the size against which its change counts.
struct Result {
  double value, size;
};

/// Tells when results have stopped changing. It holds them against all that they were in the last third of the time,
/// since a slow ringing hardly shows from one look to the next, and a beat may return to where it was.
class Settling {
 public:
  /// The largest relative change in that third; infinite if it knows too little. `time` counts from the start.
  double look(double time, const std::vector<Result>& results);
  void forget() { history_.clear(); }

  void archive(Archive& archive) { archive.common("settling", history_); }

 private:
  std::vector<double> history_;  ///< rows of a time and the values
};

}  // namespace sluice::maxwell
