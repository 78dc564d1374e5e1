#include "particle/io/output/vtk_output.hpp"

#include "core/text.hpp"
#include "core/timers.hpp"

namespace sluice {
namespace {

/// A state in the snapshot, or a constant.
struct Array {
  const StateInfo* info;
  std::optional<double> constant;
  const double* values = nullptr;
};

/// The position comes first.
std::vector<Array> fields_of(const ParticleContainer& particles, Phase phase, const PhaseSeries::Choice& choice) {
  std::vector<Array> fields{{&info_of(State::position), {}}};
  for (const StateInfo& info : particles.state_table()) {
    const std::optional<double> constant = particles.constant(phase, info.state);
    const bool is_chosen = !choice || std::ranges::count(*choice, info.state, &Quantity::state) > 0;
    if (is_written(info.kind) && is_chosen && Quantity{info.state}.is_in(particles, phase))
      fields.push_back({&info, constant});
  }
  return fields;
}

void write_cloud(VtkSeries& series, int step, double time, std::span<const Identifier> identifiers,
                 std::vector<std::int32_t> owners, const std::vector<Array>& fields) {
  const std::size_t count = identifiers.size();
  const std::vector<std::int32_t> short_identifiers(identifiers.begin(), identifiers.end());
  owners.resize(count, mpi::rank());
  PointCloud cloud{{fields.front().values, 3 * count}, {{"globalid", 1, short_identifiers}, {"owner", 1, owners}}};
  std::deque<std::vector<double>> constants;
  for (const Array& field : std::span(fields).subspan(1)) {
    const double* values = field.constant ? constants.emplace_back(count, *field.constant).data() : field.values;
    cloud.arrays.push_back(
        {std::string(field.info->name), field.info->dimension, std::span(values, count * field.info->dimension)});
  }
  series.write(step, time, cloud);
}

}  // namespace

PhaseSeries::PhaseSeries(Phase phase, VtkSeries series, Choice choice)
    : phase_(phase), series_(std::move(series)), choice_(std::move(choice)) {
  snapshot_.pin_host_side();
}

void PhaseSeries::wait() {
  if (writing_.valid()) writing_.get();
}

void PhaseSeries::write(const ParticleContainer& particles, const std::vector<int>& owners, int step, double time) {
  wait();
  const IndexRange range = particles.range_of(phase_);
  const std::size_t count = range.size();
  std::vector<Array> fields = fields_of(particles, phase_, choice_);
  std::size_t words = 1;
  for (const Array& field : fields) words += field.constant ? 0 : field.info->dimension;
  snapshot_.resize_for_overwrite(words * count);

  double* next = snapshot_.overwrite();
  const std::span identifiers(reinterpret_cast<const Identifier*>(next), count);
  particles.identifiers().copy_to_host(range, std::exchange(next, next + count));
  for (Array& field : fields) {
    if (field.constant) continue;
    field.values = next;
    particles.array(field.info->state).copy_to_host(range, std::exchange(next, next + count * field.info->dimension));
  }
  std::vector<std::int32_t> own_owners;
  if (!owners.empty()) own_owners.assign(owners.begin() + range.begin, owners.begin() + range.end);
  writing_ = std::async(std::launch::async, write_cloud, std::ref(series_), step, time, identifiers,
                        std::move(own_owners), std::move(fields));
}

ParticleVtkOutput::ParticleVtkOutput(const std::filesystem::path& prefix, const DynamicSettings& dynamic,
                                     const VtkSettings& settings, const std::optional<RestartPlace>& earlier) {
  const auto series = [&](Phase phase, const char* kind) {
    VtkSeries result(prefix, text("particle-", name_of(phase), '-', kind), settings);
    if (earlier) result.inherit(earlier->prefix, earlier->step);
    return result;
  };
  for (const Phase phase : dynamic.phases()) {
    owned_.emplace_back(phase, series(phase, "owned"), dynamic.result_fields);
    if (dynamic.write_ghosts) ghosted_.emplace_back(phase, series(phase, "ghosted"), dynamic.result_fields);
  }
}

void ParticleVtkOutput::write(const ParticleContainer& particles, int step, double time) {
  wait();
  const TimedRegion timer("output::vtk");
  for (PhaseSeries& series : owned_) series.write(particles, {}, step, time);
}

void ParticleVtkOutput::write_ghosts(ParticleContainer& particles, Halo* halo, int step, double time) {
  if (ghosted_.empty()) return;
  wait();
  const TimedRegion timer("output::vtk");
  const ParticleContainer ghosts = halo != nullptr ? halo->copy_ghosts(particles) : particles.without_particles();
  const std::vector<int> owners = halo != nullptr ? halo->owners_of_ghosts() : std::vector<int>();
  for (PhaseSeries& series : ghosted_) series.write(ghosts, owners, step, time);
}

void ParticleVtkOutput::wait() {
  const TimedRegion timer("output::wait");
  mpi::together([&] {
    for (PhaseSeries& series : owned_) series.wait();
    for (PhaseSeries& series : ghosted_) series.wait();
  });
}

void write_failed_state(const std::filesystem::path& prefix, const DynamicSettings& dynamic,
                        const VtkSettings& settings, const ParticleContainer& particles, int step, double time) {
  mpi::together([&] {
    for (const Phase phase : dynamic.phases()) {
      PhaseSeries series(phase, {prefix, "failure-" + name_of(phase), settings});
      series.write(particles, {}, step, time);
      series.wait();
    }
  });
}

}  // namespace sluice
