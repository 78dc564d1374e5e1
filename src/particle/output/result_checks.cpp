#include "particle/output/result_checks.hpp"

#include <map>
#include <unordered_map>

#include "core/parallel/mpi.hpp"

namespace sluice {
namespace {

struct Component {
  State state;
  int index;
};

/// 4C's quantities. Those without a component belong to states that no particle of sluice has.
const std::map<std::string, std::optional<Component>>& quantities() {
  static const auto table = [] {
    std::map<std::string, std::optional<Component>> result{{"radius", Component{State::radius, 0}},
                                                           {"density", Component{State::density, 0}},
                                                           {"pressure", Component{State::pressure, 0}},
                                                           {"temperature", std::nullopt}};
    for (int axis = 0; axis < 3; ++axis) {
      const std::string letter(1, "xyz"[axis]);
      result["pos" + letter] = {State::position, axis};
      result["vel" + letter] = {State::velocity, axis};
      result["acc" + letter] = {State::acceleration, axis};
      result["angvel" + letter] = result["tempgrad" + letter] = std::nullopt;
    }
    return result;
  }();
  return table;
}

std::optional<double> value_of(const ParticleContainer& particles, long i, const Component& component) {
  const Phase phase = particles.phases().read()[i];
  if (!particles.carries(phase, component.state)) return particles.constant(phase, component.state);
  return particles.get_ptr_to_state(component.state)[i * info_of(component.state).dimension + component.index];
}

}  // namespace

void declare(input::Keys& keys, ParticleCheck& check) {
  keys.remember(check.origin);
  keys.add("ID", check.identifier, "Position of the particle in `PARTICLES` and then `PARTICLE GEOMETRY`, from 0.")
      .at_least(0)
      .required();
  keys.custom("QUANTITY", "string",
              "`pos`, `vel` or `acc` with `x`, `y` or `z` appended; `radius`, `density` or `pressure`.",
              [&check](const input::Value& value) {
                std::vector<std::string> names;
                for (const auto& entry : quantities()) names.push_back(entry.first);
                check.quantity = names[value.one_of(names)];
              })
      .required();
  keys.add("VALUE", check.expected, "The expected value.").required();
  keys.add("TOLERANCE", check.tolerance, "The largest absolute error that passes.").above(0).required();
  keys.add("NAME", check.label, "A label for messages.");
}

std::vector<std::optional<double>> find_results(const ParticleContainer& particles,
                                                const std::vector<ParticleCheck>& checks) {
  if (checks.empty()) return {};
  std::unordered_multimap<Identifier, std::size_t> checks_of_particle;
  for (std::size_t k = 0; k < checks.size(); ++k) checks_of_particle.emplace(checks[k].identifier, k);

  struct Found {
    std::size_t check;
    double value;
  };
  std::vector<Found> found;
  const Identifier* identifiers = particles.identifiers().read();
  for (int i = 0; i < particles.size(); ++i) {
    for (auto [entry, end] = checks_of_particle.equal_range(identifiers[i]); entry != end; ++entry) {
      const std::optional<Component>& component = quantities().at(checks[entry->second].quantity);
      if (const auto value = component ? value_of(particles, i, *component) : std::nullopt)
        found.push_back({entry->second, *value});
    }
  }
  std::vector<std::optional<double>> results(checks.size());
  for (const Found& result : mpi::gather(found)) results[result.check] = result.value;
  return results;
}

}  // namespace sluice
