#include "particle/models/grains/clump_template.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/text.hpp"

namespace sluice::dem {
namespace {

/// The integrals of 1, x and x x^T over a volume.
struct Moments {
  double volume = 0;
  Vec3d first;
  rigid::Tensor second;

  /// A piece of this volume around a point, with the variances of its coordinates.
  void add(double piece, const Vec3d& middle, const Vec3d& variances) {
    volume += piece;
    first += piece * middle;
    for (int axis = 0; axis < 3; ++axis) {
      second.rows[axis] += piece * middle[axis] * middle;
      second.rows[axis][axis] += piece * variances[axis];
    }
  }
};

/// Every point counts for the sphere in which its power is lowest. So a sphere loses what lies beyond the planes of its
/// circles of intersection, which is summed over thin rods along x.
void add_own_part(const std::vector<Sphere>& spheres, const Sphere& own, Moments& moments) {
  const double square = own.radius * own.radius;
  moments.add(4 * std::numbers::pi / 3 * square * own.radius, own.centre, square / 5 * Vec3d{1, 1, 1});
  std::vector<Sphere> planes;  // what counts has centre . x <= radius, from the own centre
  for (const Sphere& other : spheres) {
    const Vec3d apart = other.centre - own.centre;
    if (&other != &own && norm(apart) < own.radius + other.radius)
      planes.push_back({apart, (dot(apart, apart) + square - other.radius * other.radius) / 2});
  }
  const int rods = planes.empty() ? 0 : spheres.size() > 20 ? 100 : 600;
  const double width = 2 * own.radius / rods;
  for (int k = 0; k < rods * rods; ++k) {
    const int row = k / rods;
    const double y = (k % rods + 0.5) * width - own.radius, z = (row + 0.5) * width - own.radius;
    if (y * y + z * z >= square) continue;
    const double half = std::sqrt(square - y * y - z * z);
    double begin = -half, end = half;
    for (const auto& [normal, offset] : planes) {
      const double room = offset - normal.y * y - normal.z * z;
      if (normal.x > 0) end = std::min(end, room / normal.x);
      if (normal.x < 0) begin = std::max(begin, room / normal.x);
      if (normal.x == 0 && room < 0) end = -half;
    }
    if (end <= begin) begin = end = half;
    for (const auto& [from, to] : {std::pair(-half, begin), {end, half}}) {
      moments.add(-(to - from) * width * width, own.centre + Vec3d{(from + to) / 2, y, z},
                  {(to - from) * (to - from) / 12, 0, 0});
    }
  }
}

/// Tilts the shares until their centre is the origin.
void centre_shares(const std::vector<Sphere>& spheres, std::vector<double>& shares) {
  constexpr int iterations = 40;
  for (int iteration = 0; iteration <= iterations; ++iteration) {
    const double sum = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= sum;
    if (iteration == iterations) return;
    Moments moments;
    // The centres may lie on a line or in a plane, across which nothing can be done.
    for (std::size_t k = 0; k < shares.size(); ++k) moments.add(shares[k], spheres[k].centre, {1e-3, 1e-3, 1e-3});
    const Vec3d tilt = moments.second.solve(moments.first);
    for (std::size_t k = 0; k < shares.size(); ++k)
      shares[k] *= std::exp(std::clamp(-dot(tilt, spheres[k].centre), -0.5, 0.5));
  }
}

Sphere read_sphere(const input::Value& entry, const std::vector<Sphere>& earlier) {
  const std::vector<input::Value> words = entry.words();
  if (words.size() != 4)
    entry.fail(text("expected x, y, z and the radius of a sphere, found ", words.size(), " items"));
  const Sphere sphere{{words[0].real(), words[1].real(), words[2].real()}, words[3].real()};
  if (sphere.radius <= 0) entry.fail_expecting("a radius above 0 as the fourth number");
  for (const Sphere& other : earlier) {
    if (norm(other.centre - sphere.centre) <= std::abs(other.radius - sphere.radius))
      entry.fail("of this sphere and an earlier one, the smaller lies wholly inside the other");
  }
  return sphere;
}

}  // namespace

void declare(input::Keys& keys, ClumpSettings& clump) {
  keys.remember(clump.origin);
  keys.add("NAME", clump.name, "For the key `CLUMP` of shapes.").required();
  keys.custom("SPHERES", "list", "For each sphere its x, y, z and radius, in any unit. They may overlap.",
              [&clump](const input::Value& list) {
                const std::vector<input::Value> entries = list.items();
                if (entries.empty() || entries.size() > ClumpSettings::most_spheres)
                  list.fail(text("expected from 1 to ", ClumpSettings::most_spheres, " spheres"));
                for (const input::Value& entry : entries) clump.spheres.push_back(read_sphere(entry, clump.spheres));
              })
      .required();
  keys.choice("ORIENTATION", clump.is_turned_at_random, {{"Random", true}, {"AsGiven", false}},
              "How each clump is turned when it is made.");
}

ClumpTemplate::ClumpTemplate(const ClumpSettings& settings) : shape{settings.spheres, settings.is_turned_at_random} {
  for (Sphere& sphere : shape.spheres) sphere.centre = sphere.centre - settings.spheres.front().centre;
  Moments moments;
  shares.clear();
  for (const Sphere& sphere : shape.spheres) {
    const double before = moments.volume;
    add_own_part(shape.spheres, sphere, moments);
    shares.push_back(std::max(moments.volume - before, 1e-3 * std::pow(sphere.radius, 3)));
  }
  given_radius = std::cbrt(moments.volume / (4 * std::numbers::pi / 3));
  const Vec3d centre = 1 / moments.volume * moments.first;
  for (Sphere& sphere : shape.spheres)
    sphere = {1 / given_radius * (sphere.centre - centre), sphere.radius / given_radius};
  centre_shares(shape.spheres, shares);

  for (int axis = 0; axis < 3; ++axis) {
    inertia.rows[axis] =
        1 / (given_radius * given_radius) * (centre[axis] * centre - 1 / moments.volume * moments.second.rows[axis]);
  }
  const double spread = -inertia.trace();
  for (int axis = 0; axis < 3; ++axis) inertia.rows[axis][axis] += spread;
}

double ClumpTemplate::smallest_sphere() const { return std::ranges::min(shape.spheres, {}, &Sphere::radius).radius; }

double ClumpTemplate::largest_sphere() const { return std::ranges::max(shape.spheres, {}, &Sphere::radius).radius; }

}  // namespace sluice::dem
