#include "particle/models/bodies/line.hpp"

namespace sluice::rigid {
namespace {

/// Of a function that rises through zero. The steps are even in the logarithm of anything larger than `scale`.
template <class Function>
double rising_root(double lower, double upper, double scale, const Function& function) {
  lower = std::asinh(lower / scale);
  upper = std::asinh(upper / scale);
  for (int halving = 0; halving < 64; ++halving)
    (function(scale * std::sinh((lower + upper) / 2)) < 0 ? lower : upper) = (lower + upper) / 2;
  return scale * std::sinh(upper);
}

}  // namespace

/// The level part H of the tension is the same in all segments, and its upward part grows by the weight of each node.
std::vector<LineNode> hang(const Line& line, const Vec3d& anchor, const Vec3d& fairlead, double gravity) {
  const Vec3d way = fairlead - anchor;
  const double rise = dot(way, line.up), weight = line.buoyant_mass * gravity;
  const Vec3d level = way - rise * line.up;
  const double scale = 1e-9 * std::max(std::abs(weight), 1e-9 * line.stiffness);
  const double largest = 2 * (line.stiffness * norm(way) / line.segment_length + line.segments * std::abs(weight));
  // Level and upward, from the anchor.
  std::vector<std::pair<double, double>> places(line.segments + 1);
  const auto lay = [&](double horizontal, double first_upward) {
    for (int k = 0; k < line.segments; ++k) {
      double upward = first_upward + k * weight;
      if (line.has_seabed && weight > 0) upward = std::max(upward, 0.0);
      const double per_force = line.segment_length * (1 / std::hypot(horizontal, upward) + 1 / line.stiffness);
      places[k + 1] = {places[k].first + per_force * horizontal, places[k].second + per_force * upward};
    }
    return places.back();
  };
  const auto span = [&](double horizontal) {
    const auto miss = [&](double upward) { return lay(horizontal, upward).second - rise; };
    return lay(horizontal, rising_root(-largest, largest, scale, miss)).first;
  };
  span(rising_root(scale, largest, scale, [&](double horizontal) { return span(horizontal) - norm(level); }));

  std::vector<LineNode> nodes;
  // What is too long to be taut lies gathered.
  for (const auto& [along, above] : places)
    nodes.push_back({anchor + along / places.back().first * level + above * line.up, {}});
  nodes.back().position = fairlead;
  return nodes;
}

}  // namespace sluice::rigid
