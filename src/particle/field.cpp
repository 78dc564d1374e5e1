#include "particle/field.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace sluice {
namespace {

std::vector<Field> all_fields() {
  std::vector<Field> all{{State::velocity, Field::magnitude}};
  for (const StateInfo& info : state_table) {
    if (!is_written(info.kind) || name_of(info.state).empty()) continue;
    all.push_back({info.state});
    for (int axis = 0; info.dimension > 1 && axis < 3; ++axis) all.push_back({info.state, axis});
  }
  return all;
}

}  // namespace

std::string Field::name() const {
  if (component == magnitude) return "speed";
  std::string name = name_of(state);
  std::ranges::replace(name, ' ', '_');
  return component == whole ? name : name + '_' + "xyz"[component];
}

std::vector<Field> Field::scalars() const {
  if (component != whole || info_of(state).dimension == 1) return {*this};
  return {{state, 0}, {state, 1}, {state, 2}};
}

void Field::require_in(const ParticleContainer& particles, const std::vector<Phase>& phases, const Place& place) const {
  if (std::ranges::any_of(phases, [&](Phase phase) { return is_in(particles, phase); })) return;
  std::vector<std::string> names;
  for (const Phase phase : phases) names.push_back(name_of(phase));
  throw InputError(
      place, text("in this run '", name(), "' is no field of ", names.empty() ? "a fluid" : joined(names, " or ")));
}

Field read_field(const input::Value& value) {
  std::vector<std::string> names;
  for (const Field& field : all_fields()) {
    if (field.component == Field::whole && value.is(name_of(field.state))) return field;  // as in VTK files
    names.push_back(field.name());
  }
  return all_fields()[value.one_of(names)];
}

std::vector<Field> read_fields(const input::Value& value) {
  std::vector<Field> fields;
  std::set<std::string> names;
  for (const input::Value& word : value.words()) {
    for (const Field& scalar : fields.emplace_back(read_field(word)).scalars()) {
      if (!names.insert(scalar.name()).second) word.fail(text("'", scalar.name(), "' is named twice"));
    }
  }
  return fields;
}

FieldReader::FieldReader(const ParticleContainer& particles, Phase phase, const Field& field)
    : values(particles.carries(phase, field.state) ? particles.get_ptr_to_state(field.state, MemorySpace::Device)
                                                   : nullptr),
      component(field.component),
      width(info_of(field.state).dimension),
      constant(particles.constant(phase, field.state).value_or(0)) {}

}  // namespace sluice
