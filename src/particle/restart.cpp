#include "particle/restart.hpp"

#include <cstring>
#include <numeric>

#include "core/restart/stored_numerics.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

using Number = std::int64_t;

std::string table(Phase phase, std::string_view name) { return text("particles/", name_of(phase), '/', name); }

std::string constant_table(Phase phase, const StateInfo& info) {
  return table(phase, text("constant ", name_of(info.state)));
}

const std::string records_table = "contact records", fingerprints_group = "first input";
constexpr int record_width = sizeof(ContactRecord) / sizeof(double);

void write_bodies(Hdf5File& part, const std::vector<rigid::Body>& bodies) {
  part.write("bodies/count", std::vector<Number>{std::ssize(bodies)});
  for (const rigid::BodyMember& member : rigid::body_members) {
    std::vector<double> values(bodies.size() * member.width);
    for (std::size_t k = 0; k < bodies.size(); ++k)
      std::memcpy(&values[k * member.width], reinterpret_cast<const char*>(&bodies[k]) + member.offset,
                  member.width * sizeof(double));
    part.write(text("bodies/", member.name), values.data(), bodies.size(), member.width);
  }
}

std::vector<rigid::Body> read_bodies(const Hdf5File& part) {
  std::vector<rigid::Body> bodies(part.read_one<Number>("bodies/count"));
  for (const rigid::BodyMember& member : rigid::body_members) {
    std::vector<double> values(bodies.size() * member.width);
    part.read(text("bodies/", member.name), {0, static_cast<int>(bodies.size())}, member.width, values.data());
    for (std::size_t k = 0; k < bodies.size(); ++k)
      std::memcpy(reinterpret_cast<char*>(&bodies[k]) + member.offset, &values[k * member.width],
                  member.width * sizeof(double));
  }
  return bodies;
}

void write_contact_records(Hdf5File& part, const DualArray<ContactRecord>& records) {
  std::vector<double> values(records.size() * record_width);
  records.copy_to_host(records.indices(), values.data());
  part.write(records_table, values.data(), records.size(), record_width);
}

/// Those of some particles that were just read, and whose records follow each other in the part.
void read_contact_records(const Hdf5File& part, IndexRange owners, ParticleContainer& particles) {
  double* first = particles.get_ptr_to_state_writable(State::first_contact_record);
  const double* count = particles.get_ptr_to_state(State::contact_record_count);
  const IndexRange rows{static_cast<int>(first[owners.begin]),
                        static_cast<int>(first[owners.end - 1] + count[owners.end - 1])};
  DualArray<ContactRecord>& records = particles.contact_records();
  const int size_before = records.indices().end;
  records.resize(size_before + rows.size());
  part.read(records_table, rows, record_width, reinterpret_cast<double*>(records.write() + size_before));
  for (int i = owners.begin; i < owners.end; ++i) first[i] += size_before - rows.begin;
}

void write_run_state(Hdf5File& part, const RunState& state) {
  const ListPlan& plan = state.list_plan;
  part.write("time", std::vector{state.time});
  part.write("allowed step", std::vector{state.allowed_step});
  part.write("seed", std::vector<Number>{state.seed});
  part.write("departures", state.departures.by_face, std::size(state.departures.by_face), 1);
  part.write("list plan", std::vector{plan.drift_per_step.x, plan.drift_per_step.y, plan.drift_per_step.z, plan.drift.x,
                                      plan.drift.y, plan.drift.z, plan.skin});
  part.write("wall travel", std::vector{plan.wall_travel});
  part.write("outdated lists", std::vector<Number>{state.has_outdated_lists});
  if (const std::optional<sph::Flow>& flow = state.flow) {
    part.write("flow", std::vector<double>{flow->frame.x, flow->frame.y, flow->frame.z, flow->speed, flow->head,
                                           flow->has_free_surface ? 1.0 : 0.0, static_cast<double>(flow->stiffenings)});
  }
  if (state.grains) part.write("grains", std::vector{state.grains->largest_radius, state.grains->smallest_mass});
  if (!state.bodies.empty()) write_bodies(part, state.bodies);
  part.write("free axes", std::vector<Number>{state.free_axes.x, state.free_axes.y, state.free_axes.z});
  for (const Phase phase : all_phases) part.write(table(phase, "defined"), std::vector{state.defined_particles[phase]});
  for (const auto& [name, numbers] : state.first_input) part.write(text(fingerprints_group, '/', name), numbers);
  write_numerics(part, state.numerics);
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

/// A rate of zero is a sound start for SingleSweepVerlet, pictures do without parts, friction may be switched on, and
/// every step finds gradients and interfaces anew.
bool may_start_at_zero(State state) {
  constexpr std::array states{State::compression_rate,     State::boundary_acceleration, State::part,
                              State::angular_velocity,     State::angular_acceleration,  State::moment,
                              State::first_contact_record, State::contact_record_count,  State::temperature_gradient,
                              State::colour_gradient,      State::interface_normal,      State::curvature};
  return std::ranges::count(states, state) > 0;
}

void check_phase_fits(const Restart& restart, const ParticleContainer& particles, Phase phase, bool needs_parts) {
  const Hdf5File& first = restart.first_part();
  if (!particles.carries(phase, State::position))
    restart.refuse_as_unfit(text("it has particles of '", name_of(phase), "', which is not a phase of this run"));
  for (const StateInfo& info : state_table) {
    const std::optional<double> constant = particles.constant(phase, info.state);
    const std::string name = constant ? constant_table(phase, info) : table(phase, name_of(info.state));
    const bool is_optional = may_start_at_zero(info.state) && (info.state != State::part || !needs_parts);
    const bool is_needed = constant || (particles.carries(phase, info.state) && !is_optional);
    if (is_needed && !first.has(name))
      restart.refuse_as_unfit(
          text("this run needs the state '", name_of(info.state), "' of ", name_of(phase), ", which it lacks"));
    if (!constant) continue;
    const auto stored = first.read_one<double>(name);
    if (std::abs(stored - *constant) > 1e-12 * std::abs(stored)) {
      restart.refuse_as_unfit(text("the ", name_of(info.state), " of ", name_of(phase), " is ", stored, " there and ",
                                   *constant,
                                   " here; keep INITIALPARTICLESPACING and the material's density and radius"));
    }
  }
}

void read_rows(const Hdf5File& part, Phase phase, IndexRange rows, ParticleContainer& particles, long first) {
  part.read(table(phase, "identifier"), rows, 1, particles.identifiers().write() + first);
  std::fill_n(particles.phases_writable().write() + first, rows.size(), phase);
  for (const StateInfo& info : state_table) {
    const std::string name = table(phase, name_of(info.state));
    if (!particles.carries(phase, info.state) || (may_start_at_zero(info.state) && !part.has(name))) continue;
    part.read(name, rows, info.dimension, particles.get_ptr_to_state_writable(info.state) + first * info.dimension);
  }
  if (particles.stores(State::contact_record_count) && part.has(records_table))
    read_contact_records(part, {static_cast<int>(first), static_cast<int>(first) + rows.size()}, particles);
}

}  // namespace

std::filesystem::path write_restart(const std::filesystem::path& prefix, int step, const RunState& state,
                                    const ParticleContainer& particles, const NeighbourList* lists,
                                    const std::function<void(Hdf5File&)>& add_more) {
  PerPhase<std::vector<Number>> counts;
  for (const Phase phase : all_phases)
    counts[phase] = mpi::gather(std::vector<Number>{particles.range_of(phase).size()});
  return write_restart(prefix, step, [&](Hdf5File& part) {
    if (add_more) add_more(part);
    if (mpi::is_root()) write_run_state(part, state);
    if (particles.stores(State::contact_record_count)) write_contact_records(part, particles.contact_records());
    const bool has_lists = lists != nullptr && !state.has_outdated_lists;
    const std::vector<double> at_list_build = has_lists ? lists->cells().positions_at_sort() : std::vector<double>();
    for (const Phase phase : all_phases) {
      if (!particles.carries(phase, State::position)) continue;
      const IndexRange rows = particles.range_of(phase);
      if (mpi::is_root()) part.write(table(phase, "counts"), counts[phase]);
      write_rows(part, table(phase, "identifier"), particles.identifiers(), rows);
      for (const StateInfo& info : state_table) {
        if (particles.carries(phase, info.state))
          write_rows(part, table(phase, name_of(info.state)), particles.array(info.state), rows);
        if (const auto constant = particles.constant(phase, info.state))
          part.write(constant_table(phase, info), std::vector{*constant});
      }
      const std::string name = table(phase, name_of(State::position_at_list_build));
      if (has_lists) part.write(name, at_list_build.data() + 3L * rows.begin, rows.size(), 3);
      if (state.has_outdated_lists) write_rows(part, name, particles.array(State::position), rows);
    }
  });
}

RunState read_run_state(const Restart& restart) {
  const Hdf5File& part = restart.first_part();
  if (!part.has("particles")) restart.refuse_as_unfit("it has no particles");
  RunState state;
  state.time = part.read_one<double>("time");
  state.allowed_step = part.read_one<double>("allowed step");
  state.seed = static_cast<std::uint32_t>(part.read_one<Number>("seed"));
  part.read("departures", {0, static_cast<int>(std::size(state.departures.by_face))}, 1, state.departures.by_face);
  const std::vector<double> plan = part.read<double>("list plan", 7);
  state.list_plan = {plan[6], load(plan.data(), 0), load(plan.data(), 1)};
  state.list_plan.wall_travel = part.read_one<double>("wall travel");
  state.has_outdated_lists = part.read_one<Number>("outdated lists") != 0;
  if (part.has("grains")) {
    const std::vector<double> extent = part.read<double>("grains", 2);
    state.grains = {extent[0], extent[1]};
  }
  if (part.has("bodies")) state.bodies = read_bodies(part);
  const std::vector<Number> is_free = part.read<Number>("free axes", 3);
  state.free_axes = {is_free[0] != 0, is_free[1] != 0, is_free[2] != 0};
  for (const Phase phase : all_phases) {
    state.defined_particles[phase] = part.read_one<double>(table(phase, "defined"));
  }
  for (const std::string& name : part.names_in(fingerprints_group)) {
    const std::string path = text(fingerprints_group, '/', name);
    state.first_input[name] = part.read<double>(path, part.rows_of(path));
  }
  return state;
}

std::optional<sph::Flow> read_flow(const Restart& restart) {
  if (!restart.first_part().has("flow")) return std::nullopt;
  const std::vector<double> values = restart.first_part().read<double>("flow", 7);
  return sph::Flow{load(values.data(), 0), values[3], values[4], values[5] != 0, static_cast<int>(values[6])};
}

double count_particles_in(const Restart& restart) {
  Number count = 0;
  for (const Phase phase : all_phases) count += total_of(counts_of(restart, phase));
  return static_cast<double>(count);
}

void read_particles(const Restart& restart, const Domain& domain, bool needs_parts, ParticleContainer& particles) {
  const auto share_begins = [](const std::vector<Number>& counts, int rank) {
    return total_of(counts) * rank / mpi::size();
  };
  PerPhase<std::vector<Number>> counts;
  Number own_count = 0;
  for (const Phase phase : all_phases) {
    counts[phase] = counts_of(restart, phase);
    if (total_of(counts[phase]) > 0) check_phase_fits(restart, particles, phase, needs_parts);
    own_count += share_begins(counts[phase], mpi::rank() + 1) - share_begins(counts[phase], mpi::rank());
  }
  particles.resize(static_cast<int>(own_count));

  long filled = 0;
  for (const Phase phase : all_phases) {
    Number begin = share_begins(counts[phase], mpi::rank()), end = share_begins(counts[phase], mpi::rank() + 1);
    for (int number = 0; end > 0; ++number) {
      const Number held = counts[phase][number];
      const IndexRange rows{static_cast<int>(std::clamp<Number>(begin, 0, held)),
                            static_cast<int>(std::min(end, held))};
      if (!rows.empty()) read_rows(*restart.open_part(number), phase, rows, particles, filled);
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
