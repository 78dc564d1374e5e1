#pragma once

#include "maxwell/monitors/harmonic_inversion.hpp"
#include "maxwell/monitors/points.hpp"

namespace sluice::maxwell {

/// The modes that ring at a point once the pulse is over.
class Resonances {
 public:
  Resonances(const Recorder& recorder, const ProbeSettings& settings);

  /// Collective. It follows each step.
  void record();

  /// Without those that are too weak to tell from the rest.
  std::vector<Mode> modes() const;
  /// Whether the frequencies are known to the tolerance, and the decay rates to a hundred times that.
  bool are_settled() const;
  /// Whether it can learn no more.
  bool is_full() const { return samples_.size() / 3 >= inversion_.most_samples(); }

  void archive(Archive& archive, const std::string& name) { archive.common(name, samples_); }

 private:
  const Solver& solver_;
  int stride_;
  PointReader reader_;
  HarmonicInversion inversion_;
  std::vector<double> samples_;
};

}  // namespace sluice::maxwell
