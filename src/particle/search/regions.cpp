#include "particle/search/regions.hpp"

#include <algorithm>
#include <optional>

namespace sluice {
namespace {

std::uint32_t coordinate(const WorkSample& sample, int axis) { return bit_cast<std::uint32_t>(sample.xyz()[axis]); }

std::pair<Region, Region> halves_of(const Region& region, const Cut& cut) {
  Region lower = region, upper = region;
  lower.last[cut.axis] = cut.upper_side - 1;
  upper.first[cut.axis] = cut.upper_side;
  return {lower, upper};
}

int widest_direction(std::span<const WorkSample> samples, const Vec3<float>& step) {
  Vec3d spread;
  for (int axis = 0; axis < 3; ++axis) {
    double sum = 0, sum_of_squares = 0;
    for (const WorkSample& sample : samples) {
      const double x = step[axis] * (static_cast<double>(coordinate(sample, axis)) - coordinate(samples[0], axis));
      sum += sample.w * x;
      sum_of_squares += sample.w * x * x;
    }
    spread[axis] = sum_of_squares - sum * sum / work_of(samples);
  }
  return largest_axis(spread);
}

/// Nothing if all samples coincide. A plane of a lattice stays on one side.
std::optional<Cut> cut_by_work(std::span<WorkSample> samples, double lower_share, const Vec3<float>& step) {
  if (samples.empty()) return std::nullopt;
  const int axis = widest_direction(samples, step);
  std::ranges::sort(samples, {}, [axis](const WorkSample& sample) { return coordinate(sample, axis); });
  std::optional<Cut> cut;
  double excess = -lower_share * work_of(samples), smallest_error = std::numeric_limits<double>::infinity();
  for (std::size_t k = 0; k + 1 < samples.size(); ++k) {
    excess += samples[k].w;
    const std::uint32_t below = coordinate(samples[k], axis), above = coordinate(samples[k + 1], axis);
    if (below == above || std::abs(excess) >= smallest_error) continue;
    smallest_error = std::abs(excess);
    cut = {axis, above - (above - below) / 2};
  }
  return cut;
}

Cut cut_in_half(const Region& region) {
  const int axis = largest_axis(convert<double>(region.last - region.first));
  return {axis, region.last[axis] - (region.last[axis] - region.first[axis]) / 2};
}

}  // namespace

double work_of(std::span<const WorkSample> samples) {
  double work = 0;
  for (const WorkSample& sample : samples) work += sample.w;
  return work;
}

Regions::Regions(std::vector<WorkSample> samples, int rank_count, const Vec3<float>& step)
    : step_(step), cuts_(rank_count), regions_(rank_count) {
  bisect(samples, {}, 0, rank_count);
}

Regions::Regions(const Regions& other, const FixedPointFrame& from, const FixedPointFrame& to, const Vec3<float>& step)
    : step_(step), cuts_(other.cuts_), regions_(other.regions_.size()) {
  for (Cut& cut : cuts_) {
    const double position = from.origin[cut.axis] + cut.upper_side / from.steps_per_length[cut.axis];
    const double steps = (position - to.origin[cut.axis]) * to.steps_per_length[cut.axis];
    cut.upper_side = static_cast<std::uint32_t>(std::clamp(steps, 0.0, FixedPointFrame::steps_per_turn - 1));
  }
  follow_cuts({}, 0, static_cast<int>(regions_.size()));
}

void Regions::follow_cuts(const Region& region, int first_rank, int end_rank) {
  if (end_rank - first_rank == 1) {
    regions_[first_rank] = region;
    return;
  }
  const int middle = (first_rank + end_rank) / 2;
  Cut& cut = cuts_[middle];
  // A cut that lay outside this frame still leaves some room to each rank on either side.
  const auto room = static_cast<std::uint32_t>(end_rank - first_rank);
  cut.upper_side = std::max(std::min(cut.upper_side, region.last[cut.axis] - room), region.first[cut.axis] + room);
  const auto [lower, upper] = halves_of(region, cut);
  follow_cuts(lower, first_rank, middle);
  follow_cuts(upper, middle, end_rank);
}

void Regions::bisect(std::span<WorkSample> samples, const Region& region, int first_rank, int end_rank) {
  if (end_rank - first_rank == 1) {
    regions_[first_rank] = region;
    return;
  }
  const int middle = (first_rank + end_rank) / 2;
  const double lower_share = static_cast<double>(middle - first_rank) / (end_rank - first_rank);
  const Cut cut = cuts_[middle] = cut_by_work(samples, lower_share, step_).value_or(cut_in_half(region));
  const auto upper_samples = std::ranges::partition(
      samples, [&](const WorkSample& sample) { return coordinate(sample, cut.axis) < cut.upper_side; });
  const auto [lower, upper] = halves_of(region, cut);
  bisect({samples.begin(), upper_samples.begin()}, lower, first_rank, middle);
  bisect(upper_samples, upper, middle, end_rank);
}

std::vector<int> Regions::neighbours_of(int rank) const {
  std::vector<int> neighbours;
  const Region& own = of(rank);
  for (int other = 0; other < static_cast<int>(regions_.size()); ++other) {
    Vec3<float> gap;
    for (int axis = 0; axis < 3; ++axis) {
      gap[axis] =
          step_[axis] * std::min(own.gap_to(of(other).first[axis], axis), of(other).gap_to(own.first[axis], axis));
      gap[axis] = std::min(gap[axis], step_[axis] * own.gap_to(of(other).last[axis], axis));
    }
    if (other != rank && dot(gap, gap) < 1.002F) neighbours.push_back(other);
  }
  return neighbours;
}

}  // namespace sluice
