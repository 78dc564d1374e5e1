#pragma once

#include <span>
#include <vector>

namespace sluice::maxwell {

/// A term  amplitude * exp(-decay_rate * t) * cos(2 pi frequency t + phase), with t counted from the first sample.
struct Mode {
  double frequency, decay_rate, amplitude;
  double error = 0;  ///< of the frequency, and of the decay rate over 2 pi
};

/// Finds the damped oscillations in a band of a signal, far more finely than a Fourier transform of that length could.
class HarmonicInversion {
 public:
  /// `interval` lies between two samples, and `noise` is their relative error.
  HarmonicInversion(double lowest, double highest, double interval, double noise);

  /// With fewer it finds nothing, and more it does not use.
  std::size_t fewest_samples() const;
  std::size_t most_samples() const;

  /// Each sample is a vector of three components. The modes come by their frequency. The error of each is how far it
  /// moves when the last third of the samples is left out.
  std::vector<Mode> find_modes(std::span<const double> samples) const;

 private:
  double lowest_, highest_, interval_, noise_;
  int decimation_;
  std::vector<double> filter_;
};

}  // namespace sluice::maxwell
