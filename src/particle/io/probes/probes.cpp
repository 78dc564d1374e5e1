#include "particle/io/probes/probes.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"
#include "particle/extent.hpp"
#include "particle/io/probes/bulk.hpp"
#include "particle/io/probes/checks.hpp"
#include "particle/io/probes/interpolation.hpp"
#include "particle/io/probes/statistics.hpp"
#include "particle/io/probes/sums.hpp"
#include "particle/models/bodies/model.hpp"
#include "particle/models/bodies/output.hpp"

namespace sluice {
namespace {

/// As a share of the support.
constexpr double trace_of_water = 0.02;

std::vector<Quantity> scalars_of(const ProbeSettings& probe, const StateTable& states) {
  std::vector<Quantity> scalars;
  for (const Quantity& field : probe.fields) std::ranges::copy(field.scalars(states), std::back_inserter(scalars));
  return scalars;
}

std::vector<std::string> columns_of(const ProbeSettings& probe, const Scene& scene) {
  const StateTable& states = scene.particles.state_table();
  std::vector<std::string> columns;
  switch (probe.kind) {
    case ProbeKind::Point: break;
    case ProbeKind::Line: columns = {"distance", "x", "y", "z"}; break;
    case ProbeKind::Height: return {"height", "depth"};
    case ProbeKind::Front: return {"front"};
    case ProbeKind::Force: return {"force_x", "force_y", "force_z", "torque_x", "torque_y", "torque_z"};
    case ProbeKind::Sensor: return {"pressure"};
    case ProbeKind::Body:
      if (!scene.input.dynamic.declares(Phase::pd)) return rigid::body_columns();
      return {"position_x", "position_y", "position_z", "velocity_x", "velocity_y", "velocity_z"};
    case ProbeKind::Packing: return {"solid_fraction", "contacts_per_grain"};
    case ProbeKind::Stress:
      return {"pressure", "stress_xx", "stress_yy", "stress_zz", "stress_xy", "stress_xz", "stress_yz"};
    case ProbeKind::Repose: return {"angle", "height"};
    case ProbeKind::Flow: return {"volume_flow", "mass_flow", "mass_beyond"};
    case ProbeKind::Mixing: return {"mixing_index"};
    case ProbeKind::Surface: return {"volume", "area", "triangles"};
    case ProbeKind::Statistics:
      for (const Quantity& field : scalars_of(probe, states)) {
        for (const char* measure : {"_mean", "_variance", "_min", "_max"})
          columns.push_back(field.name(states) + measure);
      }
      return columns;
    case ProbeKind::Totals:
      columns = {"particles", "mass", "kinetic_energy", "potential_energy", "internal_energy", "total_energy"};
      for (const Total& total : scene.set.models().totals()) columns.push_back(total.column);
      for (const std::unique_ptr<Model>& model : scene.set.models()) {
        for (const Tally& tally : model->tallies()) columns.push_back(tally.column);
      }
      break;
  }
  for (const Quantity& field : scalars_of(probe, states)) columns.push_back(field.name(states));
  return columns;
}

/// Points on a sensor's wall, with the weights of Wendland's kernel. Without a RADIUS it is the one point.
struct Patch {
  std::vector<Vec3d> points;
  std::vector<double> weights;
};

Patch patch_of(const ProbeSettings& sensor, const Scene& scene) {
  if (!sensor.radius) return {{sensor.point}, {1}};
  constexpr int rings = 8;
  const Vec3d normal = unit_vector(*sensor.direction);
  const Vec3d across = unit_vector(
      cross(normal, thinnest_directions({{}, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}}, 1)));
  const WendlandC2<double> kernel({KernelType::WendlandC2, 2, rings});
  Patch patch;
  for (int a = -rings; a <= rings; ++a) {
    for (int b = -rings; b <= rings; ++b) {
      if (a * a + b * b >= rings * rings) continue;
      patch.points.push_back(
          scene.domain.wrapped(sensor.point + *sensor.radius / rings * (a * across + b * cross(normal, across))));
      patch.weights.push_back(kernel.value(std::hypot(a, b)));
    }
  }
  return patch;
}

double distance_to_edge(const Box& box, const Vec3d& from, const Vec3d& direction) {
  double distance = Box::far;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = direction[axis] > 0 ? box.upper[axis] : box.lower[axis];
    if (direction[axis] != 0) distance = std::min(distance, (side - from[axis]) / direction[axis]);
  }
  return distance;
}

}  // namespace

std::optional<Probe> Probes::make(const ProbeSettings& probe) {
  if (std::ranges::count(scene_.input.probes, probe.name, &ProbeSettings::name) == 0) return std::nullopt;
  const bool reads_forces = probe.needs_forces() || (probe.may_feel_wall() && scene_.input.measures_forces());
  return Probe{.settings = &probe,
               .columns = columns_of(probe, scene_),
               .measure = [this, &probe] { return measure(probe); },
               .stage = reads_forces ? OutputStage::Forces : OutputStage::States};
}

Probe sum_of(Probe a, const Probe& b) {
  a.measure = [first = a.measure, second = b.measure] {
    std::vector<CsvRow> rows = first();
    const CsvRow more = second().front();
    for (std::size_t k = 0; k < more.size(); ++k) {
      if (more[k]) rows.front()[k] = rows.front()[k].value_or(0) + *more[k];
    }
    return rows;
  };
  return a;
}

std::vector<CsvRow> Probes::measure(const ProbeSettings& probe) {
  switch (probe.kind) {
    case ProbeKind::Height: return {read_gauge(probe)};
    case ProbeKind::Front: return {find_front(scene_, probe)};
    case ProbeKind::Force: return {sum_forces_on_part(scene_, probe, forces_on_walls())};
    case ProbeKind::Sensor: return {read_sensor(probe)};
    case ProbeKind::Body: return {read_body(probe)};
    case ProbeKind::Flow: return {sum_flow(scene_, probe)};
    case ProbeKind::Totals: return {sum_totals(scene_, probe)};
    case ProbeKind::Statistics: return {read_statistics(probe)};
    case ProbeKind::Packing: return {find_packing(scene_, probe)};
    case ProbeKind::Stress: return {find_stress(scene_, probe)};
    case ProbeKind::Repose: return {find_repose(scene_, probe)};
    case ProbeKind::Mixing: return {{find_mixing_index(scene_, probe)}};
    case ProbeKind::Surface: return {surfaces_.try_emplace(&probe, probe, place_).first->second.write(scene_)};
    default: return sample_fields(probe);
  }
}

std::vector<CsvRow> Probes::sample_fields(const ProbeSettings& probe) {
  const bool is_line = probe.kind == ProbeKind::Line;
  SampleLine line{probe.point, {}};
  if (is_line) line = {probe.point, 1.0 / (probe.point_count - 1) * (probe.line_end - probe.point), probe.point_count};
  const std::vector<Quantity> fields = scalars_of(probe, scene_.particles.state_table());
  sampler_.sample(scene_, line, probe.phases_among(scene_.input.dynamic.phases()), fields);

  std::vector<CsvRow> rows(line.count);
  for (int k = 0; k < line.count; ++k) {
    if (is_line) rows[k] = {k * norm(line.step), line.point(k).x, line.point(k).y, line.point(k).z};
    const Moments& sums = sampler_.moments(k);
    for (long field = 0; field < std::ssize(fields); ++field) {
      if (fields[field].state == State::pressure && is_on_wall(sums)) {
        rows[k].push_back(feel_wall(line.point(k), sums));
      } else {
        rows[k].push_back(is_wet(sums) ? std::optional(interpolate(sums, sampler_.field_moments(k, field)))
                                       : std::nullopt);
      }
    }
  }
  return rows;
}

const DualArray<double>& Probes::forces_on_walls() {
  const int step = scene_.set.now().step;
  if (std::exchange(step_of_forces_, step) != step) scene_.set.find_forces_on_walls(forces_);
  return forces_;
}

/// In an impact, the particles next to a wall keep their distance and have a pressure far above what they pass on.
std::optional<double> Probes::feel_wall(const Vec3d& point, const Moments& around) {
  if (around.volume < trace_of_water || around.wall_offset == Vec3d{}) return std::nullopt;
  ProbeSettings sensor;
  sensor.point = point;
  sensor.direction = unit_vector(-1 * around.wall_offset);
  return pressure_on_patch(sensor);
}

double Probes::pressure_on_patch(const ProbeSettings& sensor) {
  const Patch patch = patch_of(sensor, scene_);
  const std::optional<std::vector<double>> pressures = scene_.set.models().matter().pressures_at(patch.points);
  if (!pressures) return sum_pressure_on_patch(scene_, sensor, forces_on_walls());
  return std::inner_product(pressures->begin(), pressures->end(), patch.weights.begin(), 0.0) /
         std::reduce(patch.weights.begin(), patch.weights.end());
}

CsvRow Probes::read_sensor(const ProbeSettings& probe) {
  constexpr double least_wall = 0.1;
  sampler_.sample(scene_, {probe.point, {}}, probe.phases_among(scene_.input.dynamic.phases()), {});
  const Moments& around = sampler_.moments(0);
  if (around.wall_volume < least_wall) probe.origin.warn("AT", "no wall is there, so the sensor stays empty");
  if (around.wall_volume < least_wall || around.volume < trace_of_water) return {std::nullopt};
  return {pressure_on_patch(probe)};
}

CsvRow Probes::read_statistics(const ProbeSettings& probe) const {
  CsvRow row;
  for (const Quantity& field : scalars_of(probe, scene_.particles.state_table()))
    std::ranges::copy(find_statistics(scene_, probe, field), std::back_inserter(row));
  return row;
}

CsvRow Probes::read_body(const ProbeSettings& probe) {
  if (scene_.input.dynamic.declares(Phase::pd)) return find_centre_of_part(scene_, probe);
  if (!followed_bodies_.contains(&probe)) followed_bodies_[&probe] = body_of(probe, scene_.input);
  if (const std::optional<rigid::Body> body =
          scene_.set.models().find<rigid::BodyModel>()->bodies().find(followed_bodies_[&probe]))
    return body->is_empty() ? CsvRow(rigid::body_columns().size()) : rigid::body_row(*body);
  throw InputError(probe.origin.section, text("the run has no rigid body ", followed_bodies_[&probe]));
}

CsvRow Probes::read_gauge(const ProbeSettings& probe) {
  constexpr double most_points = 1 << 16, surface = 0.5;
  const Vec3d up = probe.direction ? *probe.direction : unit_vector(-1 * scene_.input.dynamic.gravity);
  const double step = scene_.matter.size / 2;
  Box room{scene_.domain.lower, scene_.domain.upper};
  if (scene_.input.domain.is_chosen())  // which is far too large to be sampled
    room = room.within(find_occupied_box(scene_.particles).widened(2 * scene_.matter.sampling_radius));
  const int count = 1 + static_cast<int>(std::clamp(distance_to_edge(room, probe.point, up) / step, 0.0, most_points));
  sampler_.sample(scene_, {probe.point, step * up, count}, probe.phases_among(scene_.input.dynamic.phases()), {});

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
