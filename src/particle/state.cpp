#include "particle/state.hpp"

#include <stdexcept>

#include "core/text.hpp"

namespace sluice {

State StateTable::add(const std::string& name, int dimension, StateKind kind) {
  if (dimension != 1 && dimension != 3)
    throw std::invalid_argument(text("the state '", name, "' must have 1 or 3 components"));
  if (all_.size() == most_states) throw std::length_error(text("a run has at most ", most_states, " particle states"));
  const auto state = static_cast<State>(all_.size());
  all_.push_back({.state = state, .name = added_names_.emplace_back(name), .dimension = dimension, .kind = kind});
  return state;
}

}  // namespace sluice
