#include "particle/models/bodies/output.hpp"

#include <algorithm>
#include <deque>

#include "core/parallel/mpi.hpp"
#include "core/timers.hpp"

namespace sluice::rigid {
namespace {

struct VectorColumn {
  std::string name;
  Vec3d (*of)(const Body&);
};

/// The position comes first.
const std::vector<VectorColumn>& vectors() {
  static const std::vector<VectorColumn> all{
      {"position", [](const Body& body) { return body.position; }},
      {"velocity", [](const Body& body) { return body.velocity; }},
      {"acceleration", [](const Body& body) { return body.acceleration; }},
      {"angular velocity", [](const Body& body) { return body.spin; }},
      {"angular acceleration", [](const Body& body) { return body.spin_rate(); }},
      {"angular momentum", [](const Body& body) { return body.angular_momentum(); }},
      {"force", [](const Body& body) { return body.force; }},
      {"torque", [](const Body& body) { return body.torque; }}};
  return all;
}

std::filesystem::path table_of(const std::filesystem::path& prefix) { return prefix.string() + "-rigid-bodies.csv"; }

void write_points(VtkSeries& series, std::span<const Body> bodies, const Moment& now) {
  std::vector<std::int32_t> identifiers, owners(bodies.size());
  std::vector<double> masses;
  for (const Body& body : bodies) {
    identifiers.push_back(static_cast<std::int32_t>(body.identifier));
    masses.push_back(body.mass);
  }
  PointCloud cloud{{}, {{"globalid", 1, identifiers}, {"owner", 1, owners}, {"mass", 1, masses}}};
  std::deque<std::vector<double>> triples;
  for (const VectorColumn& column : vectors()) {
    std::vector<double>& values = triples.emplace_back(3 * bodies.size());
    for (long k = 0; k < std::ssize(bodies); ++k) store(values.data(), k, column.of(bodies[k]));
    if (triples.size() > 1) cloud.arrays.push_back({column.name, 3, values});
  }
  cloud.coordinates = triples.front();
  series.write(now.step, now.time, cloud);
}

}  // namespace

std::vector<std::string> body_columns() {
  std::vector<std::string> columns;
  for (const VectorColumn& column : vectors()) {
    std::string name = column.name;
    std::ranges::replace(name, ' ', '_');
    for (const char* axis : {"_x", "_y", "_z"}) columns.push_back(name + axis);
  }
  columns.insert(columns.end(), {"quaternion_w", "quaternion_x", "quaternion_y", "quaternion_z", "kinetic_energy"});
  return columns;
}

CsvRow body_row(const Body& body) {
  CsvRow row;
  for (const VectorColumn& column : vectors()) {
    const Vec3d value = column.of(body);
    row.insert(row.end(), {value.x, value.y, value.z});
  }
  const Quaternion& q = body.orientation;
  row.insert(row.end(),
             {q.w, q.u.x, q.u.y, q.u.z,
              (body.mass * dot(body.velocity, body.velocity) + dot(body.spin, body.angular_momentum())) / 2});
  return row;
}

Output::Output(const std::filesystem::path& prefix, const VtkSettings& settings,
               const std::optional<RestartPlace>& earlier)
    : points_(prefix, "rigidbody", settings) {
  mpi::on_root([&] {
    std::vector<std::string> columns = body_columns();
    columns.insert(columns.begin(), {"body", "mass"});
    table_.emplace(table_of(prefix), columns);
    if (!earlier) return;
    table_->inherit(table_of(earlier->prefix), earlier->step);
    points_.inherit(earlier->prefix, earlier->step);
  });
}

void Output::write(const std::vector<Body>& bodies, const Moment& now) {
  const TimedRegion timer("output::bodies");
  mpi::together([&] {
    write_points(points_, std::span(bodies).first(mpi::is_root() ? bodies.size() : 0), now);
    if (!table_) return;
    std::vector<CsvRow> rows;
    for (const Body& body : bodies) {
      CsvRow& row = rows.emplace_back(body_row(body));
      row.insert(row.begin(), {body.identifier, body.mass});
    }
    table_->write(now, rows);
  });
}

}  // namespace sluice::rigid
