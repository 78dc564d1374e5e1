#include "particle/output/vtk_output.hpp"

#include <algorithm>
#include <limits>

#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

std::vector<double> values_of(const ParticleContainer& particles, State state, IndexRange range) {
  const double* values = particles.get_ptr_to_state(state);
  const long dimension = info_of(state).dimension;
  return {values + range.begin * dimension, values + range.end * dimension};
}

PointCloud cloud_of(const ParticleContainer& particles, Phase phase, IndexRange range) {
  PointCloud cloud{values_of(particles, State::position, range), {}};
  const Identifier* identifiers = particles.identifiers().read();
  cloud.arrays.push_back(
      {"globalid", 1, std::vector<std::int32_t>(identifiers + range.begin, identifiers + range.end)});
  cloud.arrays.push_back({"owner", 1, std::vector<std::int32_t>(range.size(), 0)});
  for (const StateInfo& info : state_table) {
    if (info.kind != StateKind::result) continue;
    if (particles.carries(phase, info.state)) {
      cloud.arrays.push_back({std::string(info.name), info.dimension, values_of(particles, info.state, range)});
    } else if (const auto constant = particles.constant(phase, info.state)) {
      cloud.arrays.push_back({std::string(info.name), 1, std::vector<double>(range.size(), *constant)});
    }
  }
  return cloud;
}

}  // namespace

ParticleVtkOutput::ParticleVtkOutput(const std::filesystem::path& prefix, const DynamicSettings& dynamic,
                                     const VtkSettings& settings) {
  for (const Phase phase : dynamic.phases()) {
    data_sets_.push_back({phase, false, {prefix, text("particle-", name_of(phase), "-owned"), settings}});
    if (dynamic.write_ghosts)
      data_sets_.push_back({phase, true, {prefix, text("particle-", name_of(phase), "-ghosted"), settings}});
  }
}

void ParticleVtkOutput::write(const ParticleContainer& particles, int step, double time) {
  const TimedRegion timer("output::vtk");
  for (DataSet& set : data_sets_) {
    set.series.write(step, time,
                     cloud_of(particles, set.phase, set.has_ghosts ? IndexRange{} : particles.range_of(set.phase)));
  }
}

}  // namespace sluice
