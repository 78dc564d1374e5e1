#pragma once

#include "maxwell/monitors/transform.hpp"

namespace sluice::maxwell {

/// A lattice of points at which the fields are interpolated: the nodes in a region. Along an axis in which the region
/// has no extent, the points lie right on it. What is read comes to every rank, as six values for each point, and is
/// collective.
class Points {
 public:
  Points(const Solver& solver, const Box& region);

  const Block& lattice() const { return lattice_; }
  int count() const { return static_cast<int>(lattice_.count()); }
  Vec3d position_of(int point) const { return first_ + spacing_ * convert<double>(lattice_.cell_at(point)); }

  /// With values on the edges, the last three of each point are zero.
  std::vector<double> read(const Fields& fields) const;

  const Transform& add_transform(Recorder& recorder, const std::string& name, std::vector<double> frequencies) const {
    return recorder.add(name, std::move(frequencies), taps_);
  }
  std::vector<std::complex<double>> read(const Transform& transform, int frequency) const;

 private:
  Block lattice_;
  Vec3d first_;
  double spacing_;
  Taps taps_;
  std::vector<int> places_;  ///< of the taps in what is read
  DualArray<Tap> on_device_{"maxwell::points::taps"};
};

/// Collective. The sum of |E|^2 over the points of such a transform.
double squared_amplitude(const Transform& transform, int frequency);

/// Collective. E at one tap for each component, or at none if another rank has the point. Nothing but these three
/// numbers comes to the host.
class PointReader {
 public:
  PointReader(const Solver& solver, const Vec3d& position);

  Vec3d read();

 private:
  const Solver& solver_;
  std::optional<Vec3<Tap>> taps_;
  DeviceValue<Vec3d> value_{"maxwell::point::value"};
};

}  // namespace sluice::maxwell
