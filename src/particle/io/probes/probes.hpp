#pragma once

#include <map>

#include "core/simulation/field.hpp"
#include "particle/io/probes/line_sampler.hpp"
#include "particle/io/probes/surface_files.hpp"

namespace sluice {

/// Takes the measurements of PROBES in one set.
class Probes {
 public:
  /// The place must outlive it.
  Probes(ParticleSet& set, const OutputPlace& place) : scene_(set), place_(place) {}

  /// Nothing if the probe does not concern the set. This object and the settings must outlive the result.
  std::optional<Probe> make(const ProbeSettings& probe);

 private:
  std::vector<CsvRow> measure(const ProbeSettings& probe);
  std::vector<CsvRow> sample_fields(const ProbeSettings& probe);
  std::optional<double> feel_wall(const Vec3d& point, const Moments& around);
  const DualArray<double>& forces_on_walls();
  double pressure_on_patch(const ProbeSettings& sensor);
  CsvRow read_sensor(const ProbeSettings& probe);
  CsvRow read_statistics(const ProbeSettings& probe) const;
  CsvRow read_body(const ProbeSettings& probe);
  CsvRow read_gauge(const ProbeSettings& probe);

  Scene scene_;
  const OutputPlace& place_;
  std::map<const ProbeSettings*, SurfaceFiles> surfaces_;
  std::map<const ProbeSettings*, int> followed_bodies_;
  LineSampler sampler_;
  DualArray<double> forces_{"probes::forces", 0, 3};
  int step_of_forces_ = -1;
};

/// For a load that several sets put on one wall. A value that neither has stays empty.
Probe sum_of(Probe a, const Probe& b);

}  // namespace sluice
