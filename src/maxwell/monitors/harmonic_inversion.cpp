// The band is shifted to zero, filtered and thinned out, none of which changes an exponential's rate. The matrix pencil
// of Hua & Sarkar (1990) then finds the rates.

#include "maxwell/monitors/harmonic_inversion.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "maxwell/input/vacuum.hpp"

namespace sluice::maxwell {
namespace {

using Complex = std::complex<double>;
using Matrix = Eigen::MatrixXcd;

constexpr int fewest_thinned = 24, most_thinned = 1500;

/// The factor from one sample to the next, and the size in the first.
struct Exponential {
  Complex ratio;
  double size;
};

/// The signal has a column for each component. What is below `floor` is noise.
std::vector<Exponential> fit_exponentials(const Matrix& signal, double noise, double floor) {
  const Eigen::Index count = signal.rows(), window = std::min<Eigen::Index>(count / 2, 300);
  Matrix windows(window, 3 * (count - window + 1));
  for (Eigen::Index k = 0; k < windows.cols(); ++k) windows.col(k) = signal.col(k % 3).segment(k / 3, window);
  const Eigen::SelfAdjointEigenSolver<Matrix> space(Matrix(windows * windows.adjoint()));
  const double least =
      std::max(noise * noise * space.eigenvalues().maxCoeff(), floor * floor * static_cast<double>(windows.size()));
  const Eigen::Index rank = std::min<Eigen::Index>((space.eigenvalues().array() > least).count(), window - 2);
  if (rank == 0) return {};

  const auto fit = [](const Matrix& terms, const Matrix& values) {
    return Matrix(terms.colPivHouseholderQr().solve(values));
  };
  const Matrix basis = space.eigenvectors().rightCols(rank);
  const Eigen::VectorXcd ratios =
      Eigen::ComplexEigenSolver<Matrix>(fit(basis.topRows(window - 1), basis.bottomRows(window - 1)), false)
          .eigenvalues();
  Matrix powers(count, rank);
  for (Eigen::Index k = 0; k < rank; ++k) {
    // Noise may seem to grow, and must not overflow.
    const Complex ratio = ratios[k] / std::max(1.0, std::abs(ratios[k]));
    powers(0, k) = 1;
    for (Eigen::Index row = 1; row < count; ++row) powers(row, k) = powers(row - 1, k) * ratio;
  }
  const Matrix sizes = fit(powers, signal);
  std::vector<Exponential> all(rank);
  for (Eigen::Index k = 0; k < rank; ++k) all[k] = {ratios[k], sizes.row(k).norm()};
  return all;
}

}  // namespace

/// The filter is a bell whose spectrum falls to e^-2 at the ends of the band. The thinned rate is at least twice the
/// band, so what is folded into that has lost e^-18.
HarmonicInversion::HarmonicInversion(double lowest, double highest, double interval, double noise)
    : lowest_(lowest),
      highest_(highest),
      interval_(interval),
      noise_(noise),
      decimation_(std::max(1, static_cast<int>(1 / (2 * (highest - lowest) * interval)))) {
  const double width = 4 / (two_pi * (highest - lowest) * interval);
  const auto half = static_cast<int>(5.5 * width);
  for (int k = -half; k <= half; ++k)
    filter_.push_back(std::exp(-k * k / (2 * width * width)) / (std::sqrt(two_pi) * width));
}

std::size_t HarmonicInversion::fewest_samples() const {
  return filter_.size() + std::size_t{fewest_thinned} * decimation_;
}
std::size_t HarmonicInversion::most_samples() const { return filter_.size() + std::size_t{most_thinned} * decimation_; }

std::vector<Mode> HarmonicInversion::find_modes(std::span<const double> samples) const {
  const std::size_t used = std::min(samples.size() / 3, most_samples());
  if (used < fewest_samples()) return {};
  const double middle = (lowest_ + highest_) / 2, step = decimation_ * interval_;
  Matrix signal = Matrix::Zero(static_cast<Eigen::Index>(used - filter_.size()) / decimation_, 3);
  for (Eigen::Index row = 0; row < signal.rows(); ++row) {
    for (std::size_t k = 0; k < filter_.size(); ++k) {
      const std::size_t sample = row * decimation_ + k;
      const Complex weight = std::polar(filter_[k], -two_pi * middle * interval_ * static_cast<double>(sample));
      for (int axis = 0; axis < 3; ++axis) signal(row, axis) += weight * samples[3 * sample + axis];
    }
  }
  const double floor =
      noise_ / 10 * std::abs(std::ranges::max(samples, {}, [](double value) { return std::abs(value); }));
  const std::vector<Exponential> shorter = fit_exponentials(signal.topRows(2 * signal.rows() / 3), noise_, floor);

  std::vector<Mode> modes;
  for (const Exponential& term : fit_exponentials(signal, noise_, floor)) {
    const Complex rate = std::log(term.ratio) / step;
    Complex passed = 0;
    for (std::size_t k = 0; k < filter_.size(); ++k)
      passed += filter_[k] * std::exp(rate * interval_ * static_cast<double>(k));
    Mode mode{middle + rate.imag() / two_pi, -rate.real(), 2 * term.size / std::abs(passed), HUGE_VAL};
    for (const Exponential& other : shorter)
      mode.error = std::min(mode.error, std::abs(std::log(other.ratio / term.ratio)) / (two_pi * step));
    // What is gone before the filter has seen it is no resonance of this band.
    const bool lasts = mode.decay_rate < highest_ - lowest_;
    if (mode.frequency >= lowest_ && mode.frequency <= highest_ && lasts) modes.push_back(mode);
  }
  std::ranges::sort(modes, {}, &Mode::frequency);
  return modes;
}

}  // namespace sluice::maxwell
