#pragma once

#include <optional>
#include <vector>

#include "core/function/jet.hpp"
#include "core/input/keys.hpp"

namespace sluice {

/// The motion of a piston that makes given waves, by linear theory (Biesel & Suquet 1951). docs/waves.md has the
/// formulas.
class WaveMaker {
 public:
  /// It must come before the piston moves. Waves that would break are an InputError.
  void tune_to(double gravity);

  Vec3d direction() const { return direction_.value(); }
  double depth() const { return depth_; }
  double period() const { return period_; }
  bool absorbs() const { return absorbs_; }
  const input::Origin& origin() const { return origin_; }

  /// Along the direction, with the correction.
  Jet displacement(double time) const;
  /// What the piston alone makes of the surface, at a distance from where it started.
  double elevation(double distance, double time) const;
  /// The velocity with which it follows a wave of unit height that comes back, at the period.
  double velocity_per_elevation() const { return velocity_per_elevation_; }

  /// A steady motion on top, by which it absorbs.
  struct Correction {
    double since = 0, start = 0, velocity = 0;
    double still_volume = 0;  ///< that the gauge has read at the start

    double at(double time) const { return start + velocity * (time - since); }
  } correction;

  friend void declare(input::Keys& keys, WaveMaker& waves);

 private:
  struct Component {
    double frequency, wavenumber, phase;
    double amplitude, half_stroke;
    double near_amplitude, near_decay;  ///< of the first evanescent mode
  };
  enum class Spectrum : std::uint8_t { Regular, Jonswap };

  Component component(double frequency, double amplitude, double phase, double gravity) const;
  void add_spectrum(double gravity);
  Jet ramp(double time) const;

  double height_ = 0, period_ = 0, depth_ = 0, peak_enhancement_ = 3.3;
  std::optional<double> ramp_time_;
  std::optional<Vec3d> direction_;
  Spectrum spectrum_ = Spectrum::Regular;
  int seed_ = 0;
  bool absorbs_ = false;
  input::Origin origin_;

  std::vector<Component> components_;
  double second_stroke_ = 0, second_amplitude_ = 0, velocity_per_elevation_ = 0;
};

}  // namespace sluice
