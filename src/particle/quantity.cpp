#include "particle/quantity.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

std::vector<Quantity> all_quantities(const StateTable& states) {
  std::vector<Quantity> all{{State::velocity, Quantity::magnitude}};
  for (const StateInfo& info : states) {
    if (!is_written(info.kind)) continue;
    all.push_back({info.state});
    for (int axis = 0; info.dimension > 1 && axis < 3; ++axis) all.push_back({info.state, axis});
  }
  return all;
}

}  // namespace

std::string Quantity::name(const StateTable& states) const {
  if (component == magnitude) return "speed";
  std::string name(states[state].name);
  std::ranges::replace(name, ' ', '_');
  return component == whole ? name : name + '_' + "xyz"[component];
}

std::vector<Quantity> Quantity::scalars(const StateTable& states) const {
  if (component != whole || states[state].dimension == 1) return {*this};
  return {{state, 0}, {state, 1}, {state, 2}};
}

void Quantity::require_in(const ParticleContainer& particles, const std::vector<Phase>& phases,
                          const Place& place) const {
  if (std::ranges::any_of(phases, [&](Phase phase) { return is_in(particles, phase); })) return;
  std::vector<std::string> names;
  for (const Phase phase : phases) names.push_back(name_of(phase));
  throw InputError(place, text("in this run '", name(particles.state_table()), "' is no field of ",
                               names.empty() ? "a fluid" : joined(names, " or ")));
}

Quantity read_quantity(const input::Value& value, const StateTable& states) {
  std::vector<std::string> names;
  for (const Quantity& field : all_quantities(states)) {
    if (field.component == Quantity::whole && value.is(states[field.state].name)) return field;  // as in VTK files
    names.push_back(field.name(states));
  }
  return all_quantities(states)[value.one_of(names)];
}

std::vector<Quantity> read_quantities(const input::Value& value, const StateTable& states) {
  std::vector<Quantity> fields;
  std::set<std::string> names;
  for (const input::Value& word : value.words()) {
    for (const Quantity& scalar : fields.emplace_back(read_quantity(word, states)).scalars(states)) {
      if (!names.insert(scalar.name(states)).second) word.fail(text("'", scalar.name(states), "' is named twice"));
    }
  }
  return fields;
}

QuantityReader::QuantityReader(const ParticleContainer& particles, Phase phase, const Quantity& field)
    : values(particles.carries(phase, field.state) ? particles.get_ptr_to_state(field.state, MemorySpace::Device)
                                                   : nullptr),
      component(field.component),
      width(particles.state_table()[field.state].dimension),
      constant(particles.constant(phase, field.state).value_or(0)) {}

}  // namespace sluice
