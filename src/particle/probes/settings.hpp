#pragma once

#include "core/geometry/box.hpp"
#include "core/output/series_settings.hpp"
#include "particle/field.hpp"

namespace sluice {

enum class ProbeKind : std::uint8_t { Point, Line, Height, Front, Force, Sensor, Flow, Totals, Body };

/// An entry of PROBES.
struct ProbeSettings : SeriesSettings {
  ProbeKind kind = ProbeKind::Point;
  std::optional<Phase> phase;
  Vec3d point, line_end;
  int point_count = 101;
  std::optional<Vec3d> direction;
  Box region = Box::everything();
  std::vector<Field> fields;
  std::string part;
  std::optional<double> radius;
  std::optional<int> body;

  bool needs_forces() const { return kind == ProbeKind::Force || kind == ProbeKind::Sensor; }

  /// Whether it reads a pressure at points, of which one may lie on a wall.
  bool may_feel_wall() const;

  /// The phases that it looks at, among those of the run.
  std::vector<Phase> phases_among(const std::vector<Phase>& phases) const;
};

void declare(input::Keys& keys, ProbeSettings& probe);

struct ParticleInput;
struct Physics;

namespace wall {
struct Mesh;
}

/// The identifier of the body that a BODY probe follows.
int body_of(const ProbeSettings& probe, const ParticleInput& input);

/// Holds the probes against the rest of the input. `states` are those of the run, and `walls` may be null.
void check_probes(const ParticleInput& input, const Physics& physics, const wall::Mesh* walls,
                  const ParticleContainer& states, Mistakes& mistakes);

}  // namespace sluice
