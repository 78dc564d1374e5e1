#include "particle/domain.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"

namespace sluice {

void declare(input::Keys& keys, DomainSettings& settings) {
  keys.remember(settings.origin);
  keys.custom(
      "DOMAINBOUNDINGBOX", "6 reals",
      "x, y, z of the lower corner, then of the upper. Particles that leave are removed. Default: [room for any "
      "splash](defaults.md#the-domain).",
      [&settings](const input::Value& value) {
        const std::vector<input::Value> words = value.words();
        if (words.size() != 6) value.fail(text("expected 6 numbers, found ", words.size(), " items"));
        for (int axis = 0; axis < 3; ++axis) {
          settings.lower[axis] = words[axis].real();
          settings.upper[axis] = words[axis + 3].real();
          if (settings.upper[axis] <= settings.lower[axis]) {
            value.fail(text("the upper corner must lie above the lower in ", "xyz"[axis], ", also in 1D and 2D"));
          }
        }
      });
  keys.add("PERIODICONOFF", settings.periodic, "1 for each periodic direction, else 0.");
  keys.add("BIN_SIZE_LOWER_BOUND", settings.smallest_bin,
           "Smallest edge of a bin, which decides how often particles are wrapped and removed. Negative: two support "
           "radii.");
  keys.add("BIN_PER_DIR", settings.bins, "Number of bins per direction, in place of their size.");
  keys.harmless({"WRITEBINS"});
  keys.then([&settings] {
    const bool counts_bins = settings.bins != Vec3<int>{-1, -1, -1};
    if (counts_bins && settings.smallest_bin > 0)
      settings.origin.fail("BIN_PER_DIR", "give either this or BIN_SIZE_LOWER_BOUND");
    for (int axis = 0; axis < 3; ++axis) {
      if (counts_bins && settings.bins[axis] < 1) settings.origin.fail("BIN_PER_DIR", "expected 3 integers from 1");
      if (settings.periodic[axis] != 0 && settings.periodic[axis] != 1)
        settings.origin.fail("PERIODICONOFF", "expected 0 or 1 for each direction");
    }
  });
}

Domain::Domain(const DomainSettings& settings, double reach)
    : lower(settings.lower), upper(settings.upper), length(upper - lower), periodic(convert<bool>(settings.periodic)) {
  double smallest_divided = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (periodic[axis] && length[axis] < 2 * reach) {
      settings.origin.fail("DOMAINBOUNDINGBOX",
                           text("the periodic direction ", "xyz"[axis], " is ", length[axis],
                                " long; expected at least two support radii or largest diameters, ", 2 * reach));
    }
    const double default_bin = reach > 0 ? 2 * reach : length[axis] / 4;
    const double smallest = settings.smallest_bin > 0 ? settings.smallest_bin : default_bin;
    bin_count[axis] =
        settings.bins[axis] > 0 ? settings.bins[axis] : std::max(1.0, std::trunc(length[axis] / smallest));
    bin_edge[axis] = length[axis] / bin_count[axis];
    if (bin_count[axis] > 1) smallest_divided = std::min(smallest_divided, bin_edge[axis]);
  }
  bin_size = std::isfinite(smallest_divided) ? smallest_divided : std::max({bin_edge.x, bin_edge.y, bin_edge.z});
}

bool Domain::admits(const Vec3d& x) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (x[axis] < lower[axis] || x[axis] > upper[axis]) return false;
  }
  return face_crossed(x) == inside;
}

}  // namespace sluice
