#include "particle/io/setup/restart.hpp"

#include <cstring>
#include <numeric>

#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using Number = std::int64_t;

std::string table(Phase phase, std::string_view name) { return text("particles/", name_of(phase), '/', name); }

std::string constant_table(Phase phase, const StateInfo& info) { return table(phase, text("constant ", info.name)); }

const std::string records_table = "contact records", fingerprints_group = "first input";
constexpr int record_width = sizeof(ContactRecord) / sizeof(double);

void write_contact_records(Hdf5File& part, const std::string& name, const DualArray<ContactRecord>& records) {
  std::vector<double> values(records.size() * record_width);
  records.copy_to_host(records.indices(), values.data());
  part.write(name, values.data(), records.size(), record_width);
}

/// Those of some particles that were just read, and whose records follow each other in the part.
void read_contact_records(const Hdf5File& part, const std::string& name, IndexRange owners,
                          ParticleContainer& particles) {
  double* first = particles.get_ptr_to_state_writable(State::first_contact_record);
  const double* count = particles.get_ptr_to_state(State::contact_record_count);
  const IndexRange rows{static_cast<int>(first[owners.begin]),
                        static_cast<int>(first[owners.end - 1] + count[owners.end - 1])};
  DualArray<ContactRecord>& records = particles.contact_records();
  const int size_before = records.indices().end;
  records.resize(size_before + rows.size());
  part.read(name, rows, record_width, reinterpret_cast<double*>(records.write() + size_before));
  for (int i = owners.begin; i < owners.end; ++i) first[i] += size_before - rows.begin;
}

template <class T>
void write_rows(Hdf5File& part, const std::string& name, const DualArray<T>& array, IndexRange rows) {
  std::vector<T> values(static_cast<std::size_t>(rows.size()) * array.width());
  array.copy_to_host(rows, values.data());
  part.write(name, values.data(), rows.size(), array.width());
}

/// How many particles of the phase each part holds.
std::vector<Number> counts_of(const Restart& restart, Phase phase) {
  const std::string name = table(phase, "counts");
  return restart.first_part().has(name) ? restart.first_part().read<Number>(name, restart.part_count())
                                        : std::vector<Number>();
}

Number total_of(const std::vector<Number>& counts) { return std::accumulate(counts.begin(), counts.end(), Number{0}); }

void check_phase_fits(const Restart& restart, const ParticleContainer& particles, Phase phase, bool needs_parts) {
  const Hdf5File& first = restart.first_part();
  for (const StateInfo& info : particles.state_table()) {
    const std::optional<double> constant = particles.constant(phase, info.state);
    const std::string name = constant ? constant_table(phase, info) : table(phase, info.name);
    const bool is_optional = info.may_start_at_zero && (info.state != State::part || !needs_parts);
    const bool is_needed = constant || (particles.carries(phase, info.state) && !is_optional);
    if (is_needed && !first.has(name))
      restart.refuse_as_unfit(
          text("this run needs the state '", info.name, "' of ", name_of(phase), ", which it lacks"));
    if (!constant) continue;
    const auto stored = first.read_one<double>(name);
    if (std::abs(stored - *constant) > 1e-12 * std::abs(stored)) {
      restart.refuse_as_unfit(text("the ", info.name, " of ", name_of(phase), " is ", stored, " there and ", *constant,
                                   " here; keep INITIALPARTICLESPACING and the material's density and radius"));
    }
  }
}

void read_rows(const Hdf5File& part, const std::string& records, Phase phase, IndexRange rows,
               ParticleContainer& particles, long first) {
  part.read(table(phase, "identifier"), rows, 1, particles.identifiers().write() + first);
  std::fill_n(particles.phases_writable().write() + first, rows.size(), phase);
  for (const StateInfo& info : particles.state_table()) {
    const std::string name = table(phase, info.name);
    if (!particles.carries(phase, info.state) || (info.may_start_at_zero && !part.has(name))) continue;
    part.read(name, rows, info.dimension, particles.get_ptr_to_state_writable(info.state) + first * info.dimension);
  }
  if (particles.stores(State::contact_record_count) && part.has(records))
    read_contact_records(part, records, {static_cast<int>(first), static_cast<int>(first) + rows.size()}, particles);
}

}  // namespace

CommonTables::CommonTables(const Restart& restart, const PerPhase<bool>& is_declared) {
  const Hdf5File& part = restart.first_part();
  if (!part.has("particles")) restart.refuse_as_unfit("it has no particles");
  time = part.read_one<double>("time");
  seed = static_cast<std::uint32_t>(part.read_one<Number>("seed"));
  for (const Phase phase : all_phases) {
    if (!is_declared[phase] && total_of(counts_of(restart, phase)) > 0)
      restart.refuse_as_unfit(text("it has particles of '", name_of(phase), "', which is not a phase of this run"));
  }
}

void CommonTables::write(Hdf5File& part, const Numerics& numerics) const {
  part.write("time", std::vector{time});
  part.write("seed", std::vector<Number>{seed});
  write_numerics(part, numerics);
}

void SetTables::prepare(ParticleSet& set) {
  state_ = set.pack();
  for (const Phase phase : input_.dynamic.phases())
    counts_[phase] = mpi::gather(std::vector<Number>{set.particles().range_of(phase).size()});
}

void SetTables::write_state(Hdf5File& part, const FirstInput& first) const {
  const ListPlan& plan = state_.list_plan;
  part.write(group_ + "allowed step", std::vector{state_.allowed_step});
  part.write(group_ + "departures", state_.departures.by_face, std::size(state_.departures.by_face), 1);
  part.write(group_ + "list plan", std::vector{plan.drift_per_step.x, plan.drift_per_step.y, plan.drift_per_step.z,
                                               plan.drift.x, plan.drift.y, plan.drift.z, plan.skin});
  part.write(group_ + "wall travel", std::vector{plan.wall_travel});
  part.write(group_ + "outdated lists", std::vector<Number>{state_.has_outdated_lists});
  part.write(group_ + "free axes", std::vector<Number>{state_.free_axes.x, state_.free_axes.y, state_.free_axes.z});
  for (const Phase phase : input_.dynamic.phases()) {
    part.write(table(phase, "defined"), std::vector{first.defined_particles[phase]});
    part.write(table(phase, "counts"), counts_[phase]);
  }
  for (const auto& [name, numbers] : first.fingerprints)
    part.write(text(group_, fingerprints_group, '/', name), numbers);
}

void SetTables::write(Hdf5File& part, const ParticleSet& set, const FirstInput& first) const {
  const ParticleContainer& particles = set.particles();
  if (mpi::is_root()) {
    write_state(part, first);
    for (const std::unique_ptr<Model>& model : set.models()) model->write_restart(part);
  }
  if (particles.stores(State::contact_record_count))
    write_contact_records(part, group_ + records_table, particles.contact_records());
  const bool has_lists = set.neighbours() != nullptr && !state_.has_outdated_lists;
  const std::vector<double> at_list_build =
      has_lists ? set.neighbours()->cells().positions_at_sort() : std::vector<double>();
  for (const Phase phase : input_.dynamic.phases()) {
    const IndexRange rows = particles.range_of(phase);
    write_rows(part, table(phase, "identifier"), particles.identifiers(), rows);
    for (const StateInfo& info : particles.state_table()) {
      if (particles.carries(phase, info.state))
        write_rows(part, table(phase, info.name), particles.array(info.state), rows);
      if (const auto constant = particles.constant(phase, info.state))
        part.write(constant_table(phase, info), std::vector{*constant});
    }
    const std::string name = table(phase, info_of(State::position_at_list_build).name);
    if (has_lists) part.write(name, at_list_build.data() + 3L * rows.begin, rows.size(), 3);
    if (state_.has_outdated_lists) write_rows(part, name, particles.array(State::position), rows);
  }
}

SetState SetTables::read_state(const Restart& restart) const {
  const Hdf5File& part = restart.first_part();
  if (!part.has(group_ + "list plan")) {
    restart.refuse_as_unfit(input_.has_other_sets ? text("its run did not have particles of ", name_, " beside others")
                                                  : "its run had particles of several models");
  }
  SetState state;
  state.allowed_step = part.read_one<double>(group_ + "allowed step");
  part.read(group_ + "departures", {0, static_cast<int>(std::size(state.departures.by_face))}, 1,
            state.departures.by_face);
  const std::vector<double> plan = part.read<double>(group_ + "list plan", 7);
  state.list_plan = {.skin = plan[6],
                     .drift_per_step = load(plan.data(), 0),
                     .drift = load(plan.data(), 1),
                     .wall_travel = part.read_one<double>(group_ + "wall travel")};
  state.has_outdated_lists = part.read_one<Number>(group_ + "outdated lists") != 0;
  const std::vector<Number> is_free = part.read<Number>(group_ + "free axes", 3);
  state.free_axes = {is_free[0] != 0, is_free[1] != 0, is_free[2] != 0};
  return state;
}

FirstInput SetTables::read_first_input(const Restart& restart) const {
  const Hdf5File& part = restart.first_part();
  FirstInput first;
  for (const Phase phase : input_.dynamic.phases()) {
    if (part.has(table(phase, "defined")))
      first.defined_particles[phase] = part.read_one<double>(table(phase, "defined"));
  }
  for (const std::string& name : part.names_in(group_ + fingerprints_group)) {
    const std::string path = text(group_, fingerprints_group, '/', name);
    first.fingerprints[name] = part.read<double>(path, part.rows_of(path));
  }
  return first;
}

double SetTables::count_particles(const Restart& restart) const {
  Number count = 0;
  for (const Phase phase : input_.dynamic.phases()) count += total_of(counts_of(restart, phase));
  return static_cast<double>(count);
}

void SetTables::read_particles(const Restart& restart, const Domain& domain, ParticleContainer& particles) const {
  const bool needs_parts = std::ranges::count(input_.probes, ProbeKind::Force, &ProbeSettings::kind) > 0;
  const auto share_begins = [](const std::vector<Number>& counts, int rank) {
    return total_of(counts) * rank / mpi::size();
  };
  PerPhase<std::vector<Number>> counts;
  Number own_count = 0;
  for (const Phase phase : input_.dynamic.phases()) {
    counts[phase] = counts_of(restart, phase);
    if (total_of(counts[phase]) > 0) check_phase_fits(restart, particles, phase, needs_parts);
    own_count += share_begins(counts[phase], mpi::rank() + 1) - share_begins(counts[phase], mpi::rank());
  }
  particles.resize(static_cast<int>(own_count));

  long filled = 0;
  for (const Phase phase : input_.dynamic.phases()) {
    Number begin = share_begins(counts[phase], mpi::rank()), end = share_begins(counts[phase], mpi::rank() + 1);
    for (int number = 0; end > 0; ++number) {
      const Number held = counts[phase][number];
      const IndexRange rows{static_cast<int>(std::clamp<Number>(begin, 0, held)),
                            static_cast<int>(std::min(end, held))};
      if (!rows.empty()) read_rows(*restart.open_part(number), group_ + records_table, phase, rows, particles, filled);
      filled += rows.size();
      begin -= held;
      end -= held;
    }
  }

  const double* positions = particles.get_ptr_to_state(State::position_at_housekeeping);
  for (int i = 0; i < particles.size(); ++i) {
    // An open boundary may have just put a particle back to anywhere.
    if (is_open(particles.phases().read()[i]) || domain.admits(load(positions, i))) continue;
    restart.refuse_as_unfit(text("particle ", particles.identifiers().read()[i], " lies at ", load(positions, i),
                                 ", outside DOMAINBOUNDINGBOX"));
  }
}

}  // namespace sluice
