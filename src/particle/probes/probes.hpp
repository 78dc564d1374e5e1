#pragma once

#include <map>

#include "core/output/csv.hpp"
#include "core/restart/folder.hpp"
#include "particle/probes/line_sampler.hpp"

namespace sluice {

/// The files PREFIX-probe-NAME.csv.
class Probes {
 public:
  /// Collective. A table starts with the rows of an earlier run, if one is given. The input must outlive it.
  Probes(const ParticleInput& input, const std::filesystem::path& prefix, const std::optional<RestartPlace>& earlier);

  enum class Of : std::uint8_t { Forces, States };

  /// Collective. Writes those of one kind that are due.
  void write(const Scene& scene, const Moment& now, Of kind);

 private:
  std::vector<CsvRow> measure(const Scene& scene, const ProbeSettings& probe);
  std::vector<CsvRow> sample_fields(const Scene& scene, const ProbeSettings& probe);
  std::optional<double> feel_wall(const Scene& scene, const Vec3d& point, const Moments& around);
  const DualArray<double>& forces_on_walls(const Scene& scene);
  CsvRow read_sensor(const Scene& scene, const ProbeSettings& probe);
  CsvRow read_body(const Scene& scene, const ProbeSettings& probe);
  CsvRow read_gauge(const Scene& scene, const ProbeSettings& probe);

  const std::vector<ProbeSettings>& probes_;
  std::vector<CsvSeries> tables_;  ///< on the first rank
  std::map<const ProbeSettings*, int> followed_bodies_;
  LineSampler sampler_;
  DualArray<double> forces_{"probes::forces", 0, 3};
  bool knows_forces_ = false;
};

}  // namespace sluice
