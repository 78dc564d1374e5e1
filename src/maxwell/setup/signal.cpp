#include "maxwell/setup/signal.hpp"

#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

/// The standard deviation of the spectrum. A pulse has a third of its peak at the ends of the band, and at least 0.002.
double spread_of(const Settings& settings, double cutoff) {
  const double middle = settings.middle_frequency(), half_band = settings.highest_frequency() - middle;
  const double clear_of_cutoff = cutoff > 0 ? (middle - cutoff) / 4.5 : HUGE_VAL;
  if (settings.frequency) return std::min(middle / two_pi, clear_of_cutoff);
  return std::clamp(clear_of_cutoff, half_band / 3.5, half_band / 1.5);
}

}  // namespace

Signal::Signal(const Settings& settings, const Functions& functions, double cutoff)
    : is_steady_(settings.frequency.has_value()),
      frequency_(settings.middle_frequency()),
      width_(1 / (two_pi * spread_of(settings, cutoff))),
      delay_((is_steady_ ? 5.5 : 6.5) * width_) {
  if (!settings.function) return;
  function_ = &functions.get(*settings.function, 1, settings.origin.of("FUNCT"));
  if (function_->depends_on_space() || !function_->depends_on_time())
    settings.origin.fail("FUNCT", "expected a function of the time alone");
}

double Signal::operator()(double time, double lag) const {
  if (function_ != nullptr) return function_->at(time).scalar({}).value;
  const double omega = two_pi * frequency_, x = (time - delay_) / width_, bell = std::exp(-x * x / 2);
  if (!is_steady_)
    return bell * (std::sin(omega * (time - delay_)) + x / (width_ * omega) * std::cos(omega * (time - delay_)));
  const double ramp = std::erfc(-x / std::numbers::sqrt2) / 2, slope = bell / (std::sqrt(two_pi) * width_);
  return ramp * std::cos(omega * time - lag) + slope / omega * std::sin(omega * time - lag);
}

double Signal::bottom_frequency() const { return is_given() ? 0 : frequency_ - 5 / (two_pi * width_); }

double Signal::top_frequency() const { return frequency_ + 6 / (two_pi * width_); }

}  // namespace sluice::maxwell
