#pragma once

#include "maxwell/monitors/transform.hpp"

namespace sluice::maxwell {

/// A rectangle between nodes. `face` gives its axis, the direction that counts, and which side of the block it is.
struct Rectangle {
  Block block;
  int face;
};

/// The power through some rectangles, in the form in which the grid conserves it: E on the plane times the mean of H on
/// both sides, with half weights on the rim.
class Flux {
 public:
  Flux(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies,
       const std::vector<Rectangle>& rectangles);

  /// Collective.
  double power(int frequency) const;

 private:
  const Transform* transform_;
  DualArray<double> weights_{"maxwell::flux::weights"};
};

/// The power that a source gives to the field.
class SourcePower {
 public:
  SourcePower(Recorder& recorder, const std::string& name, const std::vector<double>& frequencies,
              const Source& source);

  /// Collective.
  double power(int frequency) const;
  bool is_wave() const { return source_.drive().wave != nullptr; }
  /// Of a plane wave.
  double intensity(int frequency) const;

 private:
  const Source& source_;
  double face_area_;
  const Transform* of_field_;
  Transform& of_line_;
};

}  // namespace sluice::maxwell
