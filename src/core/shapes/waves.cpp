#include "core/shapes/waves.hpp"

#include <algorithm>
#include <iomanip>
#include <numbers>

#include "core/random.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using std::numbers::pi;

/// Of a function that rises through zero between the two.
template <class Function>
double root_between(double lower, double upper, const Function& function) {
  for (int halving = 0; halving < 100; ++halving)
    (function((lower + upper) / 2) < 0 ? lower : upper) = (lower + upper) / 2;
  return upper;
}

/// The height of the waves over the stroke of the piston, in a form that cannot overflow.
double transfer(double kd) { return 2 * std::tanh(kd) / (1 + 2 * kd / std::sinh(2 * kd)); }

Jet sine(double frequency, double phase, double time) { return cosine({frequency * time + phase - pi / 2, frequency}); }

}  // namespace

void declare(input::Keys& keys, WaveMaker& waves) {
  using Spectrum = WaveMaker::Spectrum;
  keys.remember(waves.origin_);
  keys.add("HEIGHT", waves.height_, "From trough to crest, or for a spectrum the significant height.")
      .at_least(0)
      .required();
  keys.add("PERIOD", waves.period_, "For a spectrum, that of its peak.").above(0).required();
  keys.add("DEPTH", waves.depth_, "Of the still water at the piston.").above(0).required();
  keys.direction("DIRECTION", waves.direction_, "Where the waves travel.").required();
  keys.choice("SPECTRUM", waves.spectrum_, {{"Regular", Spectrum::Regular}, {"JONSWAP", Spectrum::Jonswap}},
              "One wave, or an irregular sea.");
  const auto is_irregular = [&waves] { return waves.spectrum_ == Spectrum::Jonswap; };
  keys.add("PEAK_ENHANCEMENT", waves.peak_enhancement_, "Its γ. With 1 it is the spectrum of Pierson and Moskowitz.")
      .at_least(1);
  keys.add("SEED", waves.seed_, "Each number gives another sea.").at_least(0);
  keys.add("RAMP", waves.ramp_time_, "The time over which the waves grow. Default: one period.").above(0);
  keys.add("ABSORB", waves.absorbs_, "Whether the piston also takes up the waves that come back.");
  keys.then([&waves, is_irregular] {
    for (const char* key : {"PEAK_ENHANCEMENT", "SEED"}) {
      if (waves.origin_.has(key) && !is_irregular()) waves.origin_.fail(key, "needs SPECTRUM: JONSWAP");
    }
  });
}

WaveMaker::Component WaveMaker::component(double frequency, double amplitude, double phase, double gravity) const {
  const double deep = frequency * frequency * depth_ / gravity;
  const double kd = root_between(0, deep + 1, [&](double x) { return x * std::tanh(x) - deep; });
  const double near = root_between(pi / 2, pi, [&](double x) { return x * std::tan(x) + deep; });
  const double half_stroke = amplitude / transfer(kd);
  return {.frequency = frequency,
          .wavenumber = kd / depth_,
          .phase = phase,
          .amplitude = amplitude,
          .half_stroke = half_stroke,
          .near_amplitude = half_stroke * 4 * std::pow(std::sin(near), 2) / (std::sin(2 * near) + 2 * near),
          .near_decay = near / depth_};
}

/// Each band has one wave at a random frequency within it, so that the sea never repeats.
void WaveMaker::add_spectrum(double gravity) {
  constexpr int bands = 128;
  constexpr double lowest = 0.55, highest = 3;  // times the peak; 99 % of the energy lies between them
  std::vector<std::pair<double, double>> densities;
  double total = 0;
  for (int band = 0; band < bands; ++band) {
    const double f = lowest + (highest - lowest) * (band + RandomKey(seed_)[0][band].uniform()) / bands;
    const double peak = std::exp(-std::pow((f - 1) / (f < 1 ? 0.07 : 0.09), 2) / 2);
    total +=
        densities
            .emplace_back(f, std::pow(f, -5) * std::exp(-1.25 * std::pow(f, -4)) * std::pow(peak_enhancement_, peak))
            .second;
  }
  for (int band = 0; band < bands; ++band) {
    const auto [f, density] = densities[band];
    components_.push_back(component(2 * pi * f / period_, height_ * std::sqrt(density / (8 * total)),
                                    2 * pi * RandomKey(seed_)[1][band].uniform(), gravity));
  }
}

void WaveMaker::tune_to(double gravity) {
  components_.clear();
  const Component peak = component(2 * pi / period_, height_ / 2, 0, gravity);
  const double kd = peak.wavenumber * depth_;
  const double highest = std::min(0.142 * 2 * pi / peak.wavenumber * std::tanh(kd), 0.78 * depth_);  // Miche, McCowan
  if (height_ > highest)
    origin_.fail("HEIGHT",
                 text("a wave of this period and depth breaks above a height of ", std::setprecision(3), highest));
  velocity_per_elevation_ = peak.frequency / transfer(kd);
  if (spectrum_ == Spectrum::Jonswap) return add_spectrum(gravity);

  components_.push_back(peak);
  const double s = std::sinh(std::min(kd, 20.0)), c = std::cosh(std::min(kd, 20.0));
  second_amplitude_ = peak.wavenumber * height_ * height_ / 16 * c * (3 + 2 * s * s) / (s * s * s);
  // Madsen's (1971) second harmonic cancels the free wave of long waves. It fails with Stokes's theory.
  const double ursell = height_ * std::pow(2 * pi / kd, 2) / depth_, madsen = 3 * c / (s * s * s) - 2 / transfer(kd);
  second_stroke_ = ursell < 8 * pi * pi / 3 && kd < 1.5 ? height_ * height_ / (32 * depth_) * madsen : 0;
  if (ursell >= 8 * pi * pi / 3) second_amplitude_ = 0;
}

Jet WaveMaker::ramp(double time) const {
  const double duration = ramp_time_.value_or(period_);
  if (time >= duration) return {1};
  return time <= 0 ? Jet{} : Jet{0.5} - Jet{0.5} * cosine({pi * time / duration, pi / duration});
}

Jet WaveMaker::displacement(double time) const {
  if (components_.empty()) throw InputError(origin_.section, "needs a run of particles with gravity");
  Jet sum = Jet{second_stroke_} * sine(4 * pi / period_, 0, time);
  for (const Component& own : components_) sum = sum + Jet{own.half_stroke} * sine(own.frequency, own.phase, time);
  return ramp(time) * sum + Jet{correction.at(time), correction.velocity};
}

double WaveMaker::elevation(double distance, double time) const {
  const Jet growth = ramp(time);
  double sum = 0;
  for (const Component& own : components_) {
    const double at_piston = own.frequency * time + own.phase, phase = at_piston - own.wavenumber * distance;
    sum += own.amplitude * (growth.value * std::cos(phase) + growth.first / own.frequency * std::sin(phase)) +
           growth.value * (own.near_amplitude * std::exp(-own.near_decay * distance) * std::sin(at_piston) +
                           growth.value * second_amplitude_ * std::cos(2 * phase));
  }
  return sum;
}

}  // namespace sluice
