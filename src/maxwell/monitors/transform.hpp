#pragma once

#include <complex>
#include <deque>

#include "maxwell/stepping/solver.hpp"

namespace sluice::maxwell {

struct Phasor {
  double real, imaginary;
};

/// The real part of one times the conjugate of the other.
SLUICE_INLINE double in_phase(const Phasor& a, const Phasor& b) { return a.real * b.real + a.imaginary * b.imaginary; }

/// The sums of a Transform at one frequency.
struct PhasorView {
  const double *real, *imaginary;

  SLUICE_INLINE Phasor operator[](int item) const { return {real[item], imaginary[item]}; }
};

/// Adds the present values to a Transform, in a kernel.
struct Accumulator {
  double* sums;
  const double* factors;  ///< for each frequency, those of E and of H
  int count, electric_count, frequency_count;

  SLUICE_INLINE void add(int item, double value) const {
    const double* factor = factors + (item < electric_count ? 0 : 2);
    for (long k = 0; k < frequency_count; ++k) {
      sums[2 * k * count + item] += factor[4 * k] * value;
      sums[(2 * k + 1) * count + item] += factor[4 * k + 1] * value;
    }
  }
};

/// A running Fourier transform of a list of values, in double precision. Divided by that of the signal, it gives the
/// answer to a steady source at each frequency. A pulse is summed as a whole, and a steady wave in windows.
class Transform {
 public:
  struct Items {
    std::string name;
    int count = 0;
    int electric_count = 0;   ///< the others are half a step behind
    Archive::KeyOf key_of{};  ///< empty if every rank has the same list
    std::function<void(const Accumulator&)> gather{};
  };

  Transform(const Solver& solver, std::vector<double> frequencies);

  /// It starts again from zero.
  void set_items(Items items);

  int count() const { return items_.count; }

  /// Of the last whole window, or of all that a pulse has done so far.
  PhasorView phasors(int frequency, MemorySpace space = MemorySpace::Device) const;
  /// What they must be multiplied with; not finite while there are none.
  std::complex<double> scale(int frequency) const;

  void sample(double electric_weight, double magnetic_weight);
  void close_window();
  void archive(Archive& archive);

 private:
  struct Sums {
    DualArray<double> of_items{"maxwell::transform::sums"};
    std::vector<double> of_signal;
  };

  const Sums& readable() const { return solver_.plan().signal.is_steady() ? closed_ : open_; }

  const Solver& solver_;
  std::vector<double> frequencies_;
  Items items_;
  Sums open_, closed_;
  DualArray<double> on_device_{"maxwell::transform::frequencies"}, factors_{"maxwell::transform::factors"};
};

/// Places in the fields, first of E and then of H.
struct Taps {
  std::vector<Tap> taps;
  std::vector<std::uint64_t> keys;
  int electric_count = 0;

  void add(const grid::Grid& grid, const Cell& cell, int component, const Vec3<float>& upper_share = {});
};

/// Owns the transforms of a run, and decides when they sample.
class Recorder {
 public:
  explicit Recorder(const Solver& solver);

  const Solver& solver() const { return solver_; }
  /// The steps from one sample to the next.
  int stride() const { return stride_; }

  /// They last as long as the recorder.
  Transform& add(std::vector<double> frequencies) { return transforms_.emplace_back(solver_, std::move(frequencies)); }
  Transform& add(const std::string& name, std::vector<double> frequencies, Taps taps);

  /// When the field began to settle: at first, or after it has got another load.
  double start() const { return start_; }
  void start_anew();

  /// Follows each step. Returns whether it has closed a window of a steady wave.
  bool record();
  void archive(Archive& archive);

 private:
  const Solver& solver_;
  int stride_;
  double start_ = 0, window_start_ = 0, window_periods_ = 0;
  std::deque<Transform> transforms_;
};

}  // namespace sluice::maxwell
