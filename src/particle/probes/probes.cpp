#include "particle/probes/probes.hpp"

#include "core/output/probe_table.hpp"
#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/probes/interpolation.hpp"
#include "particle/probes/sums.hpp"
#include "particle/rigid/bodies.hpp"
#include "particle/rigid/output.hpp"

namespace sluice {
namespace {

/// As a share of the support.
constexpr double trace_of_water = 0.02;

std::vector<Field> scalars_of(const ProbeSettings& probe) {
  std::vector<Field> scalars;
  for (const Field& field : probe.fields) std::ranges::copy(field.scalars(), std::back_inserter(scalars));
  return scalars;
}

std::vector<std::string> columns_of(const ProbeSettings& probe, const ParticleInput& input) {
  std::vector<std::string> columns;
  switch (probe.kind) {
    case ProbeKind::Point: break;
    case ProbeKind::Line: columns = {"distance", "x", "y", "z"}; break;
    case ProbeKind::Height: return {"height", "depth"};
    case ProbeKind::Front: return {"front"};
    case ProbeKind::Force: return {"force_x", "force_y", "force_z", "torque_x", "torque_y", "torque_z"};
    case ProbeKind::Sensor: return {"pressure"};
    case ProbeKind::Body: return rigid::body_columns();
    case ProbeKind::Flow: return {"volume_flow", "mass_flow", "mass_beyond"};
    case ProbeKind::Totals:
      columns = {"particles", "mass", "kinetic_energy", "potential_energy", "internal_energy", "total_energy"};
      if (input.has_temperature()) columns.emplace_back("thermal_energy");
      for (const species::Settings& species : input.species) columns.push_back("amount_of_" + species.name);
      break;
  }
  for (const Field& field : scalars_of(probe)) columns.push_back(field.name());
  return columns;
}

double distance_to_edge(const Domain& domain, const Vec3d& from, const Vec3d& direction) {
  double distance = Box::far;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = direction[axis] > 0 ? domain.upper[axis] : domain.lower[axis];
    if (direction[axis] != 0) distance = std::min(distance, (side - from[axis]) / direction[axis]);
  }
  return distance;
}

}  // namespace

Probes::Probes(const ParticleInput& input, const std::filesystem::path& prefix,
               const std::optional<RestartPlace>& earlier)
    : probes_(input.probes) {
  mpi::on_root([&] {
    for (const ProbeSettings& probe : probes_)
      tables_.push_back(start_probe_table(probe, columns_of(probe, input), prefix, earlier));
  });
}

void Probes::write(const Scene& scene, const Moment& now, Of kind) {
  knows_forces_ = false;
  for (std::size_t k = 0; k < probes_.size(); ++k) {
    const bool reads_forces =
        probes_[k].needs_forces() || (probes_[k].may_feel_wall() && scene.input.measures_forces());
    if (reads_forces != (kind == Of::Forces) || !probes_[k].cadence.is_due(now)) continue;
    const TimedRegion timer("output::probes");
    const std::vector<CsvRow> rows = measure(scene, probes_[k]);
    if (mpi::is_root()) tables_[k].write(now, rows);
  }
}

std::vector<CsvRow> Probes::measure(const Scene& scene, const ProbeSettings& probe) {
  switch (probe.kind) {
    case ProbeKind::Height: return {read_gauge(scene, probe)};
    case ProbeKind::Front: return {find_front(scene, probe)};
    case ProbeKind::Force: return {sum_forces_on_part(scene, probe, forces_on_walls(scene))};
    case ProbeKind::Sensor: return {read_sensor(scene, probe)};
    case ProbeKind::Body: return {read_body(scene, probe)};
    case ProbeKind::Flow: return {sum_flow(scene, probe)};
    case ProbeKind::Totals: return {sum_totals(scene, probe)};
    default: return sample_fields(scene, probe);
  }
}

std::vector<CsvRow> Probes::sample_fields(const Scene& scene, const ProbeSettings& probe) {
  const bool is_line = probe.kind == ProbeKind::Line;
  SampleLine line{probe.point, {}};
  if (is_line) line = {probe.point, 1.0 / (probe.point_count - 1) * (probe.line_end - probe.point), probe.point_count};
  const std::vector<Field> fields = scalars_of(probe);
  sampler_.sample(scene, line, probe.phases_among(scene.input.dynamic.phases()), fields);

  std::vector<CsvRow> rows(line.count);
  for (int k = 0; k < line.count; ++k) {
    if (is_line) rows[k] = {k * norm(line.step), line.point(k).x, line.point(k).y, line.point(k).z};
    const Moments& sums = sampler_.moments(k);
    for (long field = 0; field < std::ssize(fields); ++field) {
      if (fields[field].state == State::pressure && is_on_wall(sums)) {
        rows[k].push_back(feel_wall(scene, line.point(k), sums));
      } else {
        rows[k].push_back(is_wet(sums) ? std::optional(interpolate(sums, sampler_.field_moments(k, field)))
                                       : std::nullopt);
      }
    }
  }
  return rows;
}

const DualArray<double>& Probes::forces_on_walls(const Scene& scene) {
  if (!std::exchange(knows_forces_, true)) find_forces_on_walls(scene, forces_);
  return forces_;
}

/// In an impact, the particles next to a wall keep their distance and have a pressure far above what they pass on.
std::optional<double> Probes::feel_wall(const Scene& scene, const Vec3d& point, const Moments& around) {
  if (around.volume < trace_of_water || around.wall_offset == Vec3d{}) return std::nullopt;
  ProbeSettings sensor;
  sensor.point = point;
  sensor.direction = unit_vector(-1 * around.wall_offset);
  return sum_pressure_on_patch(scene, sensor, forces_on_walls(scene));
}

CsvRow Probes::read_sensor(const Scene& scene, const ProbeSettings& probe) {
  constexpr double least_wall = 0.1;
  sampler_.sample(scene, {probe.point, {}}, probe.phases_among(scene.input.dynamic.phases()), {});
  const Moments& around = sampler_.moments(0);
  if (around.wall_volume < least_wall) probe.origin.warn("AT", "no wall is there, so the sensor stays empty");
  if (around.wall_volume < least_wall || around.volume < trace_of_water) return {std::nullopt};
  return {sum_pressure_on_patch(scene, probe, forces_on_walls(scene))};
}

CsvRow Probes::read_body(const Scene& scene, const ProbeSettings& probe) {
  if (!followed_bodies_.contains(&probe)) followed_bodies_[&probe] = body_of(probe, scene.input);
  if (const std::optional<rigid::Body> body = scene.bodies->find(followed_bodies_[&probe]))
    return body->is_empty() ? CsvRow(rigid::body_columns().size()) : rigid::body_row(*body);
  throw InputError(probe.origin.section, text("the run has no rigid body ", followed_bodies_[&probe]));
}

CsvRow Probes::read_gauge(const Scene& scene, const ProbeSettings& probe) {
  constexpr double most_points = 1 << 16, surface = 0.5;
  const Vec3d up = probe.direction ? *probe.direction : unit_vector(-1 * scene.input.dynamic.gravity);
  const double step = scene.physics.particle_size() / 2;
  const int count = 1 + static_cast<int>(std::min(distance_to_edge(scene.domain, probe.point, up) / step, most_points));
  sampler_.sample(scene, {probe.point, step * up, count}, probe.phases_among(scene.input.dynamic.phases()), {});

  std::optional<double> height;
  double depth = 0;
  for (int k = 0; k + 1 < count; ++k) {
    const double below = wet_fraction(sampler_.moments(k)), above = wet_fraction(sampler_.moments(k + 1));
    depth += step * (below + above) / 2;
    if (below >= surface) height = step * (k + (above >= surface ? 1 : (below - surface) / (below - above)));
  }
  constexpr double least_depth = 0.2;  // in steps: the rim of a drop that passes by
  return {height, height || depth > least_depth * step ? std::optional(depth) : std::nullopt};
}

}  // namespace sluice
