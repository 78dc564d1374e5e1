#pragma once

#include "core/function/function.hpp"
#include "maxwell/input/settings.hpp"

namespace sluice::maxwell {

/// How all sources go with time: a wave that is switched on gently, a pulse, or the user's function. The first two are
/// derivatives, so that a current leaves no charge behind.
class Signal {
 public:
  /// It keeps clear of the cut-off frequency of a guide, at which waves stand still and never leave.
  Signal(const Settings& settings, const Functions& functions, double cutoff);

  /// `lag` is in radians.
  double operator()(double time, double lag = 0) const;

  bool is_steady() const { return is_steady_; }
  bool is_given() const { return function_ != nullptr; }
  double frequency() const { return frequency_; }
  /// Outside these it has next to nothing.
  double bottom_frequency() const;
  double top_frequency() const;
  /// When a pulse is over, or a steady wave has its full strength.
  double duration() const { return 2 * delay_; }
  /// The standard deviation in time of the pulse or the ramp.
  double width() const { return width_; }

 private:
  bool is_steady_;
  double frequency_, width_, delay_;
  const Function* function_ = nullptr;
};

}  // namespace sluice::maxwell
