#include "particle/state.hpp"

namespace sluice {
namespace {

std::vector<std::string>& species_names() {
  static std::vector<std::string> names;
  return names;
}

}  // namespace

std::string name_of(State state) {
  if (state < State::first_species) return std::string(info_of(state).name);
  const std::size_t number = static_cast<std::size_t>(state) - built_in_states.size();
  return number < species_names().size() ? species_names()[number] : "";
}

void name_species(std::vector<std::string> names) { species_names() = std::move(names); }

}  // namespace sluice
