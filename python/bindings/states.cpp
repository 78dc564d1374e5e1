// What a script sees of a run, and may change in it.

#include "core/text.hpp"
#include "run.hpp"
#include "solid/solid_field.hpp"

namespace nb = nanobind;

namespace sluice::python {
namespace {

[[noreturn]] void refuse_name(const std::string& what, const std::string& name, const std::vector<std::string>& names) {
  const std::string hint = input::suggestion(name, names);
  throw InputError(text(what, ' ', quote(name), !hint.empty() || names.empty() ? hint : "; it has " + joined(names)));
}

/// The others follow from these in every step, or are built into what the models have prepared.
bool may_be_written(State state, Phase phase) {
  const bool is_of_motion = state == State::position || state == State::velocity || state == State::angular_velocity ||
                            state == State::density;
  const bool is_added = static_cast<std::size_t>(state) >= built_in_states.size();
  return state == State::temperature || is_added || (is_of_motion && is_bulk(phase));
}

std::map<std::string, State> visible_states(const ParticleContainer& particles, Phase phase) {
  std::map<std::string, State> states;
  for (const StateInfo& info : particles.state_table()) {
    const Quantity quantity{info.state};
    if ((is_written(info.kind) || info.state == State::position) && quantity.is_in(particles, phase))
      states[quantity.name(particles.state_table())] = info.state;
  }
  return states;
}

}  // namespace

ParticleField& Run::particles() {
  auto* field = simulation().assembly().find<ParticleField>();
  if (field == nullptr) throw InputError("the problem has no particles");
  return *field;
}

std::vector<std::string> Run::phases() {
  std::vector<std::string> names;
  const auto* field = simulation().assembly().find<ParticleField>();
  for (const Phase phase : all_phases) {
    const auto has_it = [&](const ParticleSet* set) { return set->input().dynamic.declares(phase); };
    if (field != nullptr && std::ranges::any_of(field->sets(), has_it)) names.push_back(name_of(phase));
  }
  return names;
}

std::pair<ParticleSet*, Phase> Run::find_phase(const std::string& name) {
  for (ParticleSet* set : particles().sets()) {
    for (const Phase phase : set->input().dynamic.phases()) {
      if (name_of(phase) == name) return {set, phase};
    }
  }
  refuse_name("the run has no phase", name, phases());
}

int Run::count_of(const std::string& phase) {
  const Context::Scope scope(simulation().context());
  const auto [set, found] = find_phase(phase);
  return set->particles().range_of(found).size();
}

std::vector<std::string> Run::states_of(const std::string& phase) {
  const auto [set, found] = find_phase(phase);
  std::vector<std::string> names{"id"};
  for (const auto& state : visible_states(set->particles(), found)) names.push_back(state.first);
  return names;
}

nb::object Run::state(const std::string& phase, const std::string& name, Request request) {
  const Context::Scope scope(simulation().context());
  const auto [set, found] = find_phase(phase);
  ParticleContainer& container = set->particles();
  const std::map<std::string, State> states = visible_states(container, found);
  if (name != "id" && !states.contains(name)) refuse_name(text(phase, " has no state"), name, states_of(phase));
  if (request.is_writable && (name == "id" || !may_be_written(states.at(name), found)))
    throw InputError(
        text(quote(name), " of ", phase, " cannot be written, since it follows from the input or from other states"));
  if (request.is_writable && is_busy_)
    throw RunError("a force may only read states, since it is called in the middle of a step");
  const IndexRange range = container.range_of(found);
  if (name == "id") return loans_.lend<Identifier>(container.identifiers(), range, request);
  const State state = states.at(name);
  if (!container.carries(found, state)) {
    if (request.is_writable)
      throw InputError(text(quote(name), " is the same for all of ", phase, ", and cannot be written"));
    return nb::float_(container.constant(found, state).value_or(0));
  }
  if (request.is_writable) written_.push_back({set, found, state, request.is_on_device});
  return loans_.lend<double>(container.array(state), range, request);
}

void Run::check_written() const {
  for (const Written& written : written_) {
    if (written.is_on_device) continue;  // the step will find it, and no state need cross for this
    const ParticleContainer& container = written.set->particles();
    const DualArray<double>& array = container.array(written.state);
    const IndexRange range = container.range_of(written.phase);
    const std::span values(array.read() + long{range.begin} * array.width(),
                           std::size_t{1} * range.size() * array.width());
    if (std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) continue;
    throw InputError(text("the ", container.state_table()[written.state].name, " that was written for ",
                          name_of(written.phase), " is not finite"));
  }
}

void Run::follow_written() {
  const std::vector<Written> written = std::exchange(written_, {});
  const auto has = [&](State state) { return std::ranges::count(written, state, &Written::state) > 0; };
  if (mpi::on_any_rank(has(State::position)))
    std::ranges::for_each(particles().sets(), &ParticleSet::follow_moved_particles);
  for (const Written& entry : written) {
    if (entry.state == State::density) entry.set->models().matter().follow_written_densities(entry.set->particles());
  }
}

nb::object Run::state_of_solid(const std::string& name, bool is_on_device) {
  const Context::Scope scope(simulation().context());
  auto* field = simulation().assembly().find<solid::SolidField>();
  if (field == nullptr) throw InputError("the problem has no solid");
  solid::Structure& structure = field->solver().structure();
  const std::vector<std::string> names{"position", "displacement", "velocity", "acceleration"};
  const std::array<const solid::Vectors*, 4> arrays{&structure.elements.positions(), &structure.now.displacement,
                                                    &structure.now.velocity, &structure.now.acceleration};
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) refuse_name("the solid has no state", name, names);
  return loans_.lend<double>(*arrays[found - names.begin()], {0, structure.partition.own_count()}, is_on_device);
}

void Run::steer(const std::string& part, const std::array<double, 4>& rates) {
  std::vector<std::string> names;
  for (const auto& [name, motion] : particles().steered_parts()) {
    names.push_back(name);
    if (!same_word(name, part)) continue;
    if (rates[3] != 0 && !motion->origin().has("AXIS"))
      motion->origin().fail("AXIS", "is missing, and a turn needs it");
    if (is_busy_) throw RunError("a force may not steer, since it is called in the middle of a step");
    return motion->steering()->change(simulation().now().time, rates);
  }
  refuse_name("the run has no part with MOTION: {STEERED: true} and the NAME", part, names);
}

}  // namespace sluice::python
