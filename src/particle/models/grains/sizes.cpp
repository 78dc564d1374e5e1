#include "particle/models/grains/sizes.hpp"

#include <algorithm>

#include "particle/search/size_levels.hpp"

namespace sluice::dem {

double usual_radius_of(std::vector<SizeClass> classes) {
  std::ranges::sort(classes, {}, &SizeClass::typical);
  double count = 0, largest = 0;
  for (const SizeClass& own : classes) {
    count += own.count;
    largest = std::max(largest, own.largest);
  }
  double left = count / 4, limit = 0, usual = 0;
  for (const SizeClass& own : classes) {
    limit = 2 * own.typical;
    left -= own.count;
    if (left <= 0) break;
  }
  for (const SizeClass& own : classes) {
    if (own.smallest <= limit) usual = std::max(usual, std::min(own.largest, limit));
  }
  return largest <= 2 * usual ? largest : std::max(usual, largest / (1 << (SizeLevels::most_levels - 1)));
}

}  // namespace sluice::dem
