#pragma once

#include <deque>

#include "core/geometry/box.hpp"
#include "core/output/series_settings.hpp"
#include "particle/quantity.hpp"

namespace sluice {

enum class ProbeKind : std::uint8_t {
  Point,
  Line,
  Height,
  Front,
  Force,
  Sensor,
  Flow,
  Totals,
  Body,
  Statistics,
  Mixing,
  Surface,
  Packing,
  Stress,
  Repose
};

/// An entry of PROBES.
struct ProbeSettings : SeriesSettings {
  ProbeKind kind = ProbeKind::Point;
  std::optional<Phase> phase;
  std::optional<int> material;
  Vec3d point, line_end;
  int point_count = 101;
  std::optional<Vec3d> direction;
  Box region = Box::everything();
  std::vector<Quantity> fields;
  std::string part;
  std::optional<double> radius;
  std::optional<int> body;
  std::optional<double> cell;  ///< the edge of the samples of a mixing index
  bool writes_ply = false;

  bool needs_forces() const { return kind == ProbeKind::Force || kind == ProbeKind::Sensor; }

  /// Whether it looks at the surroundings of points, and not at all particles of a region.
  bool is_local() const {
    return kind == ProbeKind::Point || kind == ProbeKind::Line || kind == ProbeKind::Height ||
           kind == ProbeKind::Sensor;
  }

  /// Whether it reads a pressure at points, of which one may lie on a wall.
  bool may_feel_wall() const;

  /// The phases that it looks at, among those of the run.
  std::vector<Phase> phases_among(const std::vector<Phase>& phases) const;
};

/// The kinds of probe of particles, for one entry of PROBES. Reading it appends to `probes`.
void declare_probes(input::Keys& keys, std::deque<ProbeSettings>& probes, const StateTable& states);

}  // namespace sluice
