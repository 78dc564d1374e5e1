#include "particle/input/jumps.hpp"

#include <algorithm>
#include <iomanip>

#include "core/text.hpp"

namespace sluice {
namespace {

struct Jump {
  double time, length;
  Box before, after;  ///< around the thing
};

/// The first jump by more than `limit` that a search of the run finds. One along a periodic axis does not count.
std::optional<Jump> find_jump(const Thing& thing, double limit, const ParticleInput& input,
                              const Functions& functions) {
  constexpr int intervals = 1009, halvings = 24;
  const double duration = input.dynamic.duration();
  if (!std::isfinite(duration)) return std::nullopt;
  const auto way = [&](double from, double to) {
    double longest = 0;
    for (int corner = 0; corner < 8; ++corner) {
      Vec3d moved = thing.corner_at(corner, to, functions) - thing.corner_at(corner, from, functions);
      for (int axis = 0; axis < 3; ++axis) moved[axis] *= input.domain.periodic[axis] == 0 ? 1 : 0;
      longest = std::max(longest, norm(moved));
    }
    return longest;
  };
  const auto bounds_at = [&](double time) {
    Box bounds;
    for (int corner = 0; corner < 8; ++corner) bounds.include(thing.corner_at(corner, time, functions));
    return bounds;
  };
  // The way of a smooth motion shrinks with the interval, and that of a jump does not.
  for (int interval = 0; interval < intervals; ++interval) {
    double from = duration * interval / intervals, to = std::min(duration * (interval + 1) / intervals, duration);
    for (int halving = 0; way(from, to) > limit; ++halving) {
      if (halving == halvings) return Jump{to, way(from, to), bounds_at(from), bounds_at(to)};
      const double middle = (from + to) / 2;
      (way(from, middle) > way(middle, to) ? to : from) = middle;
    }
  }
  return std::nullopt;
}

/// Whether a side of the wall's bounds passes over the place where a fluid starts. A gate that is drawn out does not.
bool passes_over(const Jump& jump, const Box& fluid, double margin) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const auto place = [&](const Box& box) { return side % 2 == 0 ? box.lower[axis] : box.upper[axis]; };
    Box swept = jump.before;
    swept.lower[axis] = std::min(place(jump.before), place(jump.after));
    swept.upper[axis] = std::max(place(jump.before), place(jump.after));
    const auto shares_depth = [&](int k) {
      const double shared = std::min(swept.upper[k], fluid.upper[k]) - std::max(swept.lower[k], fluid.lower[k]);
      return fluid.size()[k] == 0 ? shared >= 0 : shared > margin;
    };
    if (shares_depth(0) && shares_depth(1) && shares_depth(2)) return true;
  }
  return false;
}

}  // namespace

void check_continuous_motion(const ParticleInput& input, double spacing, const Functions& functions,
                             Mistakes& mistakes) {
  const std::vector<Thing> things = things_of(input);
  for (const Thing& wall : things) {
    if (wall.motion == nullptr || !wall.is_moved()) continue;
    std::optional<Jump> jump;
    // A function that is missing or wrong is reported elsewhere.
    Mistakes().attempt([&] { jump = find_jump(wall, spacing / 2, input, functions); });
    const auto is_crossed = [&](const Thing& other) {
      return is_bulk(other.phase) && !other.bounds.is_empty() && passes_over(*jump, other.bounds, spacing / 2);
    };
    if (!jump || (wall.is_mesh && std::ranges::none_of(things, is_crossed))) continue;
    mistakes.add({wall.motion->origin().section,
                  text(std::setprecision(3), "jumps by ", jump->length, " at t = ", jump->time,
                       ", which would let the fluid through the wall; let it move there over some time")});
  }
}

}  // namespace sluice
